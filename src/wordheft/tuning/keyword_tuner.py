"""Find the setting whose keyword lists agree best with the marks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.progress import Progress, silent
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import EVERYTHING, check_top
from wordheft.scoring.early_subjects import settled
from wordheft.scoring.presets import preset
from wordheft.scoring.variants import BEYOND, NORMS
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.climbing import Merit, Objective, Setting, climb
from wordheft.tuning.cross_validation import FOLDS, Gain, Scorer, cross_validate
from wordheft.tuning.marks import Marks
from wordheft.tuning.matching import Matches, match
from wordheft.tuning.pool import CandidatePool
from wordheft.tuning.quality import Quality, cell_groups, list_quality, listed_cells, matches_of, summary
from wordheft.wording import plural

FEWEST_DOCUMENTS = 6
FEWEST_MARKS = 20
# Further folds are skipped once this many documents have been held out.
_ENOUGH_HELD_OUT = 250
# A search sees a seeded sample of the documents, small enough that lists of 10 hold this many terms in all.
_MOST_LISTED = 15_000
# In each document, this many times k of the best terms under each setting reached join the pool.
_DEPTH = 3
# What a setting off its neutral value must earn in F on one document; it falls with the root of their number.
_PENALTY = 0.015


@dataclass(frozen=True)
class TunedForKeywords:
    """`before` and `after` are on documents that were not tuned on, and None if there are too few marks."""

    weighting: Weighting
    listing: ListOptions
    before: Quality | None
    after: Quality | None
    verdict: str


def tune_for_keywords(
    counts: Counts,
    weighting: Weighting,
    marks: Marks,
    k: int,
    listing: ListOptions = EVERYTHING,
    *,
    seed: int = 0,
    progress: Progress = silent,
) -> TunedForKeywords:
    """The setting whose top `k` agree best with the marks. It is never worse on them than the start."""
    check_top(k)
    if not marks.documents:
        raise WordheftError("Nothing is marked; mark a few keywords as good or bad, or name a gold column.")
    if not len(matches_of(counts, marks).places):
        raise WordheftError(
            "None of the marked keywords is a term of its document; check that they are separated by "
            "semicolons, and count phrases if they have several words."
        )
    weighting = settled(weighting, counts)
    start, documents = Setting(weighting, listing), list(marks.documents)
    Random(seed).shuffle(documents)

    @lru_cache(1)
    def matches(*some: int) -> Matches:
        if len(some) == len(documents):
            return matches_of(counts, marks)
        return match(counts, np.sort(some), marks.gold, marks.clicks)

    def search(seen: list[int], progress: Progress) -> Setting:
        sample = matches(*seen[: max(_MOST_LISTED // max(k, 10), 100)])
        return climb(_objective(counts, sample, start, k), start, seed, progress)

    def scorer_for(some: list[int]) -> Scorer:
        matched = matches(*some)
        return lambda setting: list_quality(counts, setting.weighting, matched, k, setting.listing)

    n_marks = marks.n_good + marks.n_bad
    can_tell = len(documents) >= FEWEST_DOCUMENTS and n_marks >= FEWEST_MARKS
    n_folds = min(FOLDS, -(-_ENOUGH_HELD_OUT * FOLDS // len(documents))) if can_tell else 0
    tested = cross_validate(documents, start, search, scorer_for, n_folds, progress)
    best, before, after = tested.best, None, None
    if can_tell:
        has_gold = np.array([document in marks.gold for document in tested.items])
        before, after = (summary(table, has_gold, k) for table in (tested.before, tested.after))
        verdict = _gain_in_words(before, after, tested.after[-1] - tested.before[-1], k)
    else:
        verdict = (
            f"With {plural(n_marks, 'mark')} in {plural(len(documents), 'document')}, there are too few "
            f"marks to tell whether that holds for other documents; it takes {FEWEST_MARKS} marks "
            f"in {FEWEST_DOCUMENTS} documents."
        )
    if best == start:
        stays = "No setting that was tried fits the marks better, so the weighting stays as it is."
        verdict = stays if can_tell else f"{stays} {verdict}"
    elif not can_tell:
        verdict = f"The new setting fits your marks better. {verdict}"
    return TunedForKeywords(best.weighting, best.listing, before, after, verdict)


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


def _objective(counts: Counts, matches: Matches, start: Setting, k: int) -> Objective:
    groups, places = cell_groups(counts, matches.documents), np.unique(matches.places)
    listing = replace(start.listing, drop_repeats=False, one_entry=False)
    # One entry for one idea drops about half of the best terms.
    depth = _DEPTH * k * (2 if start.listing.one_entry else 1)
    has_phrases = counts.options.phrases > 1
    # A few marks say nothing against fragments, so a search that starts from keyphrases has to keep to them.
    is_for_keyphrases = has_phrases and start.weighting.keyphrase_shape > 0
    usual = settled(preset("keyphrases" if is_for_keyphrases else "classic"), counts)
    least_shape = min(start.weighting.keyphrase_shape, usual.keyphrase_shape)

    def merit_near(*weightings: Weighting) -> Merit:
        """F among the marked cells and every candidate so far."""
        nonlocal places
        for weighting in weightings:
            places = np.union1d(places, np.asarray(listed_cells(groups, weighting, depth, listing).where))
        merit = CandidatePool(counts, matches, places, k, listing).merit
        return lambda setting: merit(setting) if setting.weighting.keyphrase_shape >= least_shape else -np.inf

    # A norm divides all of a document's scores alike, so it cannot reorder them.
    idle = frozenset(
        {*NORMS[start.weighting.norm].parameters, *(() if has_phrases else ("longer_phrases", "full_names"))}
    )
    # The factors beyond tf-idf help most together, which single moves from 0 would miss.
    midway = start.weighting.changed(**{slider.id: 1 for slider in BEYOND if slider.id not in idle})
    penalty = _PENALTY / np.sqrt(len(matches.documents))
    may_drop_repeats = has_phrases and not start.listing.one_entry
    return Objective(
        merit_near, penalty, (midway,), idle_sliders=idle, may_drop_repeats=may_drop_repeats, usual=usual
    )
