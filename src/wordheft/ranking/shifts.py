"""How rankings differ between weightings, and where along a slider two words change places."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from wordheft.arrays import batches, in_threads
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.memo import memoised
from wordheft.ranking.decisions import Mark
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.order import in_order, shared_ranks
from wordheft.ranking.ranking import (
    corpus_cells,
    rank_cells,
    standing_in,
)
from wordheft.ranking.ties import Standing
from wordheft.scoring.cells import BLOCK_CELLS, Cells
from wordheft.scoring.scores import Scored
from wordheft.scoring.variants import Slider
from wordheft.scoring.weighting import Weighting
from wordheft.wording import listed

OVERLAP_DOCUMENTS = 1000
_SWEEP_COLUMNS = 12
# A swap is stated in thousandths.
_PARTS = 1000


@dataclass(frozen=True)
class RankMatrix:
    """Words by weightings."""

    terms: np.ndarray
    words: list[str]
    columns: list[str]
    standings: list[Standing]
    baseline: Standing
    always_top: np.ndarray
    # How many more words reach the top in some column, but have no row.
    cut: int
    # The number of this document's words that are hidden, and so have no rank. A kept word is not hidden.
    n_hidden: int
    # The ranks are the formula's own. This says what the user has decided of each row's word, if anything.
    marks: list[Mark | None]
    is_decided: bool


def rank_matrix(
    document_view: DocumentView,
    baseline: Weighting,
    current: Weighting,
    weightings: Mapping[str, Weighting],
) -> RankMatrix:
    """The baseline's top and the current one, then the best of the rest, in the baseline's order."""
    counts, document, top = document_view.counts, document_view.document, document_view.top
    terms, decisions = document_view.cells.terms, document_view.own_decisions
    hidden = is_hidden(counts, document_view.listing)[terms] & ~document_view.is_kept
    standings = [
        standing_in(counts, each, document, top, document_view.listing)
        for each in (baseline, current, *weightings.values())
    ]
    is_top = np.array([standing.is_top for standing in standings])
    reaching = np.flatnonzero(is_top.any(axis=0))
    ranks = np.array([standing.rank[reaching] for standing in standings])
    last = np.where(ranks > 0, ranks, len(terms) + 1)
    is_owed, best = is_top[:2, reaching].any(axis=0), last.min(axis=0)
    rows = np.lexsort((best, ~is_owed))[: 2 * top]
    shown = reaching[rows[np.lexsort((best[rows], last[0, rows]))]]
    return RankMatrix(
        terms[shown],
        term_names(counts).shown(terms[shown]),
        list(weightings),
        [standing[shown] for standing in standings[2:]],
        standings[0][shown],
        np.asarray(is_top[2:, shown].all(axis=0)),
        len(reaching) - len(shown),
        int(hidden.sum()),
        list(map(decisions.by_cell(document).get, (document_view.first_cell + shown).tolist())),
        bool(decisions),
    )


def sweep(weighting: Weighting, slider: Slider) -> dict[str, Weighting]:
    """The weighting at evenly spread positions of one slider, and at the one where it stands."""
    steps = slider.steps
    stride = next(stride for stride in (1, 2, 5, 10) if len(steps) - 1 <= stride * _SWEEP_COLUMNS)
    positions = sorted({*steps[::stride], weighting.position(slider)})
    return {f"{position:g}": weighting.moved(slider, position) for position in positions}


def overlap(counts: Counts, weightings: Sequence[Weighting], top: int, listing: ListOptions) -> np.ndarray:
    """For each pair of weightings, the share of the corpus's ranked top places that hold the same words."""
    tops = [_top_cells(counts, weighting, top, listing) for weighting in weightings]
    shares = np.ones((len(tops), len(tops)))
    for row, column in zip(*np.triu_indices(len(tops), 1), strict=True):
        places = max(len(tops[row]), len(tops[column]))
        shared = len(np.intersect1d(tops[row], tops[column], assume_unique=True))
        shares[row, column] = shares[column, row] = shared / places if places else 1
    return shares


