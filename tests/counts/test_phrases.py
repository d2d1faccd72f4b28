import textwrap
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from counts.counted import any_texts, counts_of, row, terms_of
from hypothesis import given
from hypothesis import strategies as st

from wordheft.counts import phrases
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.term_names import term_names
from wordheft.scoring.cells import Cells

PROSE = (
    "Harbour Master Ellen Varga told Port Committee members that Northern Ferry Lines would move its "
    "Baltic Night Service to Granite Quay before Easter Monday unless Coast Guard Station Nine objected"
)


def test_a_phrase_neither_starts_nor_ends_with_a_stop_word_and_crosses_no_punctuation():
    terms = terms_of("The Bank of England met. Rates rose, prices fell.", "en", phrases=3)
    assert {term for term in terms if " " in term} == {
        "bank of england",
        "england met",
        "rates rose",
        "prices fell",
    }


@pytest.mark.parametrize(
    "text",
    [
        "harbour 2014 wall",
        "harbour x wall",
        "harbour – wall",
        "harbour (wall)",
        "harbour/wall",
        "harbour\twall",
        "harbour\n\nwall",
        "harbour\r\n \r\nwall",
        "harbour https://example.org wall",
        "The old harbour\nWall repairs began in the spring and went on for the whole of the summer.",
        "A new look at the long history of the old harbour\nWall repairs began. " + PROSE,
        "A new look at the long history of the old harbour\nwall repairs began. " + PROSE,
        "A new look at the long history of the old harbour\nWall\n" + PROSE,
        "Old Harbour\nWall Street\nFish Market",
    ],
)
def test_these_end_a_phrase(text):
    assert "harbour wall" not in terms_of(text, phrases=2)
    assert "harbour wall" in terms_of(text + ". Harbour wall", phrases=2)


def test_a_title_ends_before_a_sentence_of_the_same_width():
    text = "A new look at the long history of the old harbour\nThe wall was repaired in the spring."
    assert "harbour the wall" not in terms_of(text, "en", phrases=3)


@pytest.mark.parametrize("width", [32, 50, 72, 100])
@pytest.mark.parametrize("line_break", ["\n", "\r\n", " \n  "])
def test_wrapped_prose_keeps_its_phrases(width, line_break):
    wrapped = line_break.join(textwrap.wrap(PROSE, width))
    assert set(terms_of(wrapped, phrases=2)) >= {f"{a} {b}" for a, b in pairwise(PROSE.lower().split())}


@pytest.mark.parametrize(
    "text", ["The Bank of\nEngland met.", "The Bank\nof England", "Bank\xa0of Eng-\nland"]
)
def test_a_short_line_runs_on_where_the_words_say_so(text):
    assert "bank of england" in terms_of(text, "en", phrases=3)


def test_a_phrase_stays_in_its_document():
    assert counts_of("old harbour", "wall", phrases=2).terms == ["harbour", "old", "old harbour", "wall"]


@pytest.mark.parametrize("n_words", [1, 2])
def test_a_stop_phrase_removes_its_own_occurrences_only(n_words):
    text = "Madam Speaker rose. The speaker, madam. Madam, speaker! Dr. Varga met MADAM\nspeaker, varga"
    terms = terms_of(text, ["madam speaker", "Dr. Varga", "the"], phrases=n_words)
    assert terms == {"rose": 1, "speaker": 2, "madam": 2, "met": 1, "varga": 1}


@pytest.mark.parametrize(
    ("text", "options", "term", "shown"),
    [
        ("Ferry fares. ferry Fare. Ferry fares. ferry. fare", {"stem": True}, "ferri fare", "ferry fares"),
        ("the harbour's wall's end", {}, "harbour wall", "harbour's wall"),
        ("l'état d’urgence", {"language": "fr"}, "état urgence", "état d'urgence"),
        ("学习中文", {}, "学习 中文", "学习中文"),
    ],
)
def test_a_phrase_is_shown_as_it_is_most_often_written(text, options, term, shown):
    counts = counts_of(text, phrases=2, **{"language": "en"} | options)
    assert term_names(counts).shown([counts.terms.index(term)]) == [shown]


