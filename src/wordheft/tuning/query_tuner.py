"""Find the weighting that searches best for the judged queries."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.progress import Progress, silent
from wordheft.ranking.narration import weighting_name
from wordheft.ranking.ranking import EVERYTHING
from wordheft.retrieval.evaluation import Evaluation, evaluation_of
from wordheft.retrieval.judged import Judged
from wordheft.retrieval.metrics import NDCG, Metric
from wordheft.scoring.presets import preset
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.climbing import Objective, Setting, climb
from wordheft.tuning.cross_validation import FOLDS, CrossValidation, Gain, Scorer, cross_validate
from wordheft.wording import plural

FEWEST_QUERIES = 10
# Of more queries than this, tuning sees a seeded sample.
MOST_QUERIES = 500
# What a choice off its neutral value must earn on one query; it falls with the root of their number.
_PENALTY = 0.05
_BM25 = preset("bm25")
# The other family that searches well. It needs its tf and its norm at once, so no single move leads there.
_PIVOTED = Weighting("log", "log", norm="pivoted")


@dataclass(frozen=True)
class TunedForQueries:
    weighting: Weighting
    verdict: str
    # What fits these queries best, where the held-out ones gave no reason to move to it.
    unproven: Weighting | None = None


def tune_for_queries(
    counts: Counts,
    weighting: Weighting,
    judged: Judged,
    measure: Metric = NDCG,
    *,
    seed: int = 0,
    progress: Progress = silent,
) -> TunedForQueries:
    """With enough queries to tell, the weighting changes only for a gain that held-out queries bear out."""
    evaluation = evaluation_of(counts, judged)
    if len(judged.measured) > MOST_QUERIES:
        evaluation = Evaluation(counts, Random(seed).sample(judged.measured, MOST_QUERIES))
    idle = frozenset(() if counts.options.phrases > 1 else ("longer_phrases",))
    start, n_queries = Setting(weighting, EVERYTHING), len(evaluation.queries)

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
    best = tested.best.weighting
    if best == weighting:
        tuned = TunedForQueries(
            weighting, "Nothing that was tried is better, so the weighting stays as it is."
        )
    elif n_queries < FEWEST_QUERIES:
        tuned = TunedForQueries(
            best,
            f"It chose {weighting_name(best)}, which fits your marks better. With "
            f"{plural(n_queries, 'query', 'queries')}, there are too few to tell whether that holds for "
            f"others; it takes {FEWEST_QUERIES}.",
        )
    else:
        tuned = _decided(tested, weighting, evaluation.only(measure, _BM25)[tested.items], measure.label)
    if tuned.unproven:
        closest = (
            f"What fitted these queries best, without proving better, was {weighting_name(tuned.unproven)}."
        )
        tuned = replace(tuned, verdict=f"{tuned.verdict} {closest}")
    return tuned


def _decided(tested: CrossValidation, weighting: Weighting, plain: np.ndarray, label: str) -> TunedForQueries:
    """Tuning has to beat the start and also plain BM25, which anyone can have without it."""
    best, start, held_out = tested.best.weighting, tested.before, tested.after
    over_start, over_plain = Gain.of(held_out - start), Gain.of(held_out - plain)
    test = (
        f"On {len(start):,} queries held out from tuning, {label} went from "
        f"{start.mean():.1%} to {held_out.mean():.1%}: {_in_words(over_start)}."
    )
    may_be_plain = not weighting.formula and weighting != _BM25
    if may_be_plain and not over_plain.is_sure and (plain_gain := Gain.of(plain - start)).is_sure:
        verdict = (
            f"Nothing is clearly better than plain BM25, so it chose that. On {len(start):,} queries, "
            f"{label} goes from {start.mean():.1%} to {plain.mean():.1%}: {_in_words(plain_gain)}. "
            f"Tuning it gave {held_out.mean():.1%} on held-out queries: {_in_words(over_plain)}."
        )
        return TunedForQueries(_BM25, verdict, None if best == _BM25 else best)
    if over_start.is_sure:
        return TunedForQueries(best, f"It chose {weighting_name(best)}. {test}")
    return TunedForQueries(
        weighting, f"Nothing is clearly better, so the weighting stays as it is. {test}", best
    )


def _in_words(gain: Gain) -> str:
    chance = ", which may be chance" if abs(gain.mean) <= gain.margin else ""
    return f"a {'loss' if gain.mean < 0 else 'gain'} of {gain}{chance}"
