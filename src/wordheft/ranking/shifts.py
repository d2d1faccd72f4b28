"""How rankings differ between weightings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.memo import memoised
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import Ranking, hidden_terms, rank_cells, rank_corpus, rank_document, ranks_of
from wordheft.scoring.cells import Cells
from wordheft.scoring.variants import Slider
from wordheft.scoring.weighting import Weighting

OVERLAP_DOCUMENTS = 1000
_SWEEP_COLUMNS = 12


@dataclass(frozen=True, eq=False)
class DocumentView:
    """One document's list, as it is being looked at, whatever the weighting."""

    counts: Counts
    document: int
    top: int
    listing: ListOptions

    def ranking(self, weighting: Weighting) -> Ranking:
        return rank_document(self.counts, weighting, self.document, self.top, self.listing)

    def ranks(self, weighting: Weighting, terms: np.ndarray) -> np.ndarray:
        return ranks_of(self.counts, weighting, self.document, terms, self.listing)

    def is_top(self, ranks: np.ndarray) -> np.ndarray:
        return (ranks > 0) & (ranks <= self.top)


@dataclass(frozen=True)
class RankMatrix:
    """Words by weightings. A rank of 0 means that the word is no keyword under that weighting."""

    terms: np.ndarray
    words: list[str]
    columns: list[str]
    ranks: np.ndarray
    baseline: np.ndarray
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
    ranks = np.column_stack(
        [document_view.ranks(weighting, terms) for weighting in (baseline, current, *weightings.values())]
    )
    is_top: np.ndarray = document_view.is_top(ranks)
    last = np.where(ranks > 0, ranks, len(terms) + 1)
    is_owed, best = is_top[:, 0] | is_top[:, 1], last.min(axis=1)
    reaching = np.flatnonzero(is_top.any(axis=1))
    shown = reaching[np.lexsort((best[reaching], ~is_owed[reaching]))][: 2 * top]
    shown = shown[np.lexsort((best[shown], last[shown, 0]))]
    hidden = np.intersect1d(hidden_terms(counts, document_view.listing.hidden), terms)
    return RankMatrix(
        terms[shown],
        term_names(counts).shown(terms[shown]),
        list(weightings),
        ranks[shown, 2:],
        ranks[shown, 0],
        np.asarray(is_top[shown, 2:].all(axis=1)),
        len(reaching) - len(shown),
        len(hidden),
    )


def sweep(weighting: Weighting, slider: Slider) -> dict[str, Weighting]:
    """The weighting at evenly spread positions of one slider, and at the one where it stands."""
    steps = slider.steps
    stride = next(stride for stride in (1, 2, 5, 10) if len(steps) - 1 <= stride * _SWEEP_COLUMNS)
    positions = sorted({*steps[::stride], weighting.position(slider)})
    return {f"{position:g}": weighting.moved(slider, position) for position in positions}


def overlap(counts: Counts, weightings: Sequence[Weighting], top: int, listing: ListOptions) -> np.ndarray:
    """For each pair of weightings, the share of the corpus's top places that hold the same words."""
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
        return np.asarray(rank_corpus(counts, weighting, top, listing).cells.where)
    spread = Cells.of_documents(counts, np.linspace(0, n_docs - 1, OVERLAP_DOCUMENTS).astype(int))
    return np.asarray(rank_cells(spread, weighting, top, listing).cells.where)
