import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scoring.makers import any_weighting, counted, weightings, zipf

import wordheft
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.order import contenders, shared_ranks
from wordheft.ranking.ranking import (
    EVERYTHING,
    corpus_cells,
    rank_cells,
    rank_corpus,
    rank_document,
    shortlist,
)
from wordheft.ranking.shifts import overlap, rank_matrix, sweep
from wordheft.scoring.scores import score_matrix
from wordheft.scoring.variants import NORMS, SLIDERS

CLASSIC = wordheft.preset()


def naive(counts, weighting, document, listing=EVERYTHING):
    """A document's keywords by a plain sort of every score."""
    row = score_matrix(counts, weighting.changed(norm="none"))[document]
    times = counts.matrix[document].toarray()[0]
    keyed, above = [], None
    for score, term in sorted(zip(row.data.tolist(), row.indices.tolist(), strict=True), reverse=True):
        above = above if above and abs(above - score) < 1e-13 * abs(score) else score
        keyed.append((-above, -times[term], counts.terms[term]))
    terms = [term for *_, term in sorted(keyed) if term not in listing.hidden]
    if not listing.drop_repeats:
        return terms
    return [term for at, term in enumerate(terms) if not any(f" {term} " in f" {up} " for up in terms[:at])]


def listed(ranking, document):
    counts, own = ranking.cells.counts, ranking.cells.documents == document
    assert ranking.rank[own].tolist() == list(range(1, own.sum() + 1))
    return [counts.terms[term] for term in ranking.cells.terms[own]]


def test_order_is_score_then_count_then_term():
    counts = counted(["zz zz bb aa yy yy yy", "yy"])
    table = wordheft.keywords(counts, wordheft.preset(tf="boolean", idf="smooth"), document="1")
    assert list(zip(table["rank"], table.term, strict=True)) == [(1, "zz"), (2, "aa"), (3, "bb"), (4, "yy")]


@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize("tf", ["raw", "relative", "max"])
@pytest.mark.parametrize(("n_docs", "times"), [(4, 2), (9, 3), (25, 7), (49, 5)])
def test_rounding_noise_never_breaks_a_tie(n_docs, times, tf, norm):
    """With N = 4 these are 2·ln 4 and 4·ln 2."""
    root = round(n_docs**0.5)
    texts = ["aa " * times + "zz " * 2 * times] + ["zz"] * (root - 1) + ["other"] * (n_docs - root)
    ranking = rank_document(counted(texts), wordheft.preset(tf=tf, norm=norm), 0, 5)
    assert ranking.words == ["zz", "aa"] and ranking.tied.all()


def test_a_lead_of_less_than_twelve_digits_gives_way_to_the_count_and_the_term():
    weighting = wordheft.preset(formula="1 + first * 1e-14")
    assert rank_document(counted(["zz zz aa bb"]), weighting, 0, 2).words == ["zz", "aa"]


def test_twelve_digits_count_and_the_thirteenth_does_not():
    assert shared_ranks(np.array([1.00000000001, 1.0, 1.0000000000001, 0.5])).tolist() == [1, 2, 2, 4]
    assert shared_ranks(np.array([np.nextafter(1, 0), 1.0])).tolist() == [1, 1]


def test_a_word_that_scores_zero_is_no_keyword_and_a_negative_one_comes_last():
    counts = counted(["aa bb bb cc cc cc", "cc"])
    assert list(wordheft.keywords(counts, CLASSIC).term) == ["bb", "aa"]
    assert list(wordheft.keywords(counts, wordheft.preset(formula="count - 2"), document="1").term) == [
        "cc",
        "aa",
    ]


def test_one_document_has_no_keywords_under_log_but_keeps_the_columns():
    table = wordheft.keywords(counted(["ferry tide"]), CLASSIC)
    assert table.empty and list(table) == ["document", "rank", "term", "score", "count", "df", "tf", "idf"]


def test_the_term_is_the_spelling_that_the_corpus_uses_most():
    counts = counted(["Ferries Ferries ferry", "tide"], stem=True, language="en")
    row = wordheft.keywords(counts, CLASSIC).iloc[0].tolist()
    assert row == ["1", 1, "Ferries", np.log(2), 3, 1, 1, np.log(2)]


@pytest.mark.parametrize("norm", NORMS)
def test_hiding_a_word_changes_no_score(norm):
    counts, weighting = zipf(1), wordheft.preset(norm=norm)
    before = wordheft.keywords(counts, weighting, 6, "1")
    after = wordheft.keywords(counts, weighting, 5, "1", hidden=[before.term[0].upper(), "absent"])
    assert list(after["rank"]) == [1, 2, 3, 4, 5]
    assert after[["term", "score"]].values.tolist() == before[["term", "score"]].values.tolist()[1:]


def test_the_df_threshold_forgives_a_single_mention_elsewhere():
    counts = counted(["ferry ferry quay", "ferry tide"])
    table = wordheft.keywords(counts, wordheft.preset(df_threshold=2), document="1")
    assert table[["term", "df"]].values.tolist() == [["ferry", 1], ["quay", 1]]


