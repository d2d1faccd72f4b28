"""Find the best weighting for judged queries, and tell how much it gains on queries that it did not see."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.progress import Progress, part_of, silent
from wordheft.ranking.narration import weighting_name
from wordheft.ranking.ranking import EVERYTHING
from wordheft.retrieval.evaluation import Evaluation, evaluation_of
from wordheft.retrieval.judged import Judged
from wordheft.retrieval.metrics import NDCG, Metric
from wordheft.scoring.presets import preset
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.climbing import Objective, climb
from wordheft.tuning.gains import Gain
from wordheft.tuning.pool import Setting
from wordheft.wording import plural

FEWEST_QUERIES = 10
# Of more queries than this, tuning sees a seeded sample.
MOST_QUERIES = 500
_FOLDS = 3
# What a choice off its neutral value must earn on one query; it falls with the root of their number.
_PRICE = 0.05
_BM25 = preset("bm25")
# The other family that searches well. It needs its tf and its norm at once, so no single move leads there.
_PIVOTED = Weighting("log", "log", norm="pivoted")


@dataclass(frozen=True)
class TunedForQueries:
    weighting: Weighting
    verdict: str
    # What fits these queries best, where the held-out ones gave no reason to move to it.
    unproven: Weighting | None = None


@dataclass(frozen=True)
class _Task:
    evaluation: Evaluation
    measure: Metric
    start: Weighting
    idle_sliders: frozenset[str]
    seed: int

    def values(self, weighting: Weighting) -> np.ndarray:
        return self.evaluation.only(self.measure, weighting)

    def best_on(self, queries: np.ndarray, progress: Progress) -> Weighting:
        def merit(setting: Setting) -> float:
            return float(self.values(setting.weighting)[queries].mean())

        objective = Objective(
            merit_near=lambda *weightings: merit,
            price=_PRICE / np.sqrt(len(queries)),
            leaps=() if self.start.formula else (_BM25, _PIVOTED),
            variants=("tf", "idf", "norm"),
            idle_sliders=self.idle_sliders,
        )
        start = Setting(self.start, EVERYTHING)
        found = climb(objective, start, self.seed, progress)
        return found.weighting if merit(found) > merit(start) + 1e-12 else self.start

    def held_out(self, stages: list[Progress]) -> np.ndarray:
        """Each query's value under the weighting that a climb on the other folds found."""
        n_queries = len(self.evaluation.queries)
        folds = np.array(Random(self.seed).sample(range(n_queries), n_queries)) % _FOLDS
        values = np.empty(len(folds))
        for fold, progress in enumerate(stages):
            found = self.best_on(np.flatnonzero(folds != fold), progress)
            values[folds == fold] = self.values(found)[folds == fold]
        return values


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
    task, n_queries = _Task(evaluation, measure, weighting, idle, seed), len(evaluation.queries)
    n_climbs = 1 + _FOLDS * (n_queries >= FEWEST_QUERIES)
    stages = [part_of(progress, n / n_climbs, (n + 1) / n_climbs) for n in range(n_climbs)]

    best = task.best_on(np.arange(n_queries), stages[0])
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
        tuned = _decided(task, best, task.held_out(stages[1:]))
    if tuned.unproven:
        closest = (
            f"What fitted these queries best, without proving better, was {weighting_name(tuned.unproven)}."
        )
        tuned = replace(tuned, verdict=f"{tuned.verdict} {closest}")
    progress(1, "Tuned")
    return tuned


def _decided(task: _Task, best: Weighting, held_out: np.ndarray) -> TunedForQueries:
    """Tuning has to beat the start and also plain BM25, which anyone can have without it."""
    label, start, plain = task.measure.label, task.values(task.start), task.values(_BM25)
    over_start, over_plain = Gain.of(held_out - start), Gain.of(held_out - plain)
    test = (
        f"On {len(start):,} queries held out from tuning, {label} went from "
        f"{start.mean():.1%} to {held_out.mean():.1%}: {_in_words(over_start)}."
    )
    may_be_plain = not task.start.formula and task.start != _BM25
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
        task.start, f"Nothing is clearly better, so the weighting stays as it is. {test}", best
    )


def _in_words(gain: Gain) -> str:
    chance = ", which may be chance" if abs(gain.mean) <= gain.margin else ""
    return f"a {'loss' if gain.mean < 0 else 'gain'} of {gain}{chance}"
