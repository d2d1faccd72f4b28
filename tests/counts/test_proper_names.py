import numpy as np
import pytest
from counts.counted import any_texts, counts_of
from hypothesis import given, settings

from wordheft.counts.counting import select_rows
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.proper_names import is_name

NOVEL = (
    "Prolonged rain kept Mr. Darcy at Pemberley. Darcy wrote to Miss Bates on Monday, and I read the "
    "letters. Letters from the White House reached an American in a white house, and NATO read. "
    "We thanked Miss Bates."
)
SITTING = (
    "Volker Kauder (CDU/CSU):\nWir brauchen den Mindestlohn in Bayern. Das sagt auch Angela Merkel. "
    "Die Zukunft der Familien hängt an der Rente und an der Flüchtlingsunterkunft in Syrien. "
    "Schön ist das nicht, sagt Volker Kauder."
)


def names(counts):
    terms = np.arange(counts.n_terms)
    return set(term_names(counts).shown(terms[is_name(counts, terms)]))


@pytest.mark.parametrize("options", [{}, {"stem": True}, {"lemmas": True}, {"keep_case": True}])
def test_names_are_told_from_other_words_with_a_capital(options):
    found = names(counts_of(NOVEL, language="en", **options))
    assert found - {"Mr", "Miss"} == {"Darcy", "Pemberley", "Bates"}


def test_a_phrase_is_a_name_if_it_holds_one_or_is_written_as_one():
    found = names(counts_of(NOVEL, "We saw the White House and a new green hill.", language="en", phrases=2))
    assert {"Miss Bates", "Darcy wrote", "White House"} <= found
    assert not {"prolonged rain", "green hill", "white", "house"} & found


def test_a_merged_phrase_is_judged_by_its_name():
    merges = [["White House", "palace"], ["Miss Bates", "aunt"], ["prolonged rain", "drizzle"]]
    found = names(counts_of(NOVEL, language="en", merges=merges))
    assert found & {name for name, _ in merges} == {"White House", "Miss Bates"}


def test_german_nouns_are_no_names():
    found = names(counts_of(SITTING, language="de"))
    assert found == {"Volker", "Kauder", "Bayern", "Angela", "Merkel", "Syrien"}


def test_each_document_is_judged_in_its_own_language():
    counts = counts_of(NOVEL, NOVEL, SITTING)
    assert names(counts) == names(counts_of(NOVEL, NOVEL)) | names(counts_of(SITTING))
    assert names(select_rows(counts, [2])) == names(counts_of(SITTING))


@pytest.mark.parametrize(
    "text",
    [
        "Very Good Service And Quick Transfers",
        "TERRIBLE SERVICE, NEVER AGAIN",
        "The Trouble with Ferries\nThey are late.",
        'She said, "Ferries are late."',
        "Cells need RNAs, IgG and Sox2 to grow.",
        "我们在北京学习中文",
    ],
)
def test_these_hold_no_name(text):
    assert names(counts_of(text, language="en")) == set()


def test_a_firm_is_a_name_though_most_reviewers_write_it_small():
    reviews = ["i like quaybank a lot"] * 20 + ["we all use Quaybank daily"] * 3
    assert names(counts_of(*reviews, language="en")) == {"quaybank"}


def test_a_language_without_a_dictionary_goes_by_the_corpus():
    assert names(counts_of("Hôm qua tôi gặp Minh ở chợ.", language="vi")) == {"Minh"}


@settings(max_examples=30, deadline=None)
@given(any_texts)
@pytest.mark.parametrize("language", ["en", "de"])
def test_any_text_gets_a_verdict_for_each_term(language, texts):
    counts = counts_of(*texts, language=language, phrases=2)
    assert is_name(counts, np.arange(counts.n_terms)).dtype == bool


@pytest.mark.parametrize("before", ["Roe v.", "Roe vs.", "St.", "Mt.", "Gen.", "Maj.", "J.", "judges, e.g."])
def test_the_full_stop_of_an_abbreviation_ends_no_sentence(before):
    text = f"We spoke of {before} Wade today. They wrote about {before} Wade again."
    assert "Wade" in names(counts_of(text, language="en"))


def test_the_full_stop_after_a_unit_ends_a_sentence():
    assert not names(counts_of("The depth is 1 m. Wade across it. It is 2 m. Wade back.", language="en"))
