"""What a reference promises about scores."""

import math

import numpy as np
import pandas as pd
import pytest
import wordfreq
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from scoring.makers import any_weighting, council, counted

import wordheft
from wordheft.counts.counting import NothingLeftError, compared_with, count_with, select_rows
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.export.reference_file import reference_file
from wordheft.ranking.curves import df_histogram
from wordheft.ranking.recipe import KEYPHRASES
from wordheft.ranking.what_if import imaginary_like
from wordheft.references.before_filter import BEFORE_FILTER
from wordheft.references.copied_phrases import copied_phrases
from wordheft.references.reference_format import read_reference
from wordheft.text.word_options import word_options

SENTENCES = [
    "The council will close the harbour wall, and the ferries are willing to wait.",
    "A ferry terminal requires public money.",
    "The children saw an accidental fire; the child reported the accident.",
    "Who told the WHO of the Harbour's fishing boats?",
    "Boats fish. Fishing boats carry the catch to the market in New York.",
    "Die Fähre liegt im Hafen, und die Kinder warten auf das Boot, weil es nicht kommt.",
    "Der Rat will die Mauer nicht, denn sie war schon immer zu hoch für die Boote.",
    "Le port et l'école de la ville sont dans une rue que les enfants aiment.",
    "ferry ferry ferry wall",
    "A well-known pier.",
    "The quay is well-\nknown to the har-\nbour.",
    "12 34",
    "\nSent from my ferry\n",
    "\nAnna Berg: The wall is low.\n\nTom Lund: So it is.\n\nAnna Berg: Raise it.\n\nTom Lund: No.\n",
    "The ferry was built by Anna Berg in the spring.",
]
texts = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3).map(" ".join)
corpora = st.lists(texts, min_size=2, max_size=6)
options = st.fixed_dictionaries(
    {
        "keep_case": st.booleans(),
        "stop_words": st.sampled_from(["auto", "auto", "none"]),
        "extra_stop_words": st.sampled_from([(), ("new york", "wall"), ("fish*",)]),
        "merges": st.sampled_from([(), (("ferry", "boats", "fishing boats"),)]),
        "leave_out": st.sampled_from([(), ("recurring-lines",), ("speaker-labels", "speaker-names")]),
        "stem": st.booleans(),
        "lemmas": st.sampled_from([False, False, True]),
        "phrases": st.sampled_from([1, 2, 4]),
        "keep_numbers": st.booleans(),
        "tokens": st.sampled_from(["words", "words", "sklearn"]),
        "min_df": st.sampled_from([1, 1, 2, 0.3]),
        "max_df": st.sampled_from([None, None, 3, 0.7]),
    }
)
weightings = any_weighting | st.just(KEYPHRASES.scheme) | st.just(wordheft.preset("bm25", norm="pivoted"))
# Shrinking a failure of this many choices takes minutes.
UNSHRUNK = settings(phases=[Phase.generate], max_examples=30)
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def counts_or_none(texts, options, reference=None):
    try:
        return count_with(wordheft.Corpus.from_texts(texts), word_options(**options), reference=reference)
    except NothingLeftError:
        return None


def saved(counts, weighting):
    return read_reference("saved", reference_file(counts, weighting))


def scores_of(counts, weighting, row):
    """A document's scores in order of size: what its terms are called may depend on the other documents."""
    return np.sort(wordheft.weights(counts, weighting)[row].data) if counts else np.array([])


@UNSHRUNK
@given(corpora, options, weightings)
def test_a_corpus_against_its_own_reference_scores_as_it_does_alone(texts, options, weighting):
    assume(alone := counts_or_none(texts, options))
    assume(not len(copied_phrases(alone)))
    against = counts_or_none(texts, options, saved(alone, weighting))
    pd.testing.assert_frame_equal(
        *(wordheft.keywords(counts, weighting, top=None) for counts in (against, alone)), rtol=1e-9
    )


@settings(UNSHRUNK, max_examples=50)
@given(corpora, corpora, options, weightings, st.data())
def test_against_a_saved_reference_rows_score_as_they_do_among_the_rest(old, new, options, weighting, data):
    assume(earlier := counts_or_none(old, options))
    reference = saved(earlier, data.draw(st.sampled_from([weighting, wordheft.preset()])))
    rows = sorted(data.draw(st.sets(st.sampled_from(range(len(new))), min_size=1, max_size=2)))
    together = counts_or_none(new, options, reference)
    apart = counts_or_none([new[row] for row in rows], options, reference)
    for place, row in enumerate(rows):
        assert scores_of(apart, weighting, place) == pytest.approx(scores_of(together, weighting, row), 1e-9)


@UNSHRUNK
@given(corpora, options, weightings)
def test_against_all_documents_a_filter_changes_no_score(texts, options, weighting):
    assume(whole := counts_or_none(texts, options))
    assume(whole.matrix[1].nnz)
    selected = select_rows(compared_with(whole, BEFORE_FILTER), [1])
    assert scores_of(selected, weighting, 0) == pytest.approx(scores_of(whole, weighting, 1), 1e-9)


