"""Tuning is judged on documents or queries that it did not see, and changes nothing unless they gain."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wordheft.progress import Progress, part_of
from wordheft.ranking.narration import weighting_name
from wordheft.tuning.climbing import Setting
from wordheft.wording import plural

FOLDS = 3
_ROUNDING = 1e-12

# Gives a setting's score on each item.
Scorer = Callable[[Setting], np.ndarray]


@dataclass(frozen=True)
class Tuned:
    # The start itself, unless held-out items gained.
    setting: Setting
    verdict: str
    # What fits the marks best, where held-out items showed it neither better nor worse.
    unproven: Setting | None = None


@dataclass(frozen=True)
class CrossValidation:
    start: Setting
    # Tuned on all the items.
    best: Setting
    # The items that were held out, with their scores at the start and as tuned on the other folds.
    items: list[int]
    before: np.ndarray
    after: np.ndarray

    def outcome(self, measure: str, nouns: tuple[str, str], too_few: str) -> Tuned:
        """`nouns` name one item and several. `too_few` is the reason to give if none was held out."""
        name = weighting_name(self.best.weighting)
        if self.best.listing != self.start.listing:
            name += f", with repeats {'dropped' if self.best.listing.drop_repeats else 'listed'}"
        if self.best == self.start:
            reason = "no setting that was tried fits better" if self.items else too_few
            return Tuned(self.start, f"Nothing was changed: {reason}.")
        unproven = f"The best fit, unproven, is {name}."
        if not self.items:
            return Tuned(self.start, f"Nothing was changed: {too_few}. {unproven}", self.best)
        gain = Gain.of(self.after - self.before)
        test = (
            f"On {plural(len(self.items), *nouns)} held out from tuning, {measure} went from "
            f"{self.before.mean():.1%} to {self.after.mean():.1%}: {gain}."
        )
        if gain.is_sure:
            return Tuned(self.best, f"It chose {name}. {test}")
        if gain.mean < -_ROUNDING:
            return Tuned(self.start, f"Nothing was changed, because tuning did no better. {test}")
        verdict = f"Nothing was changed, because tuning did not clearly do better. {test} {unproven}"
        return Tuned(self.start, verdict, self.best)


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
        return found if scorer(found).mean() > scorer(start).mean() + _ROUNDING else start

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
    scores = (np.hstack(each or [np.zeros(0)]) for each in (before, after))
    return CrossValidation(start, best, held_out, *scores)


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
        return self.mean > self.margin + _ROUNDING

    def __str__(self) -> str:
        if abs(self.mean) <= _ROUNDING:
            return "no gain"
        size = f"{100 * abs(self.mean):.1f} points, give or take {100 * self.margin:.1f}"
        chance = ", which may be chance" if abs(self.mean) <= self.margin + _ROUNDING else ""
        return f"a {'loss' if self.mean < 0 else 'gain'} of {size}{chance}"
