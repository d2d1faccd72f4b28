import numpy as np
import pytest
from scoring.makers import counted, zipf

import wordheft
from wordheft.ranking.curves import Curve, count_histogram, df_histogram
from wordheft.ranking.what_if import RANK_TABLE, ImaginaryCorpus, imaginary_like


@pytest.mark.parametrize(
    ("name", "matrix"),
    [
        ("classic", [[-0.35, 0.30, 0.95], [-0.50, 0.00, 0.50], [-0.59, -0.18, 0.24]]),
        ("rarity-boost", [[0.24, 0.30, 0.36], [-0.05, 0.00, 0.05], [-0.21, -0.18, -0.14]]),
    ],
)
def test_the_published_matrices(name, matrix):
    table = wordheft.what_if(wordheft.preset(name))
    assert (list(table.index), list(table.columns)) == ([1, 2, 3], [10, 20, 30])
    assert table.round(2).to_numpy().tolist() == matrix


@pytest.mark.parametrize(
    ("name", "count", "df", "score", "rank", "sharing"),
    [
        ("no-log", 10, 1, 0.05, 4, 3),
        ("classic", 10, 1, 0.00748933, 8, 1),
        ("rarity-boost", 10, 1, 0.15727594, 3, 1),
        ("no-log", 30, 2, 0.075, 3, 1),
        ("classic", 30, 2, 0.01726939, 2, 1),
        ("rarity-boost", 30, 2, 0.13239864, 5, 1),
    ],
)
def test_the_rank_table(name, count, df, score, rank, sharing):
    weighting, cell = wordheft.preset(name), (RANK_TABLE.dfs.index(df), RANK_TABLE.counts.index(count))
    ranks = RANK_TABLE.ranks(weighting)
    assert RANK_TABLE.scores(weighting)[cell] == pytest.approx(score, abs=5e-9)
    assert (ranks.size, ranks[cell], (ranks == rank).sum()) == (20, rank, sharing)


def test_variants_that_need_more_take_the_stated_defaults():
    for quantity, value in {"length": 100_000, "avg_length": 100_000, "mean_count": 10, "max_df": 20}.items():
        assert ImaginaryCorpus().score(wordheft.preset(formula=quantity), 1, 1) == value
    table = wordheft.what_if(wordheft.preset("bm25"), length=200, avg_length=100)
    assert table.loc[2, 10] == pytest.approx((10 / 12.1) / (20 / 22.1) - 1)


def test_a_reference_that_scores_zero_is_refused_with_the_reason():
    with pytest.raises(wordheft.WordheftError, match="scores 0"):
        wordheft.what_if(wordheft.preset(), reference=(20, 20))


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"dfs": (21,)}, "df of 21"),
        ({"counts": (0,)}, "count of 0"),
        ({"counts": ()}, "at least one count"),
        ({"counts": 10}, "counts"),
        ({"dfs": "123"}, "dfs"),
        ({"reference": 20}, "reference"),
        ({"n_docs": "20"}, "n_docs"),
        ({"length": -5}, "length"),
        ({"mean_count": float("nan")}, "mean_count"),
    ],
)
def test_an_impossible_grid_is_refused_by_name(settings, named):
    with pytest.raises(wordheft.WordheftError, match=named):
        wordheft.what_if(wordheft.preset(), **settings)


@pytest.mark.parametrize("counts", [zipf(1), counted(["alone"]), counted(["aa aa", "bb"])])
def test_an_imaginary_corpus_like_a_document_gives_its_real_scores(counts):
    weighting = wordheft.preset(tf="bm25", idf="smooth", rarity_boost=1)
    for document, name in enumerate(counts.documents):
        table, imaginary = (
            wordheft.keywords(counts, weighting, None, name),
            imaginary_like(counts, document, 1),
        )
        np.testing.assert_allclose(imaginary.score(weighting, table["count"], table["df"]), table.score)


@pytest.mark.parametrize(("idf", "at_two"), [("inverse", 0.5), ("log", 0.7686)])
def test_idf_curves_scaled_to_one(idf, at_two):
    curve = Curve(wordheft.preset(idf=idf), ImaginaryCorpus(), "df", scaled=True)
    assert curve.points.tolist() == list(range(1, 21))
    assert curve.at(np.array([1, 2])) == pytest.approx([1, at_two], abs=5e-5)


def test_curves_apply_their_weight():
    weighting = wordheft.preset(tf_weight=2, idf_weight=3)
    assert Curve(weighting, ImaginaryCorpus(), "df", False).at(2) == pytest.approx(np.log(10) ** 3)
    assert Curve(weighting, ImaginaryCorpus(), "count", False).at(2000) == pytest.approx(0.25)


@pytest.mark.parametrize("n_docs", [1, 7, 100])
def test_the_df_histogram_holds_each_term_once(n_docs):
    counts = zipf(5, (30,) * n_docs)
    bins = df_histogram(counts, 1)
    assert bins.terms.sum() == counts.n_terms
    assert list(bins.terms) == [
        ((counts.df >= low) & (counts.df <= high)).sum() for low, high, _ in bins.values
    ]


def test_the_count_histogram_is_of_one_document():
    counts = wordheft.count(wordheft.Corpus.from_texts(["frost " * 9, "ferry ferry ferry whale dawn"]))
    assert count_histogram(counts, 1).values.tolist() == [[1, 1, 2], [2, 2, 0], [3, 3, 1]]
