"""Tuning is judged on documents or queries that it did not see, and its gain is given with a margin."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wordheft.progress import Progress, part_of
from wordheft.tuning.climbing import Setting

FOLDS = 3

# Gives a setting's scores, with the items along the last axis. Of several rows, the last one is to be raised.
Scorer = Callable[[Setting], np.ndarray]


@dataclass(frozen=True)
class CrossValidation:
    # Tuned on all the items.
    best: Setting
    # The items that were held out, with their scores at the start and as tuned on the other folds.
    items: list[int]
    before: np.ndarray
    after: np.ndarray


def cross_validate(
    items: list[int],
    start: Setting,
    search: Callable[[list[int], Progress], Setting],
    scorer_for: Callable[[list[int]], Scorer],
    n_folds: int,
    progress: Progress,
) -> CrossValidation:
    """Tune on the items, which come in a seeded order, and then without each of the first `n_folds` folds."""

    def tuned_on(seen: list[int], stage: int) -> Setting:
        found = search(seen, part_of(progress, stage / (n_folds + 1), (stage + 1) / (n_folds + 1)))
        scorer = scorer_for(seen)
        before, after = (np.atleast_2d(scorer(each))[-1].mean() for each in (start, found))
        return found if after > before + 1e-12 else start

    best, held_out, before, after = tuned_on(items, 0), [], [], []
    for fold in range(n_folds):
        held = sorted(items[fold::FOLDS])
        others = [item for place, item in enumerate(items) if place % FOLDS != fold]
        scorer = scorer_for(held)
        held_out += held
        before.append(scorer(start))
        # Where tuning changes nothing, there is no gain to test.
        after.append(before[-1] if best == start else scorer(tuned_on(others, fold + 1)))
    progress(1, "Tuned")
    return CrossValidation(best, held_out, *(np.hstack(each or [np.zeros(0)]) for each in (before, after)))


@dataclass(frozen=True)
class Gain:
    """A mean gain, give or take `margin` for its 95% interval."""

    mean: float
    margin: float

    @classmethod
    def of(cls, gains: np.ndarray) -> Gain:
        from scipy.special import stdtrit

        margin = stdtrit(len(gains) - 1, 0.975) * gains.std(ddof=1) / np.sqrt(len(gains))
        return cls(float(gains.mean()), float(margin))

    @property
    def is_sure(self) -> bool:
        return self.mean > self.margin

    def __str__(self) -> str:
        return f"{100 * abs(self.mean):.1f} points, give or take {100 * self.margin:.1f}"