def test_a_term_that_the_reference_lacks_has_df_1(tmp_path):
    wordheft.save_reference(counted(["ferry tide", "ferry quay", "ferry tide tide", "mast"]), tmp_path / "r")
    table = wordheft.keywords(counted(["ferry tide gull gull"]), "quanteda", reference=tmp_path / "r")
    assert table[["term", "df"]].values.tolist() == [["gull", 1], ["tide", 2], ["ferry", 3]]
    assert table.score.tolist() == pytest.approx([2 * math.log10(4), math.log10(2), math.log10(4 / 3)])


def test_the_lines_and_speakers_to_leave_out_are_those_of_the_reference():
    kinds = {"leave_out": ["recurring-lines", "speaker-names"], "language": "en"}
    earlier = [f"{text}\nSent from my phone" for text in (SENTENCES[-2], "The quay.", "The mast.")]
    reference = saved(counted(earlier, **kinds), wordheft.preset())
    new = ["Gulls love Anna Berg\nSent from my phone", "Tide\nKind regards", "Wall\nKind regards"]
    terms = ["gulls", "kind", "love", "regards", "tide", "wall"]
    assert compared_with(counted([*new, "Tide\nKind regards\n12"], **kinds), reference).terms == terms
    assert wordheft.Vectorizer(**kinds).fit([*earlier, "phone"]).transform(new).nnz == 1  # only "wall"


def everyday_df(frequency):
    return max(1, round(100_000 * (1 - math.exp(-500 * frequency))))


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "democracy real-time 1984 qzxv"), ("de", "straße fähre"), ("el", "θαλάσσιος"), ("tr", "ışık")],
)
def test_everyday_df_follows_from_a_words_frequency(language, words):
    counts = counted([words], language=language, keep_numbers=True, reference="everyday")
    expected = [everyday_df(wordfreq.word_frequency(term, language)) for term in counts.terms]
    assert counts.statistics.df().tolist() == pytest.approx(expected, rel=0.006)
    assert max(expected) > 1
    assert (counts.statistics.n_docs, counts.statistics.avg_length) == (100_000, len(words.split()))


def test_in_everyday_language_a_stem_sums_its_spellings_and_a_phrase_is_rarer_than_its_words():
    counts = counted(["harbours close"], language="en", stem=True, phrases=2, reference="everyday")
    df = dict(zip(counts.terms, counts.statistics.df().tolist(), strict=True))
    forms = ("harbour", "harbours", "harboured", "harbouring")
    assert df["harbour"] == pytest.approx(
        everyday_df(sum(wordfreq.word_frequency(f, "en") for f in forms)), 0.03
    )
    assert 1 < df["harbour close"] < df["harbour"] < df["close"]
    assert 1 < counts.statistics.df(2)[TermLookup(counts).find("close")] < df["close"]


def test_an_acronym_is_not_as_common_as_the_function_word_that_it_looks_like():
    counts = counted(["Those who work at the WHO know it."], stop_words="en", reference="everyday")
    assert (
        counts.statistics.df()[TermLookup(counts).find("WHO")]
        < 100
        < counts.statistics.df()[TermLookup(counts).find("work")]
    )


def test_everyday_phrases_do_not_swell_the_other_side_of_a_contrast():
    counts = council(phrases=3, reference="everyday")
    usage = counts.reference.usage_of(counts)
    assert usage.count_elsewhere > 0
    assert usage.count[TermLookup(counts).find("budget")] == round(
        5e7 * wordfreq.word_frequency("budget", "en")
    )


def test_traditional_chinese_is_as_common_as_simplified():
    counts = counted(["权利 權利"], language="zh", reference="everyday")
    assert counts.statistics.df()[0] == counts.statistics.df()[1] > 1000


@pytest.mark.parametrize(("language", "way_out"), [("th", "for Thai; compare"), (None, "choose it")])
def test_a_language_without_frequencies_is_named(language, way_out):
    with pytest.raises(wordheft.WordheftError, match=way_out):
        counted(["qzxv wvxz"], language=language, reference="everyday")


def test_curves_and_what_if_take_n_from_the_reference():
    counts = council(reference="everyday")
    assert imaginary_like(counts, 0, 1).n_docs == df_histogram(counts, 1).high.max() == 100_000
    assert df_histogram(counts, 1).terms.sum() == counts.n_terms


def test_the_sample_scores_the_same_against_its_own_keyphrases_reference():
    alone = KEYPHRASES.count(council().corpus)
    against = compared_with(alone, saved(alone, KEYPHRASES.scheme))
    assert against.statistics.df().clip(1).tolist() == alone.df.tolist()


@pytest.mark.parametrize("language", ["bs", "hr", "sr"])
def test_serbo_croatian_frequencies_serve_all_three_languages(language):
    counts = counted(["brod luka"], language=language, reference="everyday")
    expected = [everyday_df(wordfreq.word_frequency(term, "sh")) for term in counts.terms]
    assert counts.statistics.df().tolist() == expected and min(expected) > 100


@pytest.mark.parametrize("acronym", ["ID", "EU"])
def test_an_acronym_is_no_rarer_for_being_a_function_word_of_another_language(acronym):
    def df(word):
        counts = counted([f"They asked about the {word} again."], language="en", reference="everyday")
        return counts.statistics.df()[TermLookup(counts).find(word)]

    assert df(acronym) == df(acronym.lower()) > 1000
