import random

import numpy as np
import pytest
import pytrec_eval

import wordheft
from wordheft.counts.lookup.term_names import term_names
from wordheft.retrieval import evaluation as evaluating
from wordheft.retrieval.evaluation import Evaluation, evaluation_of
from wordheft.retrieval.hits import cut_query, hit_shifts
from wordheft.retrieval.judged import JudgedQuery, MarkedQuery, judged_of, toggled_hit
from wordheft.retrieval.landscape import axis_choices, base_weighting, landscape, positions_of
from wordheft.retrieval.metrics import METRICS, NDCG
from wordheft.scoring.variants import SLIDERS

BM25 = wordheft.preset("bm25")
TREC_NAMES = {"ndcg@10": "ndcg_cut_10", "map": "map", "mrr": "recip_rank", "recall@100": "recall_100"}
WORDS = [f"w{first}{second}" for first in "abcdef" for second in "abcde"]


def counted(texts):
    return wordheft.count(wordheft.Corpus.from_texts(texts), stop_words="none")


@pytest.fixture(scope="module")
def counts():
    draw = random.Random(1)
    return counted(
        [" ".join(draw.choices(WORDS, range(30, 0, -1), k=draw.randint(1, 20))) for _ in range(300)]
    )


def random_queries(seed):
    draw = random.Random(seed)
    return [
        JudgedQuery(
            str(id),
            " ".join(draw.choices([*WORDS, "unknown"], k=draw.randint(1, 4))) if id else "unknown",
            {at: draw.choice([-1, 0, 1, 1, 2, 3]) for at in draw.sample(range(1, 300), draw.randint(0, 60))}
            | {0: 1},
            tuple(draw.choices([0, 1, 2], k=draw.randint(0, 2))),
        )
        for id in range(12)
    ]


@pytest.mark.parametrize(
    ("seed", "weighting"),
    list(
        enumerate(
            [
                BM25,
                wordheft.preset("sklearn"),
                wordheft.preset(tf="boolean", idf="none"),
                wordheft.preset("classic", early_words=1, df_threshold=2),
                wordheft.preset(formula="(count - 2) * idf"),
                wordheft.preset(formula="1e308 + 0 * count"),
            ]
        )
    ),
)
def test_the_measures_are_those_of_trec_eval_on_the_lists_that_search_gives(
    counts, seed, weighting, monkeypatch
):
    monkeypatch.setattr(evaluating, "BLOCK_PAIRS", 1500)
    monkeypatch.setattr(evaluating, "MOST_ADDENDS_KEPT", seed % 2 * 10**6)
    queries = random_queries(seed)
    grades = {
        query.id: {counts.documents[at]: max(grade, 0) for at, grade in query.grades.items()}
        | {f"lost {n}": grade for n, grade in enumerate(query.lost_grades)}
        for query in queries
    }
    run = {
        query.id: {
            hit.document: -hit.rank
            for hit in wordheft.search(counts, weighting, query.text, None).itertuples()
        }
        for query in queries
    }
    theirs = pytrec_eval.RelevanceEvaluator(grades, set(TREC_NAMES.values())).evaluate(run)
    evaluation = Evaluation(counts, queries)
    for id, measure in METRICS.items():
        expected = [theirs.get(query.id, {}).get(TREC_NAMES[id], 0) for query in queries]
        assert any(expected)
        assert evaluation.per_query(weighting)[id] == pytest.approx(expected, abs=1e-12)
        assert evaluation.only(measure, weighting) == pytest.approx(expected, abs=1e-12)


def test_a_query_by_hand():
    counts = counted(["tide tide tide", "tide tide road", "tide road road", "road road road"])
    means = Evaluation(counts, [JudgedQuery("1", "tide", {1: 1, 2: 2, 3: 1})]).means(BM25)
    ndcg = (1 / np.log2(3) + 2 / 2) / (2 + 1 / np.log2(3) + 1 / 2)
    assert means == pytest.approx(
        {"ndcg@10": ndcg, "map": (1 / 2 + 2 / 3) / 3, "mrr": 1 / 2, "recall@100": 2 / 3}
    )


def test_queries_without_any_known_word_score_0(counts):
    assert set(Evaluation(counts, [JudgedQuery("1", "unknown", {1: 1})]).means(BM25).values()) == {0}


def test_marks_on_hits_are_judgements_and_a_second_click_clears_one():
    counts = counted({"a": "tide tide", "b": "tide road", "c": "road"})
    corpus, (a, b) = counts.corpus, map(counts.corpus.key, (0, 1))
    marked = toggled_hit(toggled_hit((), "tide", corpus, b, True), " Tide", corpus, a, False)
    assert marked == (MarkedQuery("tide", (b,), (a,)),)
    assert evaluation_of(counts, judged_of(corpus, marked)).means(BM25)["mrr"] == 0.5
    assert toggled_hit(marked, "tide", corpus, a, True) == (MarkedQuery("tide", (b, a)),)
    assert toggled_hit(toggled_hit(marked, "tide", corpus, a, False), "tide", corpus, b, True) == ()


def test_a_landscape_holds_what_each_setting_gives(counts):
    evaluation = Evaluation(counts, random_queries(0))
    start = wordheft.preset("bm25", k1=2.5, idf_weight=2)
    down, across = axis_choices(start)[:2]
    found = landscape(evaluation, base_weighting(start, down, across), NDCG, down, across)
    assert (down.id, across.id, found.values.shape) == ("k1", "b", (11, 11))
    there = start.changed(k1=found.rows[2], b=found.columns[9])
    assert found.values[2, 9] == pytest.approx(evaluation.means(there)["ndcg@10"])
    assert base_weighting(there, down, across) == found.base
    assert base_weighting(wordheft.preset("classic"), down, across) == BM25


@pytest.mark.parametrize("slider", SLIDERS.values(), ids=SLIDERS)
def test_a_landscape_runs_from_end_to_end_through_the_usual_position(slider):
    positions = positions_of(slider)
    assert positions == sorted(set(positions) & set(slider.steps))
    assert {slider.low, slider.high, wordheft.preset().position(slider)} <= set(positions)


def test_a_hit_that_rises_names_the_term_that_lifted_it():
    texts = {
        "often": "tide " * 6,
        "rare": "tide quay",
        "second": "tide",
        "third": "tide road",
        "none": "road",
    }
    counts = counted(texts)
    query = cut_query(counts, "tide quay")
    shifts = hit_shifts(query, wordheft.preset(tf="raw"), wordheft.preset(tf="raw", idf="none"), 2, also=[4])
    words = term_names(counts).shown(query.terms)
    assert [
        (
            counts.documents[shift.document],
            shift.baseline_rank,
            shift.rank,
            shift.cause is not None and words[shift.cause],
        )
        for shift in shifts
    ] == [("rare", 2, 1, "quay"), ("often", 1, 2, "quay"), ("none", 0, 0, False)]
