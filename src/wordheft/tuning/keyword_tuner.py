"""Find the setting whose keyword lists agree best with the marks."""

from __future__ import annotations

from dataclasses import replace
from random import Random

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.progress import Progress, silent
from wordheft.ranking.ranking import check_top
from wordheft.scoring.early_subjects import settled
from wordheft.scoring.offered_sliders import idle_sliders
from wordheft.scoring.presets import preset
from wordheft.scoring.variants import BEYOND, NORMS
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.climbing import Merit, Objective, Setting, climb
from wordheft.tuning.cross_validation import FOLDS, Scorer, Tuned, cross_validate
from wordheft.tuning.marks import Marks
from wordheft.tuning.matching import Matches, matches_of
from wordheft.tuning.pool import CandidatePool
from wordheft.tuning.quality import cell_groups, list_quality, listed_cells
from wordheft.wording import plural

FEWEST_DOCUMENTS = 6
# Further folds are skipped once this many documents have been held out.
_ENOUGH_HELD_OUT = 250
# A search sees a seeded sample of the documents, small enough that lists of 10 hold this many terms in all.
_MOST_LISTED = 15_000
# In each document, this many times k of the best terms under each setting reached join the pool.
_DEPTH = 3
# What a setting off its neutral value must earn in F on one document; it falls with the root of their number.
_PENALTY = 0.015


def tune_for_keywords(
    counts: Counts, start: Setting, marks: Marks, k: int, *, seed: int = 0, progress: Progress = silent
) -> Tuned:
    """The setting whose top `k` agree best with the marks, if held-out documents bear it out."""
    check_top(k)
    matches = matches_of(counts, marks)
    if marks.gold.keywords and not len(matches.places):
        raise WordheftError(
            "None of the marked keywords is a term of its document; check that they are separated by "
            "semicolons, and count phrases if they have several words."
        )
    start, documents = replace(start, weighting=settled(start.weighting, counts)), matches.documents.tolist()
    too_few = (
        f"it takes good keywords in {FEWEST_DOCUMENTS} documents to test a setting on some that it was not "
        f"tuned on, and {plural(len(documents), 'document has', 'documents have')} them"
    )
    if not documents:
        return Tuned(start, f"Nothing was changed: {too_few}. Rejections alone do not tell what to list.")
    Random(seed).shuffle(documents)

    def search(seen: list[int], progress: Progress) -> Setting:
        sample = matches.among(seen[: max(_MOST_LISTED // max(k, 10), 100)])
        return climb(_objective(counts, sample, start, k), start, seed, progress)

    def scorer_for(some: list[int]) -> Scorer:
        matched = matches.among(some)
        return lambda setting: list_quality(counts, setting.weighting, matched, k, setting.listing)[2]

    can_tell = len(documents) >= FEWEST_DOCUMENTS
    n_folds = min(FOLDS, -(-_ENOUGH_HELD_OUT * FOLDS // len(documents))) if can_tell else 0
    tested = cross_validate(documents, start, search, scorer_for, n_folds, progress)
    return tested.outcome(f"F at {k}", ("document", "documents"), too_few)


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
            places = np.union1d(places, listed_cells(groups, weighting, depth, listing).places)
        pool = CandidatePool(counts, matches.documents, places, listing)
        return lambda setting: (
            pool.quality(matches, setting, k, is_soft=True).f
            if setting.weighting.keyphrase_shape >= least_shape
            else -np.inf
        )

    # A norm divides all of a document's scores alike, so it cannot reorder them.
    idle = idle_sliders(counts, start.weighting).union(
        {*NORMS[start.weighting.norm].parameters, *(() if has_phrases else ("longer_phrases", "full_names"))}
    )
    # The factors beyond tf-idf help most together, which single moves from 0 would miss.
    midway = start.weighting.changed(**{slider.id: 1 for slider in BEYOND if slider.id not in idle})
    penalty = _PENALTY / np.sqrt(len(matches.documents))
    may_drop_repeats = has_phrases and not start.listing.one_entry
    return Objective(
        merit_near, penalty, (midway,), idle_sliders=idle, may_drop_repeats=may_drop_repeats, usual=usual
    )