@memoised(16)
def _top_cells(counts: Counts, weighting: Weighting, top: int, listing: ListOptions) -> np.ndarray:
    n_docs = len(counts.documents)
    if n_docs <= OVERLAP_DOCUMENTS:
        cells = corpus_cells(counts, weighting, top, listing)
    else:
        cells = Cells.of_documents(counts, np.linspace(0, n_docs - 1, OVERLAP_DOCUMENTS).astype(int))
    bounds = cells.bounds()

    def of_block(rows: range) -> np.ndarray:
        block = cells.chosen(np.arange(bounds[rows.start], bounds[rows.stop]))
        return rank_cells(block, weighting, top, listing).above_tie.cells.places

    return np.concatenate([np.zeros(0, int), *in_threads(of_block, batches(bounds, BLOCK_CELLS))])


@dataclass(frozen=True)
class Swap:
    # The first that has the new order, of those that can be stated.
    position: float
    # The place, among the cells, of the word that leads above that position.
    leader: int


def _places(cells: Cells, weighting: Weighting) -> np.ndarray:
    """Each cell's place among these, which are in term order. A word that scores 0 is on no list."""
    scores = Scored(cells, weighting).before_norm
    order, _ = in_order(np.where(scores == 0, np.finfo(float).min, scores), cells.count, cells.documents)
    return np.argsort(order)


def _leader(pair: Cells, weighting: Weighting) -> int:
    return int(_places(pair, weighting).argmin())


def _are_tied(pair: Cells, weighting: Weighting) -> bool:
    return bool(shared_ranks(Scored(pair, weighting).before_norm).max() == 1)


def swaps(pair: Cells, weighting: Weighting, slider: Slider) -> list[Swap]:
    """To draw level is not yet to pass."""
    found, leader = [], _leader(pair, weighting.moved(slider, slider.low))

    def is_passed(position: float) -> bool:
        moved = weighting.moved(slider, position)
        return _leader(pair, moved) != leader and not _are_tied(pair, moved)

    parts = 1 if slider.step == 1 else _PARTS
    for low, high in pairwise(slider.steps):
        if is_passed(high):
            between = [part / parts for part in range(round(low * parts) + 1, round(high * parts) + 1)]
            found.append(Swap(between[bisect_left(between, True, key=is_passed)], 1 - leader))
            leader = 1 - leader
    return found


def swap_sentence(pair: Cells, weighting: Weighting, slider: Slider) -> str:
    words = [f"“{word}”" for word in term_names(pair.counts).shown(pair.terms)]
    found = swaps(pair, weighting, slider)
    if not found:
        each = [weighting.moved(slider, step) for step in slider.steps]
        if all(_are_tied(pair, moved) for moved in each):
            return f"{words[0]} and {words[1]} share a score at every {slider.label}."
        first, *later = (_leader(pair, moved) for moved in each)
        how = "scores at least as much as" if 1 - first in later else "stays above"
        return f"{words[first]} {how} {words[1 - first]} at every {slider.label}."
    passes = [f"{words[swap.leader]} passes {words[1 - swap.leader]} at {swap.position:g}" for swap in found]
    return f"As {slider.label} rises, {listed(passes)}."


def pair_that_swaps(listed_cells: Cells, weighting: Weighting, slider: Slider) -> tuple[int, int]:
    """Of cells in ranked order, the best two that change places somewhere inside the slider's range."""
    in_term_order = np.argsort(listed_cells.terms)
    cells = listed_cells.chosen(in_term_order)
    places = np.array([_places(cells, weighting.moved(slider, step)) for step in slider.steps[1:]])
    places = places[:, np.argsort(in_term_order)]
    pairs = sorted(combinations(range(len(cells)), 2), key=lambda pair: pair[::-1])
    return next((pair for pair in pairs if len(set(places[:, pair[0]] < places[:, pair[1]])) > 1), (0, 1))