@pytest.mark.parametrize("norm", NORMS)
def test_documents_that_the_filters_emptied_count_in_n_and_list_nothing(norm):
    table = wordheft.keywords(counted(["1", "ferry", "2", "tide", "3"]), wordheft.preset(norm=norm))
    assert list(table.document) == ["2", "4"] and list(table.idf) == [np.log(5)] * 2


@given(
    st.lists(st.lists(st.sampled_from([-np.inf, -1, 0.5, 1, 1 + 1e-15, 2, 3]), max_size=25)),
    st.integers(1, 5),
)
def test_contenders_hold_each_rows_best_and_their_ties(rows, top):
    scores = np.array([score for row in rows for score in row], dtype=float)
    bounds = np.cumsum([0, *map(len, rows)])
    found = set(contenders(scores, bounds, top).tolist())
    for start, row in zip(bounds, rows, strict=False):
        lowest = min(sorted(row, reverse=True)[:top], default=0)
        assert {start + at for at, score in enumerate(row) if score > lowest - 1e-12} <= found
    assert np.isfinite(scores[list(found)]).all()


@settings(max_examples=25)
@given(weightings(beyond=False), st.sampled_from([1, 7, 18, 20]), st.integers(0, 2))
def test_the_shortlist_loses_no_keyword(weighting, top, hide):
    counts = zipf(6, (5000, 0, 3, 6000, 4000, 30, 5000, 0), 1500)
    listing = ListOptions(tuple(naive(counts, weighting, 0)[:hide]))
    assert len(shortlist(counts, weighting, top)) < counts.matrix.nnz / 2
    ranking = rank_cells(corpus_cells(counts, weighting, top, listing), weighting, top, listing)
    for document in (0, 1, 2, 5, 6):
        assert listed(ranking, document) == naive(counts, weighting, document, listing)[:top]


@given(any_weighting, st.sampled_from([1, 3, 10, None]), st.booleans(), st.integers(0, 6))
def test_every_way_to_rank_equals_a_plain_sort(weighting, top, drop_repeats, document):
    counts = zipf(7, (120, 2, 40, 0, 90, 1, 60), 12, phrases=3)
    listing = ListOptions((counts.terms[0], counts.terms[40]), drop_repeats)
    expected = naive(counts, weighting, document, listing)[:top]
    assert listed(rank_corpus(counts, weighting, top, listing), document) == expected
    assert listed(rank_document(counts, weighting, document, top, listing), document) == expected


def test_repeats_are_made_up_for_from_further_down():
    counts = counted(["aa bb cc dd. " * 9 + "ab. bc. cd.", "other"], phrases=4)
    table = wordheft.keywords(counts, wordheft.preset(formula="count * words"), 2, "1", drop_repeats=True)
    assert list(table.term) == ["aa bb cc dd", "ab"]


def places(counts, weighting, document):
    """For each word, the first and the last place of those that have its score."""
    table = wordheft.keywords(counts, weighting, None, counts.documents[document])
    ranks = table.groupby(table.score.round(11))["rank"]
    return table.assign(first=ranks.transform("min"), last=ranks.transform("max")).set_index("term")


def test_the_rank_matrix_holds_each_weightings_real_ranks():
    counts = zipf(1)
    compared = {name: wordheft.preset(name) for name in ("no-log", "textbook")}
    matrix = rank_matrix(DocumentView(counts, 0, 5, EVERYTHING), CLASSIC, CLASSIC, compared)
    tables = [places(counts, weighting, 0) for weighting in (CLASSIC, *compared.values())]
    tops = [set(table.index[table["last"] <= 5]) for table in tables]
    assert len(matrix.words) + matrix.cut == len(set.union(*tops))
    for standing, table in zip([matrix.baseline, *matrix.standings], tables, strict=True):
        ranks = table["rank"].where(table["last"] <= 5, table["first"])
        assert standing.rank.tolist() == [ranks.get(word, 0) for word in matrix.words]
    assert matrix.always_top.tolist() == [word in tops[1] & tops[2] for word in matrix.words]


def test_overlap_is_the_share_of_ranked_top_places_in_common():
    counts, pair = zipf(1), [CLASSIC, wordheft.preset("textbook")]
    one, other = (
        {(at, word) for at in range(7) for word in places(counts, each, at).query("last <= 5").index}
        for each in pair
    )
    share = len(one & other) / max(len(one), len(other))
    assert overlap(counts, pair, 5, EVERYTHING).tolist() == [[1, share], [share, 1]]


@pytest.mark.parametrize("slider", SLIDERS.values(), ids=list(SLIDERS))
def test_a_sweep_runs_from_one_end_of_a_slider_to_the_other(slider):
    places = [weighting.position(slider) for weighting in sweep(CLASSIC, slider).values()]
    assert (places[0], places[-1]) == (slider.low, slider.high) and len(places) <= 14
