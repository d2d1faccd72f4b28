from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scoring.makers import any_weighting, counted, weightings, zipf

import wordheft
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.explanation import cell_of, why_above, worked_score
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.narration import why_no_keywords, why_nothing_moved
from wordheft.ranking.ranking import EVERYTHING, rank_corpus, rank_document
from wordheft.scoring.expression import evaluate
from wordheft.scoring.parser import parse
from wordheft.scoring.typeset import as_text
from wordheft.scoring.variants import BEYOND, IDF, NORMS, SLIDERS, TF

CLASSIC = wordheft.preset()


def check_the_arithmetic(weighting):
    counts = zipf(8, (80, 0, 30, 50, 9), 25, phrases=2)
    ranking = rank_document(counts, weighting, 0, None)
    for place in range(0, len(ranking), 40):
        shown = worked_score(cell_of(counts, 0, ranking.cells.terms[place]), weighting)
        assert shown.score == pytest.approx(ranking.scored.scores[place], rel=1e-11)
        values = (
            shown.quantities
            | dict(weighting.letters)
            | {line.name: shown.value(line) for line in shown.lines}
        )
        for line in shown.lines:
            read_back = evaluate(parse(as_text(line.body), values), values)
            assert read_back == pytest.approx(shown.value(line), rel=1e-9), as_text(line.body)


@settings(max_examples=120)
@given(any_weighting)
def test_the_arithmetic_ends_at_the_ranked_score_and_reads_back_the_same(weighting):
    check_the_arithmetic(weighting)


def test_no_variant_norm_or_slider_is_left_unexplained():
    tables = {"tf": TF, "idf": IDF, "norm": NORMS} | {
        name: slider.steps[-2:-1] for name, slider in SLIDERS.items()
    }
    for name, table in tables.items():
        for value in table:
            check_the_arithmetic(wordheft.preset("bm25", rarity_boost=0.5).changed(**{name: value}))


def test_the_working_puts_the_real_numbers_in():
    shown = worked_score(cell_of(counted(["ferry ferry ferry tide tide tide tide", "tide"]), 0, 0), CLASSIC)
    lines = [(line.name, as_text(line.body, shown.quantities, in_steps=True)) for line in shown.lines]
    assert lines == [("tf", "3 / 4"), ("idf", "ln(2 / 1)"), ("score", "0.75 × 0.693147")]


def compare(counts, weighting, one, other):
    cells = [cell_of(counts, 0, TermLookup(counts).find(word)) for word in (one, other)]
    return why_above(DocumentView(counts, 0, 10, EVERYTHING), weighting, *cells)


@pytest.mark.parametrize(
    ("one", "other", "said"),
    [
        (
            "ferry",
            "quay",
            "because it occurs more often here (4 against 1), although it is in more documents",
        ),
        ("quay", "ferry", "below “ferry”, 0.3466 to 0.6931, because it occurs less often"),
        ("ferry", "gull", "above “gull” only by a tie-break: both score 0.6931, and the higher count"),
        ("quay", "pier", "below “pier” only by a tie-break"),
        ("all", "any", "both score 0"),
        ("all", "quay", "“all” scores 0, so it is not a keyword"),
    ],
)
def test_why_one_word_ranks_above_another(one, other, said):
    texts = ["ferry " * 4 + "gull gull quay pier all any", "ferry all any", "all any", "all any"]
    assert said in compare(counted(texts), CLASSIC, one, other)


@settings(max_examples=30)
@given(any_weighting)
def test_above_and_below_agree_with_the_ranking(weighting):
    counts = zipf(3)
    for higher, lower in pairwise(rank_document(counts, weighting, 0, 5).words):
        assert "ranks above" in compare(counts, weighting, higher, lower)
        assert "ranks below" in compare(counts, weighting, lower, higher)


NO_REASON = why_nothing_moved(CLASSIC, wordheft.preset("bm25"))
CHANGES = [
    {"norm": "pivoted", "slope": 0.9},
    {"tf": "relative"},
    {"tf": "raw", "base": "10"},
    {"base": "2"},
    {"tf_weight": 2, "idf_weight": 2},
    {"tf_weight": 0.5},
    {"idf_weight": 0},
    {"idf_weight": 2, "df_threshold": 3},
    {"rarity_boost": 3},
    {"rarity_boost": 0, "tf_weight": 3, "idf_weight": 3},
]


def check_the_reasons(before):
    counts = zipf(9, (150, 60, 40), 40)
    order = rank_corpus(counts, before, None).cells.where
    for change in CHANGES:
        after = before.changed(**change)
        if (reason := why_nothing_moved(before, after)) != NO_REASON:
            assert np.array_equal(rank_corpus(counts, after, None).cells.where, order), (
                before,
                change,
                reason,
            )


@given(weightings() | weightings(formula=st.just("tf + idf")))
def test_a_reason_why_nothing_moved_is_always_true(before):
    check_the_reasons(before)


def test_those_reasons_hold_where_a_part_is_switched_off():
    offs = [{}, {"idf": "none"}, {"idf_weight": 0}, {"tf_weight": 0, "idf_weight": 0}, {"tf": "boolean"}]
    for off, more in product(offs, [{}, {"rarity_boost": 1}, *({slider.id: 1} for slider in BEYOND)]):
        check_the_reasons(CLASSIC.changed(**off, **more))


@pytest.mark.parametrize(
    ("texts", "formula", "said"),
    [
        (["tide"], None, "With one document"),
        (["tide", "tide"], None, "widespread"),
        (["12", "tide"], None, "filters leave nothing"),
        (["ferry", "tide"], None, "hidden"),
        (["tide", "quay"], "count - 1", "formula gives 0"),
    ],
)
def test_why_a_document_has_no_keywords(texts, formula, said):
    assert said in why_no_keywords(
        counted(texts), CLASSIC.changed(formula=formula), 0, ListOptions(("ferry",))
    )
