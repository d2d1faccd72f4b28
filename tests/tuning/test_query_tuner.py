import random

import numpy as np

import wordheft
from wordheft.ranking.listing import ListOptions
from wordheft.retrieval.evaluation import Evaluation, evaluation_of
from wordheft.retrieval.judged import MarkedQuery, judged_of
from wordheft.tuning import climbing, query_tuner
from wordheft.tuning.climbing import Setting
from wordheft.tuning.query_tuner import tune_for_queries

BM25 = wordheft.preset("bm25")
NAMES = [f"q{first}{second}" for first in "abcd" for second in "abcdef"]


def collection(good, bad, n_queries=12):
    """For each query, a bad document and then a good one, with WORD standing for the query."""
    texts = {
        f"{name} {kind}": text.replace("WORD", name)
        for name in NAMES
        for kind, text in (("bad", bad), ("good", good))
    }
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), stop_words="none")
    marked = tuple(MarkedQuery(name, (f"{name} good",)) for name in NAMES[:n_queries])
    return counts, judged_of(counts.corpus, marked)


def tuned_from(counts, weighting, judged):
    return tune_for_queries(counts, Setting(weighting, ListOptions()), judged)


LONG_IS_GOOD = ("WORD WORD " + "road " * 40, "WORD tide")


def test_a_real_gain_is_taken_and_told_with_its_interval():
    counts, judged = collection(*LONG_IS_GOOD)
    tuned = tuned_from(counts, BM25, judged)
    assert evaluation_of(counts, judged).means(tuned.setting.weighting)["ndcg@10"] == 1
    assert "On 12 queries held out from tuning, nDCG@10 went from 63.1% to 100.0%" in tuned.verdict
    assert "a gain of 36.9 points, give or take 0.0." in tuned.verdict


def test_plain_bm25_is_chosen_where_nothing_beats_it():
    counts, judged = collection("WORD tide", "WORD WORD " + " ".join(f"x{n}x" for n in range(40)))
    tuned = tuned_from(counts, wordheft.preset("textbook"), judged)
    assert tuned.setting.weighting == BM25
    assert tuned.verdict.startswith("Nothing is clearly better than plain BM25")
    assert tuned_from(counts, BM25, judged).verdict.startswith("Nothing was changed: no setting")


def test_judgements_that_follow_no_rule_leave_the_weighting_alone():
    draw = random.Random(3)
    texts = [" ".join(draw.choices(NAMES, k=draw.randint(2, 30))) for _ in range(40)]
    counts = wordheft.count(wordheft.Corpus.from_texts(texts), stop_words="none")
    marked = tuple(
        MarkedQuery(" ".join(draw.sample(NAMES, 3)), (str(draw.randint(1, 40)),)) for _ in range(12)
    )
    judged = judged_of(counts.corpus, marked)
    tuned = tuned_from(counts, BM25, judged)
    assert (tuned.setting.weighting, tuned.verdict[:28]) == (BM25, "Nothing was changed, because")


def test_a_few_queries_are_fitted_but_change_nothing():
    counts, judged = collection(*LONG_IS_GOOD, 2)
    tuned = tuned_from(counts, BM25, judged)
    assert tuned.setting.weighting == BM25 != tuned.unproven.weighting
    assert tuned.verdict.startswith("Nothing was changed: it takes 10 judged queries")


def test_a_norm_is_found_where_only_a_norm_helps(monkeypatch):
    monkeypatch.setattr(climbing, "BEYOND", ())
    counts, judged = collection("WORD. tide", "WORD. " + "road " * 9, 3)
    tuned = tuned_from(counts, wordheft.preset(formula="count"), judged)
    assert (tuned.unproven.weighting.formula, tuned.unproven.weighting.norm != "none") == ("count", True)


def test_each_query_is_judged_by_a_climb_that_did_not_see_it(monkeypatch):
    counts, judged = collection(*LONG_IS_GOOD)
    seen = {}

    def only(evaluation, metric, weighting):
        """A weighting scores on the queries that its climb saw. With none, a bit names each query."""
        return 2.0 ** np.arange(12) if weighting is None else seen.get(weighting, np.zeros(12))

    def climb(objective, start, *others):
        size = 12 if not seen else 8
        bits = round(size * objective.merit_near()(Setting(None, start.listing)))
        seen[found := BM25.changed(k1=len(seen) / 10)] = (bits >> np.arange(12) & 1) * 1.0
        return Setting(found, start.listing)

    monkeypatch.setattr(Evaluation, "only", only)
    monkeypatch.setattr(query_tuner, "climb", climb)
    assert "from 0.0% to 0.0%" in tuned_from(counts, BM25, judged).verdict
    assert [queries.sum() for queries in seen.values()] == [12, 8, 8, 8]
