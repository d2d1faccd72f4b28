"""What a climb seeks when keywords are marked: the F of each document's list."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.scoring.variants import BEYOND, NORMS
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.climbing import Merit, Objective
from wordheft.tuning.lists import cell_groups, listed_cells
from wordheft.tuning.matching import Matches
from wordheft.tuning.pool import Pool, Setting

# In each document, this many times k of the best terms under each setting reached join the pool.
_DEPTH = 3
# What a setting off its neutral value must earn in F on one document; it falls with the root of their number.
_PRICE = 0.015


def keyword_objective(counts: Counts, matches: Matches, start: Setting, k: int) -> Objective:
    groups, places = cell_groups(counts, matches.documents), np.unique(matches.places)
    listing = replace(start.listing, drop_repeats=False, one_entry=False)
    # One entry for one idea drops about half of the best terms.
    depth = _DEPTH * k * (2 if start.listing.one_entry else 1)

    def merit_near(*weightings: Weighting) -> Merit:
        """F among the marked cells and every rival so far."""
        nonlocal places
        for weighting in weightings:
            places = np.union1d(places, np.asarray(listed_cells(groups, weighting, depth, listing).where))
        return Pool(counts, matches, places, k, listing).merit

    has_phrases = counts.options.phrases > 1
    # A norm divides all of a document's scores alike, so it cannot reorder them.
    idle = frozenset(
        {*NORMS[start.weighting.norm].parameters, *(() if has_phrases else ("longer_phrases", "full_names"))}
    )
    # The factors beyond tf-idf help most together, which single moves from 0 would miss.
    midway = start.weighting.changed(**{slider.id: 1 for slider in BEYOND if slider.id not in idle})
    price = _PRICE / np.sqrt(len(matches.documents))
    may_drop_repeats = has_phrases and not start.listing.one_entry
    return Objective(merit_near, price, (midway,), idle_sliders=idle, may_drop_repeats=may_drop_repeats)
