import pytest
from counts.counted import counts_of, row, terms_of

from wordheft.counts.lookup.places import positions
from wordheft.counts.lookup.term_lookup import TermLookup, look_up, query_terms
from wordheft.counts.lookup.term_names import term_names

WARNED = "The WHO warned about measles. The WHO asked who had been vaccinated, and the WHO's doctors came."


@pytest.mark.parametrize(
    ("language", "text", "acronyms"),
    [
        ("en", WARNED, {"who": 3}),
        ("en", "IT is short of staff, and it shows. Call IT.", {"it": 2}),
        (
            "en",
            "They told us that the US IT sector, the UK, US and (WHO) grew.",
            {"us": 2, "it": 1, "who": 1},
        ),
        ("en", "New WHO COVID-19 rules bind US/UK firms", {"who": 1, "us": 1}),
        ("en", "IT", {"it": 1}),
        ("de", "Sie forscht am MIT mit anderen.", {"mit": 1}),
        ("fr", "Le CE a eu ce rapport.", {"ce": 1}),
        ("en", "WHO LEFT IT FOR US? The ferry did.", {}),
        ("en", "He wrote: THEY TOLD US, WHO KNOWS WHY, THAT IT\nWAS LATE.", {}),
        ("en", "ABOUT US\n\nFerries\n\nHELP US\n\nQuays", {}),
        ("en", "The ferry is NOT late, it is VERY early, so just DO IT now.", {}),
        ("en", "It was HER fault, and SHE knew it. Go NOW, and tell HIM.", {}),
        ("de", "Das will ich NIE wieder sehen, und SIE auch nicht.", {}),
        ("es", "Es un hotel MUY bueno.", {}),
        ("ru", "Это был ЕГО дом.", {}),
        ("en", "Aortic stenosis (AS) is as common as ever, and AS kills.", {"as": 2}),
        ("en", "Cars can use the CAN bus.", {"can": 1}),
        ("en", "Cells lacking ME died. ME levels rose, and ME fell.", {"me": 3}),
        ("en", "Give her HER due, and she knows SHE owes it to US. Let her be, she told us, all of us.", {}),
        (
            "en",
            "Give her HER due, and she knows SHE likes the US. Let her be, she told us, all of us.",
            {"us": 1},
        ),
        ("en", "They left the US—and came back.", {"us": 1}),
        ("de", "Die Fraktion DIE LINKE und BÜNDNIS 90/DIE GRÜNEN stimmen zu.", {}),
    ],
)
def test_a_function_word_in_capitals_counts_only_as_an_acronym(language, text, acronyms):
    with_capitals, without = (
        terms_of(each, "auto", language=language) for each in (f"{text}\n\nquay", f"{text.lower()}\n\nquay")
    )
    assert {term: times for term, times in with_capitals.items() if term not in without} == acronyms


@pytest.mark.parametrize(
    "options", [{}, {"stem": True}, {"lemmas": True}, {"phrases": 3}, {"keep_case": True}]
)
def test_an_acronym_and_its_function_word_stay_apart(options):
    counts = counts_of(WARNED, "The nurse who came was late.", **options)
    term = TermLookup(counts).find("WHO")
    assert (term_names(counts).shown([term]), counts.matrix[0, term], counts.df[term]) == (["WHO"], 3, 1)
    assert [positions(counts, 0, word).tolist() for word in ("WHO", "who")] == [[1, 6, 14], [8]]
    assert look_up(counts, "who").term is None
    assert [found.term for found in query_terms(counts, "who, WHO")] == [None, term]


@pytest.mark.parametrize(
    ("options", "times"),
    [
        ({"extra_stop_words": ["WHO"]}, 0),
        ({"extra_stop_words": ["who"]}, 0),
        ({"stop_words": ["the", "who"]}, 3),
        ({"stop_words": "none"}, 4),
        ({"kept_words": ["who"]}, 4),
        ({"tokens": "sklearn"}, 0),
    ],
)
def test_the_stop_list_decides_about_an_acronym(options, times):
    assert row(counts_of(WARNED, **options)).get("who", 0) == times


def test_only_its_own_document_makes_a_word_an_acronym():
    counts = counts_of("Cars use the CAN bus.", "You CAN do it, boys.", language="en")
    assert ["can" in row(counts, document) for document in (0, 1)] == [True, False]


def test_the_stop_of_an_abbreviation_ends_a_phrase_only_before_a_new_sentence():
    terms = terms_of("The U.S. Senate met in the U.K. The vote, e.g. on steel, failed.", "en", phrases=3)
    assert {"u.s. senate", "u.k."} <= set(terms)
    assert not {"u.k. the vote", "e.g."} & set(terms)
