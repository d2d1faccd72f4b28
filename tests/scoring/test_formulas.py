from math import hypot, log, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scoring.makers import any_weighting, counted, weightings, zipf

import wordheft
from wordheft.scoring.cells import Cells
from wordheft.scoring.expression import evaluate
from wordheft.scoring.formula import formula_of
from wordheft.scoring.scores import Scored, corpus_scores
from wordheft.scoring.typeset import as_text
from wordheft.scoring.variants import IDF, TF

# In "a", ferry has count 3, length 8, max_count 4, mean_count 8/3 and df 2; N is 5, max_df 4, avg_length 3.
HARBOUR = {
    "a": "tide tide ferry tide ferry ferry tide quay",
    "b": "ferry tide",
    "c": "tide tide",
    "d": "tide gull",
    "e": "gull",
}
FERRY, QUAY, TIDE = 0.75 * log(2.5), 0.25 * log(5), log(1.25)


def ferry(**settings):
    counts = counted(HARBOUR)
    return wordheft.weights(counts, wordheft.preset(**settings))[0, counts.terms.index("ferry")]


@pytest.mark.parametrize(
    ("tf", "expected"),
    {
        "raw": 3,
        "relative": 3 / 8,
        "max": 3 / 4,
        "log": 1 + log(3),
        "boolean": 1,
        "sqrt": sqrt(3),
        "augmented": 0.5 + 0.5 * 3 / 4,
        "double-log": 1 + log(1 + log(3)),
        "log-average": (1 + log(3)) / (1 + log(8 / 3)),
        "bm25": 3 / (3 + 1.2 * (0.25 + 0.75 * 8 / 3)),
    }.items(),
)
def test_tf_by_hand(tf, expected):
    assert ferry(tf=tf, idf="none") == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("idf", "expected"),
    {
        "none": 1,
        "inverse": 2.5,
        "log": log(2.5),
        "log-plus-one": log(2.5) + 1,
        "smooth": log(2) + 1,
        "padded": log(3),
        "max": log(2),
        "probabilistic": log(1.5),
        "bm25": log(1 + 3.5 / 2.5),
    }.items(),
)
def test_idf_by_hand(idf, expected):
    assert ferry(tf="boolean", idf=idf) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, FERRY),
        ({"base": 2}, 0.75 * log(2.5, 2)),
        ({"name": "voyant"}, 3 / 8 * log(2.5, 10)),
        ({"name": "no-log"}, 0.75 * 2.5),
        ({"name": "rarity-boost"}, (1 / 5 + 0.75) * log(2.5)),
        ({"tf_weight": 2, "idf_weight": 0.5}, 0.75**2 * sqrt(log(2.5))),
        ({"tf": "raw", "tf_weight": 2, "rarity_boost": 3}, (9 + 3 / 5 * 16) * log(2.5)),
        ({"tf": "augmented", "K": 0.2, "idf": "none"}, 0.2 + 0.8 * 0.75),
        ({"df_threshold": 2}, 0.75 * log(5)),
        ({"df_threshold": 10}, 0.75 * log(5)),
        ({"df_threshold": 2, "idf": "max"}, 0.75 * log(2)),
        ({"norm": "l1"}, FERRY / (FERRY + QUAY + TIDE)),
        ({"norm": "l2"}, FERRY / hypot(FERRY, QUAY, TIDE)),
        (
            {"tf": "raw", "idf": "none", "norm": "pivoted"},
            3 / (0.75 * (sqrt(26) + 2 * sqrt(2) + 2 + 1) / 5 + 0.25 * sqrt(26)),
        ),
        ({"early_words": 0.5}, FERRY / sqrt(12)),
        ({"formula": "tf * idf^2 + b", "letters": {"b": -2}}, 0.75 * log(2.5) ** 2 - 2),
        ({"formula": "log(8)", "base": 2}, 3),
    ],
)
def test_sliders_and_norms_by_hand(settings, expected):
    assert ferry(**settings) == pytest.approx(expected, rel=1e-12)


def test_zero_to_the_power_of_zero_is_one():
    counts = counted(["tide tide ferry", "tide"])
    assert wordheft.weights(counts, wordheft.preset(idf_weight=0)).toarray().tolist() == [[0.5, 1], [0, 1]]


@settings(max_examples=12)
@given(
    weightings(beyond=False),
    st.integers(1, 10**6),
    st.integers(1, 10**5),
    st.floats(0, 1),
    st.floats(0.01, 99),
)
def test_every_variant_keeps_the_contract(weighting, n_docs, max_count, share, times_average):
    count, df = (np.unique(np.geomspace(1, most, 25).round()) for most in (max_count, n_docs))
    length = max_count * (1 + 50 * share)
    values = {
        "count": count[None, :],
        "df": df[:, None],
        "n_docs": n_docs,
        "max_count": max_count,
        "length": length,
        "avg_length": length * times_average,
        "mean_count": max(share * max_count, 1),
        "max_df": max(round(share * n_docs), 1),
    }
    for tf in TF:
        for idf in IDF:
            formula = formula_of(weighting.changed(tf=tf, idf=idf))
            for part in (formula.tf, formula.idf, formula.before_norm):
                grid = np.broadcast_to(evaluate(part, values), (len(df), len(count)))
                assert np.isfinite(grid).all() and (grid >= 0).all(), (tf, idf)
                assert (grid[:, 1:] >= grid[:, :-1] * (1 - 1e-13)).all(), (tf, idf)
                assert (grid[1:] <= grid[:-1] * (1 + 1e-13)).all(), (tf, idf)


@given(any_weighting, st.integers(0, 6))
def test_any_choice_of_cells_scores_as_in_the_whole_matrix(weighting, document):
    counts = zipf(3)
    whole = corpus_scores(counts, weighting)
    row = Cells.of_document(counts, document)
    for cells in (
        row,
        row.chosen(np.arange(len(row))[::-2]),
        Cells.of_documents(counts, np.array([4, 3, 1])),
        Cells.of_terms(counts, np.array([0, 9])),
        Cells.everywhere(counts).chosen(np.array([50, 3, 170])),
    ):
        np.testing.assert_allclose(Scored(cells, weighting).scores, whole[cells.where], rtol=1e-11)


@pytest.mark.parametrize("size", ["1e-200", "1", "1e200"])
def test_the_l2_norm_holds_for_scores_whose_squares_do_not_fit(size):
    weighting = wordheft.preset(formula=f"count * {size}", norm="l2")
    matrix = wordheft.weights(counted(["aa aa aa bb bb bb bb"]), weighting)
    assert matrix.toarray()[0] == pytest.approx([0.6, 0.8])


def test_changing_the_weights_leaves_the_counts_alone():
    counts = counted(HARBOUR)
    before = counts.matrix.toarray()
    matrix = wordheft.weights(counts, wordheft.preset(tf="raw", idf="probabilistic"))
    assert matrix.format == "csr" and matrix.data.all()
    matrix.data[:], matrix.indices[:] = 0, 0
    assert (counts.matrix.toarray() == before).all()


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ({}, "count / max_count × ln(N / df)"),
        ({"rarity_boost": 1}, "(count / max_count + 1 / N) × ln(N / df)"),
        ({"tf": "raw", "idf_weight": 2, "base": 2}, "count × log2(N / df)^2"),
        ({"tf_weight": 0}, "ln(N / df)"),
        ({"tf": "boolean", "idf": "none", "norm": "l1"}, "1 / L1"),
    ],
)
def test_the_typeset_formula_leaves_out_what_is_neutral(settings, text):
    assert as_text(formula_of(wordheft.preset(**settings)).score) == text
