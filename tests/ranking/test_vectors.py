"""Documents as vectors: likeness, the window on the matrix, one word's spread, and search."""

import numpy as np
import pandas as pd
import pytest
from scoring.makers import counted, zipf

import wordheft
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.ranking.dispersion import MOST_BARS, across_documents, as_bars
from wordheft.ranking.ranking import EVERYTHING
from wordheft.ranking.vectors import neighbours, similarities, window
from wordheft.ranking.word_status import left_out_sentence
from wordheft.retrieval.hits import best_hits, cut_query
from wordheft.scoring.variants import NORMS

CLASSIC = wordheft.preset()


@pytest.mark.parametrize("norm", NORMS)
def test_cosines_and_neighbours_equal_scikit_learns(norm):
    from sklearn.metrics.pairwise import cosine_similarity

    counts, weighting = zipf(1), wordheft.preset(norm=norm)
    matrix = wordheft.weights(counts, weighting)
    expected = cosine_similarity(matrix)
    np.testing.assert_allclose(similarities(counts, weighting), expected, atol=1e-12)
    found = neighbours(counts, weighting, 0, 3)
    assert [each.document for each in found] == np.argsort(-expected[0])[1:4].tolist()
    for each in found:
        assert each.similarity == pytest.approx(expected[0, each.document])
        assert each.words[0] == counts.terms[matrix[0].multiply(matrix[each.document]).argmax()]
    assert neighbours(counts, weighting, 3, 3) == []


@pytest.mark.parametrize("documents", [[0, 3, 4], [4, 0], [3]])
@pytest.mark.parametrize("rows", [12, 1000])
def test_the_window_shows_the_matrixs_own_numbers(documents, rows):
    counts, weighting = zipf(1), wordheft.preset(norm="pivoted")
    terms, table = window(counts, weighting, np.array(documents), rows, EVERYTHING)
    np.testing.assert_allclose(table, wordheft.weights(counts, weighting).toarray()[documents][:, terms].T)
    best = wordheft.keywords(counts, weighting, rows // len(documents))
    best = set(best.term[best.document.isin([counts.documents[at] for at in documents])])
    assert {counts.terms[term] for term in terms} == (best if rows == 12 else set(counts.terms))


@pytest.mark.parametrize(
    ("column", "order"), [(None, [0, 1, 2, 3]), ("size", [3, 1, 0, 2]), ("ward", [1, 3, 2, 0])]
)
def test_a_words_spread_follows_the_corpus_or_a_column(column, order):
    rows = {
        "text": ["ferry ferry tide", "tide", "ferry", "quay"],
        "size": ["100", "20", "", "3"],
        "ward": ["West", "east", "Quay", "north"],
    }
    counts = wordheft.count(wordheft.read(pd.DataFrame(rows), text_column="text"))
    table = across_documents(counts, CLASSIC, TermLookup(counts).find("ferry"), column)
    assert list(table.index) == order
    assert table.sort_index()[["count", "score"]].values.tolist() == [
        [2, np.log(2)],
        [0, 0],
        [1, np.log(2)],
        [0, 0],
    ]
    assert len(as_bars(table)) == 4


def test_many_documents_become_the_means_of_runs():
    counts = counted(["ferry ferry", "tide"] * MOST_BARS)
    assert list(as_bars(across_documents(counts, CLASSIC, 0, None))["count"]) == [1] * MOST_BARS


@pytest.mark.parametrize("norm", NORMS)
def test_a_search_score_is_the_sum_of_weights_with_repeats_counted_again(norm):
    counts, weighting = zipf(1), wordheft.preset(norm=norm)
    hits = best_hits(cut_query(counts, " ".join(counts.terms[at] for at in (50, 20, 50))), weighting, 3)
    parts = wordheft.weights(counts, weighting).toarray()[:, [20, 50]] * [1, 2]
    np.testing.assert_allclose(hits.parts, parts[hits.documents])
    np.testing.assert_allclose(hits.scores, np.sort(parts.sum(axis=1))[::-1][: len(hits.scores)])
    assert len(hits.scores) == min(3, parts.any(axis=1).sum()) > 0


def test_a_query_is_cut_as_the_corpus_was_and_missing_words_are_named():
    counts = counted(["the ferries", "the tide"], stem=True, stop_words="en", language="en")
    assert list(wordheft.search(counts, CLASSIC, "The FERRY, zeppelin!").document) == ["1"]
    sentence = left_out_sentence(counts, cut_query(counts, "the ferry zeppelin").left_out)
    assert "“the” is on the built-in stop list" in sentence and "“zeppelin” never occurs" in sentence
    nothing = wordheft.search(counts, CLASSIC, "zeppelin")
    assert nothing.empty and list(nothing) == ["rank", "document", "score"]
