"""How rankings differ between weightings, and where along a slider two words change places."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.memo import memoised
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.order import in_order, shared_ranks
from wordheft.ranking.ranking import (
    rank_cells,
    rank_corpus,
)
from wordheft.ranking.ties import Standing
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored
from wordheft.scoring.variants import Slider
from wordheft.scoring.weighting import Weighting
from wordheft.wording import listed

OVERLAP_DOCUMENTS = 1000
_SWEEP_COLUMNS = 12
# Enough to narrow a step of any slider to well under the last digit that is shown.
_HALVINGS = 16
_DECIMALS = 3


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
    # The number of this document's words that are hidden, and so have no rank.
    n_hidden: int


def rank_matrix(
    document_view: DocumentView,
    baseline: Weighting,
    current: Weighting,
    weightings: Mapping[str, Weighting],
) -> RankMatrix:
    """The baseline's top and the current one, then the best of the rest, in the baseline's order."""
    counts, top = document_view.counts, document_view.top
    terms = Cells.of_document(counts, document_view.document).terms
    standings = [document_view.standing(each, terms) for each in (baseline, current, *weightings.values())]
    ranks = np.column_stack([standing.rank for standing in standings])
    is_top = np.column_stack([standing.is_top for standing in standings])
    last = np.where(ranks > 0, ranks, len(terms) + 1)
    is_owed, best = is_top[:, 0] | is_top[:, 1], last.min(axis=1)
    reaching = np.flatnonzero(is_top.any(axis=1))
    shown = reaching[np.lexsort((best[reaching], ~is_owed[reaching]))][: 2 * top]
    shown = shown[np.lexsort((best[shown], last[shown, 0]))]
    return RankMatrix(
        terms[shown],
        term_names(counts).shown(terms[shown]),
        list(weightings),
        [standing[shown] for standing in standings[2:]],
        standings[0][shown],
        np.asarray(is_top[shown, 2:].all(axis=1)),
        len(reaching) - len(shown),
        int(is_hidden(counts, document_view.listing)[terms].sum()),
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
        return np.asarray(rank_corpus(counts, weighting, top, listing).above_tie.cells.where)
    spread = Cells.of_documents(counts, np.linspace(0, n_docs - 1, OVERLAP_DOCUMENTS).astype(int))
    return np.asarray(rank_cells(spread, weighting, top, listing).above_tie.cells.where)


@dataclass(frozen=True)
class Swap:
    # For a slider of whole numbers, the first position with the new order.
    position: float
    # The place, among the cells, of the word that leads above that position.
    leader: int


def _places(cells: Cells, weighting: Weighting) -> np.ndarray:
    """Each cell's place among these, which are in term order. A word that scores 0 is on no list."""
    scores = Scored(cells, weighting).before_norm
    order, _ = in_order(np.where(scores == 0, np.finfo(float).min, scores), cells.count, cells.documents)
    return np.argsort(order)


def swaps(pair: Cells, weighting: Weighting, slider: Slider) -> list[Swap]:
    def leader(position: float) -> int:
        return int(_places(pair, weighting.moved(slider, position)).argmin())

    found = []
    for (low, before), (high, after) in pairwise((step, leader(step)) for step in slider.steps):
        if before != after:
            for _ in range(0 if slider.step == 1 else _HALVINGS):
                middle = (low + high) / 2
                low, high = (middle, high) if leader(middle) == before else (low, middle)
            found.append(Swap(round(high, _DECIMALS), after))
    return found


def swap_sentence(pair: Cells, weighting: Weighting, slider: Slider) -> str:
    words = [f"“{word}”" for word in term_names(pair.counts).shown(pair.terms)]
    found = swaps(pair, weighting, slider)
    if not found:
        scores = (Scored(pair, weighting.moved(slider, step)).before_norm for step in slider.steps)
        if all(shared_ranks(both).max() == 1 for both in scores):
            return f"{words[0]} and {words[1]} share a score at every {slider.label}."
        first = int(_places(pair, weighting).argmin())
        return f"{words[first]} stays above {words[1 - first]} at every {slider.label}."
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
