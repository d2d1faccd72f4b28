"""Find the weighting that searches best for the judged queries."""

from __future__ import annotations

from dataclasses import replace
from random import Random

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.progress import Progress, silent
from wordheft.retrieval.evaluation import Evaluation, evaluation_of
from wordheft.retrieval.judged import Judged
from wordheft.retrieval.metrics import NDCG, Metric
from wordheft.scoring.offered_sliders import idle_sliders
from wordheft.scoring.presets import preset
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.climbing import Objective, Setting, climb
from wordheft.tuning.cross_validation import FOLDS, CrossValidation, Gain, Scorer, Tuned, cross_validate
from wordheft.wording import plural

FEWEST_QUERIES = 10
# Of more queries than this, tuning sees a seeded sample.
MOST_QUERIES = 500
# What a choice off its neutral value must earn on one query; it falls with the root of their number.
_PENALTY = 0.05
_BM25 = preset("bm25")
# The other family that searches well. It needs its tf and its norm at once, so no single move leads there.
_PIVOTED = Weighting("log", "log", norm="pivoted")


def tune_for_queries(
    counts: Counts,
    start: Setting,
    judged: Judged,
    measure: Metric = NDCG,
    *,
    seed: int = 0,
    progress: Progress = silent,
) -> Tuned:
    """The weighting changes only for a gain that held-out queries bear out."""
    evaluation = evaluation_of(counts, judged)
    if len(judged.measured) > MOST_QUERIES:
        evaluation = Evaluation(counts, Random(seed).sample(judged.measured, MOST_QUERIES))
    idle = frozenset(() if counts.options.phrases > 1 else ("longer_phrases",))
    idle |= idle_sliders(counts, start.weighting)
    weighting, n_queries = start.weighting, len(evaluation.queries)

    def scorer_for(queries: list[int]) -> Scorer:
        chosen = np.sort(queries)
        return lambda setting: evaluation.only(measure, setting.weighting)[chosen]

    def search(seen: list[int], progress: Progress) -> Setting:
        scorer = scorer_for(seen)
        objective = Objective(
            merit_near=lambda *weightings: lambda setting: float(scorer(setting).mean()),
            penalty=_PENALTY / np.sqrt(len(seen)),
            restarts=() if weighting.formula else (_BM25, _PIVOTED),
            variants=("tf", "idf", "norm"),
            idle_sliders=idle,
        )
        return climb(objective, start, seed, progress)

    queries = np.argsort(Random(seed).sample(range(n_queries), n_queries)).tolist()
    n_folds = FOLDS if n_queries >= FEWEST_QUERIES else 0
    tested = cross_validate(queries, start, search, scorer_for, n_folds, progress)
    too_few = (
        f"it takes {FEWEST_QUERIES} judged queries to test a setting on some that it was not tuned on, "
        f"and {plural(n_queries, 'query is', 'queries are')} judged"
    )
    tuned = tested.outcome(measure.label, ("query", "queries"), too_few)
    if tested.items and tested.best != start and not weighting.formula and weighting != _BM25:
        return _plain_instead(tested, evaluation.only(measure, _BM25)[tested.items], measure.label) or tuned
    return tuned


def _plain_instead(tested: CrossValidation, plain: np.ndarray, label: str) -> Tuned | None:
    """Tuning has to beat plain BM25 too. That is tuned on no query, so all of them are held out from it."""
    over_start, over_plain = Gain.of(plain - tested.before), Gain.of(tested.after - plain)
    if over_plain.is_sure or not over_start.is_sure:
        return None
    verdict = (
        f"Nothing is clearly better than plain BM25, so it chose that. On {len(plain):,} queries, "
        f"{label} goes from {tested.before.mean():.1%} to {plain.mean():.1%}: {over_start}. "
        f"Tuning it gave {tested.after.mean():.1%} on held-out queries: {over_plain}."
    )
    return Tuned(replace(tested.start, weighting=_BM25), verdict)