_sentences = st.lists(st.lists(st.sampled_from(["aa", "aab", "bb", "of", "7"]), min_size=1), min_size=1)


@given(st.lists(_sentences, min_size=1, max_size=3), st.integers(1, 4))
def test_counts_and_quantities_equal_those_of_a_plain_loop(documents, n_words):
    texts = [". ".join(map(" ".join, sentences)) for sentences in documents]
    counts = counts_of(*texts, "zz", stop_words=["of"], phrases=n_words)
    for document, sentences in enumerate(documents):
        places, alone, before = {}, Counter(), 0
        for words in sentences:
            edges = ["of", *words, "of"]
            for start in range(len(words)):
                for stop in range(start + 1, min(start + n_words, len(words)) + 1):
                    run = words[start:stop]
                    if "7" not in run and "of" not in (run[0], run[-1]):
                        places.setdefault(" ".join(run), []).append(before + start)
                        alone[" ".join(run)] += {edges[start], edges[stop + 1]} <= {"of", "7"}
            before += len(words)
        terms = sorted(places)
        assert list(row(counts, document).items()) == [(term, len(places[term])) for term in terms]
        assert counts.n_words[document] == before
        expected = {
            "first": [places[term][0] for term in terms],
            "words": [len(term.split()) for term in terms],
            "stops": [term.split().count("of") for term in terms],
            "alone": [alone[term] / len(places[term]) for term in terms],
            "burst": [_burst(places[term], before) for term in terms],
        }
        whole = counts_of(*texts, "zz", stop_words=["of"], phrases=n_words)
        entries = slice(*counts.matrix.indptr[document : document + 2])
        for name, values in expected.items():
            assert Cells.of_document(counts, document).quantity(name, 1) == pytest.approx(values)
            assert Cells.everywhere(whole).quantity(name, 1)[entries] == pytest.approx(values)


def _burst(places, length):
    n, gaps = len(places), np.diff(places)
    if not 3 < n < length:
        return 0
    sigma = gaps.std() / gaps.mean() / np.sqrt(1 - n / length)
    return (sigma - (2 * n - 1) / (2 * n + 2)) * np.sqrt(n) * (1 + 2.8 * n**-0.865)


_options = st.fixed_dictionaries(
    {
        "keep_case": st.booleans(),
        "stem": st.booleans(),
        "keep_numbers": st.booleans(),
        "phrases": st.integers(1, 4),
        "language": st.sampled_from([None, "en", "fr", "tr", "el"]),
        "tokens": st.sampled_from(["words", "sklearn"]),
    }
)


@given(any_texts, _options)
def test_terms_are_in_order_and_found_by_name_and_by_spelling(texts, options):
    counts = counts_of(*texts, **options)
    ids = list(range(counts.n_terms))
    assert counts.terms == sorted(set(counts.terms))
    assert (
        list(map(TermLookup(counts).find, counts.terms))
        == list(map(TermLookup(counts).find, term_names(counts).shown(ids)))
        == ids
    )
    assert counts.matrix.dtype == np.int32
    assert counts.matrix.has_canonical_format
    assert counts.df.tolist() == (counts.matrix.toarray() > 0).sum(axis=0).tolist()
    assert len(Cells.everywhere(counts).quantity("burst", 1)) == counts.matrix.nnz


def test_term_words_show_that_one_term_is_part_of_another():
    counts = counts_of("Bank of England", stop_words="en", phrases=3)
    bank, phrase, england = counts.term_index.units[range(3)].tolist()
    assert (bank, england) == ([phrase[0], 0, 0], [phrase[2], 0, 0])
    assert counts.term_index.rows_of(counts.term_index.units[[2, 0]]).tolist() == [2, 0]


@pytest.mark.parametrize("n_units", [5, 2**30])
def test_rows_are_sorted_alike_whether_or_not_they_fit_one_number(n_units):
    rows = np.random.default_rng(1).integers(0, 5, (200, 4), np.int32) * (n_units // 5)
    assert rows[phrases.order_of_columns(rows.T)].tolist() == sorted(rows.tolist())
