import pytest
from counts.counted import counts_of, terms_of

from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.term_names import term_names
from wordheft.text.word_options import WordOptions, word_options


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("en", "children child mice mouse", {"child": 2, "mouse": 2}),
        ("en", "university universe universal", {"university": 1, "universe": 1, "universal": 1}),
        ("en", "meetings meeting", {"meet": 2}),
        ("fr", "chevaux cheval", {"cheval": 2}),
        ("no", "bøker bok", {"bok": 2}),
        ("de", "Preise Preis Mündliche mündlichen", {"preis": 2, "mündlich": 2}),
        ("de", "Vizepräsidenten Vizepräsident Soldatinnen Soldatin", {"vizepräsident": 2, "soldatin": 2}),
    ],
)
def test_words_with_one_dictionary_form_count_as_one(language, text, terms):
    assert terms_of(text, language=language, lemmas=True) == terms


def test_a_form_that_the_corpus_lacks_finds_its_term():
    counts = counts_of("child child harbour", language="en", lemmas=True)
    assert term_names(counts).shown([TermLookup(counts).find("children")]) == ["child"]


def test_stems_serve_where_there_is_no_dictionary():
    assert len(terms_of("किताबहरू किताब", language="ne", lemmas=True, stem=True)) == 1


def test_asking_for_stems_overrides_a_recipes_lemmas():
    assert word_options(WordOptions(lemmas=True), stem=True) == WordOptions(stem=True)
