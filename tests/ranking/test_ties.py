import numpy as np
import pytest
from groups.labelled import labelled, random_rows
from hypothesis import given, settings
from hypothesis import strategies as st
from scoring.makers import WORDS, counted, weightings, zipf

import wordheft
from wordheft.groups.comparison import Comparison, contrast_of
from wordheft.groups.contrast_sentences import headline_sentence
from wordheft.groups.whole_set import top_phrases, top_words
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.narration import against_baseline
from wordheft.ranking.ranking import EVERYTHING, rank_cells, rank_corpus, rank_document
from wordheft.ranking.shifts import overlap, rank_matrix, swap_sentence
from wordheft.ranking.word_status import word_status
from wordheft.scoring.cells import Cells
from wordheft.scoring.keyness import Measure
from wordheft.scoring.variants import SLIDERS

CLASSIC = wordheft.preset()
ONCE = WORDS[:40]
# Two words with a score of their own, then forty with one score, then one with less.
COUNTS = counted([" ".join(["ferry"] * 3 + ["tide"] * 2 + ONCE + ["quay"]), "quay", "gull"])
VIEW = DocumentView(COUNTS, 0, 5, EVERYTHING)


def tie_by_hand(terms, scores, top):
    """Of a whole list in order, the terms that have the score of both the last place and the one after."""
    if len(terms) <= top:
        return []
    same = np.isclose(scores, scores[top], rtol=1e-12, atol=0)
    return terms[same].tolist() if same[top - 1] else []


def test_a_tie_past_the_end_is_counted_and_the_table_keeps_its_rows():
    ranking = VIEW.ranking(CLASSIC)
    assert ranking.above_tie.words == ["ferry", "tide"]
    assert (ranking.tie.words, ranking.tie.rank, ranking.tie.n_places) == (ONCE, 3, 3)
    assert list(ranking.table().term) == ["ferry", "tide", *ONCE[:3]]


@pytest.mark.parametrize("top", [2, 42, 43, 100, None])
def test_a_tie_that_fits_or_does_not_reach_the_list_is_not_folded(top):
    assert rank_document(COUNTS, CLASSIC, 0, top).tie is None


@settings(max_examples=60)
@given(weightings(), st.sampled_from([1, 3, 10]), st.sampled_from(["", "drop_repeats", "one_entry"]))
def test_a_tie_holds_all_that_an_endless_list_gives_that_score(weighting, top, thinning):
    counts = zipf(7, (120, 2, 40, 0, 90, 1, 60), 60, phrases=3)
    listing = ListOptions((counts.terms[0], "ba*"), **{thinning: True} if thinning else {})
    together = rank_cells(Cells.everywhere(counts), weighting, top, listing)
    for document in range(7):
        endless = rank_document(counts, weighting, document, None, listing)
        expected = tie_by_hand(endless.cells.terms, endless.scored.before_norm, top)
        for tie in (
            together.ties.get(document),
            rank_document(counts, weighting, document, top, listing).tie,
        ):
            assert (tie.terms.tolist() if tie else []) == expected


def test_the_shortlist_knows_which_words_have_a_rank_of_their_own():
    counts = counted([" ".join([*WORDS[:19] * 2, *WORDS[19:1700]]), "gull"])
    assert len(rank_corpus(counts, CLASSIC, 20).above_tie) == 19 + 1


def test_tied_words_share_their_rank_wherever_it_is_told():
    assert "“ferry” is at rank 1 in this document" in word_status(VIEW, CLASSIC, "ferry").sentence
    for word in (ONCE[0], ONCE[-1]):
        said = word_status(VIEW, CLASSIC, word).sentence
        assert "at rank 3 with 39 other words, in a tie that runs past the top 5" in said
    assert "at rank 43, below the top 5" in word_status(VIEW, CLASSIC, "quay").sentence
    flat = wordheft.preset(tf="boolean")
    matrix = rank_matrix(VIEW, CLASSIC, flat, {"flat": flat})
    assert (matrix.words, matrix.baseline.labels()) == (["ferry", "tide"], ["1", "2"])
    assert matrix.standings[0].labels() == ["1=", "1="] and not matrix.always_top.any()
    assert matrix.standings[0].compared_with(matrix.baseline).tolist() == [1, 1]


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("idf", "42 words share the top score, so none of them ranks above another."),
        ("df", "1 of the top 1 is new"),
        ("max(count, 2) * idf", "No word is new, but the tie at the end has taken in 1 of the baseline's."),
    ],
)
def test_the_headline_speaks_of_no_tied_word_as_ranked(formula, said):
    assert against_baseline(VIEW, VIEW.ranking(wordheft.preset(formula=formula)), CLASSIC).startswith(said)


def test_two_words_with_one_score_are_not_said_to_stay_in_order():
    pair = Cells.of_document(COUNTS, 0).chosen(np.arange(2))
    assert "share a score at every idf weight" in swap_sentence(pair, CLASSIC, SLIDERS["idf_weight"])


def test_weightings_do_not_agree_by_the_alphabet():
    counts = counted([" ".join(["ferry"] * 2 + ONCE), " ".join(ONCE[:20])])
    assert overlap(counts, [CLASSIC, wordheft.preset(tf="boolean")], 5, EVERYTHING)[0, 1] == 0


@pytest.mark.parametrize("listing", [EVERYTHING, ListOptions(("ba*",), True), ListOptions(one_entry=True)])
def test_a_group_has_its_tie(listing):
    texts, parties = random_rows(3)
    counts, measure, n_ties = labelled(texts, {"phrases": 2}, party=parties), Measure(), 0
    contrast = contrast_of(counts, Comparison("party", target="x"), listing)
    endless = contrast.ranking(measure, counts.n_terms)
    for top in range(1, 30):
        ranking, expected = contrast.ranking(measure, top), tie_by_hand(endless.terms, endless.scores, top)
        assert (ranking.tie.terms.tolist() if ranking.tie else []) == expected
        assert ranking.above_tie.terms.tolist() == [term for term in ranking.terms if term not in expected]
        n_ties += bool(expected)
    assert n_ties


def test_no_word_leads_a_group_by_the_alphabet():
    counts = labelled([" ".join(ONCE), "ferry ferry tide"], party=["x", "y"])
    contrast = contrast_of(counts, Comparison("party", target="x"), EVERYTHING)
    said = headline_sentence(contrast, Measure(), Measure(), 5)
    assert said.endswith("In party x, 40 words share the top score.")


def test_in_the_whole_set_a_tie_is_equal_in_documents_and_in_count():
    pairs = ". ".join(f"{one} {other}" for one, other in zip(WORDS[:60], WORDS[60:], strict=False))
    counts = counted([f"old ferry. old ferry. {pairs}", f"old ferry. {pairs}"])
    words, phrases = top_words(counts, EVERYTHING, 5), top_phrases(counts, EVERYTHING, 5)
    assert (words.words[:2], words.tie.rank, len(words.tie), len(words)) == (["ferry", "old"], 3, 120, 5)
    assert (phrases.words[0], phrases.tie.rank, len(phrases.tie)) == ("old ferry", 2, 60)
