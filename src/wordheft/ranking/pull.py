"""The nearest setting of the sliders that puts a word at a wanted rank of its list."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordheft.ranking.decisions import cell_of_word
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.pull_grid import THRESHOLD, pulled_sliders, setting_blocks
from wordheft.ranking.pull_rivals import Rivals
from wordheft.scoring.early_subjects import settled
from wordheft.scoring.variants import Slider
from wordheft.scoring.weighting import Weighting


@dataclass(frozen=True)
class Pull:
    word: str
    wanted: int
    start: Weighting
    # Those that were tried. There are none for a word that has no score or is kept off the list.
    sliders: tuple[Slider, ...] = ()
    # None if no setting gives the rank, and `start` if the word already has it.
    weighting: Weighting | None = None
    # The word's rank there, or else the best within reach. None if it has no rank at any setting.
    rank: int | None = None
    rank_at_start: int | None = None
    # The word's place among the document's cells, if it has one.
    place: int | None = None
    is_off_the_list: bool = False
    # The places of listed words that it cannot outscore under any of the settings, if they are the reason.
    unbeatable: tuple[int, ...] = ()


class _Found(NamedTuple):
    # A setting that gives the very rank that is wanted goes before any that gives a better one.
    is_inexact: bool
    distance: float
    weighting: Weighting | None
    rank: int | None


def pull_up(view: DocumentView, weighting: Weighting, word: str, wanted: int) -> Pull:
    weighting, cell = settled(weighting, view.counts), cell_of_word(view.counts, view.document, word)
    if cell is None:
        return Pull(word, wanted, weighting)
    place = cell - view.first_cell
    rivals = Rivals(view, weighting, pulled_sliders(view, weighting), place)
    if not (view.is_kept[place] or rivals.is_undecided[place]):
        return Pull(word, wanted, weighting, place=place, is_off_the_list=True)
    now = _shown_rank(view, weighting, place)
    if now and now <= wanted:
        return Pull(word, wanted, weighting, rivals.sliders, weighting, now, now, place)
    found, rank = _search(rivals, wanted, now)
    unbeatable = () if found else _unbeatable(rivals, wanted)
    return Pull(word, wanted, weighting, rivals.sliders, found, rank, now, place, unbeatable=unbeatable)


def _search(rivals: Rivals, wanted: int, now: int | None) -> tuple[Weighting | None, int | None]:
    """The setting and the rank that it gives, or no setting and the best rank within reach."""
    view, found, best = rivals.view, _Found(True, np.inf, None, None), now
    for block in setting_blocks(rivals.weighting, rivals.sliders, rivals.block_size):
        farthest = np.inf if found.is_inexact else found.distance
        worst = max(wanted, best - 1 if best else view.top)
        if block.least_distance >= farthest or rivals.best_conceivable(block.threshold) > worst:
            continue
        distances = block.distances()
        settings, ranks = rivals.ranks(block, np.flatnonzero(distances < farthest), worst)
        for at in np.lexsort((distances[settings], ranks != wanted, np.maximum(ranks, wanted))):
            merit = bool(ranks[at] != wanted), float(distances[settings[at]])
            if ranks[at] <= wanted and merit >= found[:2]:
                break
            # The real list has the last word, should rounding make a tie there that was none here.
            weighting = block.weighting(settings[at])
            if (rank := _shown_rank(view, weighting, rivals.word)) and rank <= ranks[at]:
                best = int(min(best or np.inf, ranks[at]))
                found = _Found(*merit, weighting, rank) if ranks[at] <= wanted else found
                break
    return found.weighting, found.rank or best


def _listed_places(view: DocumentView, weighting: Weighting) -> list[int]:
    """Of the scored words that have a rank of their own, in their order."""
    return np.searchsorted(view.cells.terms, view.keywords(weighting).ranking.above_tie.cells.terms).tolist()


def _shown_rank(view: DocumentView, weighting: Weighting, place: int) -> int | None:
    places = _listed_places(view, weighting)
    return places.index(place) + 1 if place in places else None


def _unbeatable(rivals: Rivals, wanted: int) -> tuple[int, ...]:
    """Words above it that are at least as frequent and as rare, if there are enough to fill the rank."""
    view, weighting, word = rivals.view, rivals.weighting, rivals.word
    thresholds = THRESHOLD.steps if THRESHOLD in rivals.sliders else [weighting.df_threshold]
    holds = np.all([rivals.never_score_less(int(threshold)) for threshold in thresholds], axis=0)
    listed = _listed_places(view, weighting)
    above = tuple(place for place in listed[: listed.index(word) if word in listed else None] if holds[place])
    return above if len(above) >= wanted else ()
