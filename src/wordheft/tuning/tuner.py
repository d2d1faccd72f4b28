"""Find the best setting for the marks, and tell how much it gains on documents that it did not see."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.progress import Progress, part_of, silent
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import EVERYTHING, check_top
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.climbing import climb
from wordheft.tuning.gains import Gain
from wordheft.tuning.keyword_objective import keyword_objective
from wordheft.tuning.marks import Marks
from wordheft.tuning.matching import Matches, match
from wordheft.tuning.pool import Setting
from wordheft.tuning.quality import Quality, matches_of, measure, summary
from wordheft.wording import plural

FEWEST_DOCUMENTS = 6
FEWEST_MARKS = 20
_FOLDS = 3
# Further folds are skipped once this many documents have been held out.
_ENOUGH_HELD_OUT = 250
# A search sees a seeded sample of the documents, small enough that lists of 10 hold this many terms in all.
_MOST_LISTED = 15_000


@dataclass(frozen=True)
class Tuned:
    """`before` and `after` are on documents that were not tuned on, and None if there are too few marks."""

    weighting: Weighting
    listing: ListOptions
    before: Quality | None
    after: Quality | None
    verdict: str


@dataclass(frozen=True)
class _Task:
    counts: Counts
    marks: Marks
    start: Setting
    k: int
    seed: int

    def matches(self, documents: list[int]) -> Matches:
        if len(documents) == len(self.marks.documents):
            return matches_of(self.counts, self.marks)
        return match(self.counts, np.sort(documents), self.marks.gold, self.marks.clicks)

    def measure(self, setting: Setting, matches: Matches) -> np.ndarray:
        return measure(self.counts, setting.weighting, matches, self.k, setting.listing)

    def best_on(self, documents: list[int], progress: Progress) -> Setting:
        """What the search finds, if its real lists beat the start's on these documents."""
        matches, most = self.matches(documents), max(_MOST_LISTED // max(self.k, 10), 100)
        sample = self.matches(documents[:most]) if len(documents) > most else matches
        found = climb(
            keyword_objective(self.counts, sample, self.start, self.k), self.start, self.seed, progress
        )
        before, after = (self.measure(each, matches)[2].mean() for each in (self.start, found))
        return found if after > before + 1e-12 else self.start


def tune(
    counts: Counts,
    weighting: Weighting,
    marks: Marks,
    k: int,
    listing: ListOptions = EVERYTHING,
    *,
    seed: int = 0,
    progress: Progress = silent,
) -> Tuned:
    """The setting whose top `k` agree best with the marks. It is never worse on them than the start."""
    check_top(k)
    if not marks.documents:
        raise WordheftError("Nothing is marked; mark a few keywords as good or bad, or name a gold column.")
    if not len(matches_of(counts, marks).places):
        raise WordheftError(
            "None of the marked keywords is a term of its document; check that they are separated by "
            "semicolons, and count phrases if they have several words."
        )
    task, documents = _Task(counts, marks, Setting(weighting, listing), k, seed), list(marks.documents)
    Random(seed).shuffle(documents)
    n_marks = marks.n_good + marks.n_bad
    can_tell = len(documents) >= FEWEST_DOCUMENTS and n_marks >= FEWEST_MARKS
    n_folds = min(_FOLDS, -(-_ENOUGH_HELD_OUT * _FOLDS // len(documents))) if can_tell else 0
    stages = [part_of(progress, n / (n_folds + 1), (n + 1) / (n_folds + 1)) for n in range(n_folds + 1)]

    best = task.best_on(documents, stages[0])
    before = after = None
    if can_tell:
        # Where nothing changes, there is no gain to test.
        before, after, gains = _held_out(task, documents, stages[1:], searches=best != task.start)
        verdict = _gain_in_words(before, after, gains, k)
    else:
        verdict = (
            f"With {plural(n_marks, 'mark')} in {plural(len(documents), 'document')}, there are too few "
            f"marks to tell whether that holds for other documents; it takes {FEWEST_MARKS} marks "
            f"in {FEWEST_DOCUMENTS} documents."
        )
    if best == task.start:
        stays = "No setting that was tried fits the marks better, so the weighting stays as it is."
        verdict = stays if can_tell else f"{stays} {verdict}"
    elif not can_tell:
        verdict = f"The new setting fits your marks better. {verdict}"
    progress(1, "Tuned")
    return Tuned(best.weighting, best.listing, before, after, verdict)


def _held_out(
    task: _Task, documents: list[int], stages: list[Progress], searches: bool
) -> tuple[Quality, Quality, np.ndarray]:
    """Judge each fold by a search of its own on the other folds."""
    befores, afters, has_gold = [], [], []
    for fold, progress in enumerate(stages):
        held = task.matches(documents[fold::_FOLDS])
        others = [document for place, document in enumerate(documents) if place % _FOLDS != fold]
        befores.append(task.measure(task.start, held))
        afters.append(task.measure(task.best_on(others, progress), held) if searches else befores[-1])
        has_gold.append(held.has_gold)
    before, after, gold = np.hstack(befores), np.hstack(afters), np.hstack(has_gold)
    return summary(before, gold, task.k), summary(after, gold, task.k), after[2] - before[2]


def _gain_in_words(before: Quality, after: Quality, gains: np.ndarray, k: int) -> str:
    gain = Gain.of(gains)
    if gain.is_sure:
        meaning = f"a gain of {gain}"
    elif gain.mean > 0:
        meaning = "a gain small enough to be chance, so mark more documents to be sure"
    else:
        meaning = "no gain, so the new setting fits these marks but may not suit other documents"
    return (
        f"On {plural(len(gains), 'document')} held out from tuning, F at {k} went from "
        f"{before.f:.1%} to {after.f:.1%}: {meaning}."
    )
