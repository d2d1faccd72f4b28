"""How rankings differ between weightings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wordheft.analysis.ranking import Listing, Ranking, rank_cells, rank_corpus, rank_document, ranks_of
from wordheft.counting import Counts
from wordheft.memo import remembered
from wordheft.weighting.cells import Cells
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import Slider

OVERLAP_DOCUMENTS = 1000
_SWEEP_COLUMNS = 12


@dataclass(frozen=True, eq=False)
class DocumentView:
    """One document's list, as it is being looked at, whatever the weighting."""

    counts: Counts
    document: int
    top: int
    listing: Listing

    def ranking(self, weighting: Weighting) -> Ranking:
        return rank_document(self.counts, weighting, self.document, self.top, self.listing)

    def ranks(self, weighting: Weighting, terms: np.ndarray) -> np.ndarray:
        return ranks_of(self.counts, weighting, self.document, terms, self.listing)

    def is_top(self, ranks: np.ndarray) -> np.ndarray:
        return (ranks > 0) & (ranks <= self.top)


@dataclass(frozen=True)
class RankMatrix:
    """Words by weightings. A rank of 0 means that the word is no keyword under that weighting."""

    words: list[str]
    columns: list[str]
    ranks: np.ndarray
    baseline: np.ndarray
    always_top: np.ndarray


def rank_matrix(
    document_view: DocumentView, baseline: Weighting, weightings: Mapping[str, Weighting], rows: int
) -> RankMatrix:
    """Up to `rows` words, those that come highest under any of the weightings, in the baseline's order."""
    terms = Cells.of_document(document_view.counts, document_view.document).terms
    ranks = np.column_stack(
        [document_view.ranks(weighting, terms) for weighting in (baseline, *weightings.values())]
    )
    last = np.where(ranks > 0, ranks, len(terms) + 1)
    best = last.min(axis=1)
    shown = np.flatnonzero(best <= min(document_view.top, len(terms)))
    shown = shown[np.argsort(best[shown], kind="stable")[:rows]]
    shown = shown[np.lexsort((best[shown], last[shown, 0]))]
    words, ranks = document_view.counts.spellings(terms[shown]), ranks[shown]
    always_top = np.asarray(document_view.is_top(ranks[:, 1:]).all(axis=1))
    return RankMatrix(words, list(weightings), ranks[:, 1:], ranks[:, 0], always_top)


def sweep(weighting: Weighting, slider: Slider) -> dict[str, Weighting]:
    """The weighting at evenly spread positions of one slider."""
    steps = slider.steps
    stride = next(stride for stride in (1, 2, 5, 10) if len(steps) - 1 <= stride * _SWEEP_COLUMNS)
    return {f"{position:g}": weighting.moved(slider, position) for position in steps[::stride]}


def overlap(counts: Counts, weightings: Sequence[Weighting], top: int, listing: Listing) -> np.ndarray:
    """For each pair of weightings, the share of the corpus's top places that hold the same words."""
    tops = [_top_cells(counts, weighting, top, listing) for weighting in weightings]
    shares = np.ones((len(tops), len(tops)))
    for row, column in zip(*np.triu_indices(len(tops), 1), strict=True):
        places = max(len(tops[row]), len(tops[column]))
        shared = len(np.intersect1d(tops[row], tops[column], assume_unique=True))
        shares[row, column] = shares[column, row] = shared / places if places else 1
    return shares


@remembered(16)
def _top_cells(counts: Counts, weighting: Weighting, top: int, listing: Listing) -> np.ndarray:
    n_docs = len(counts.documents)
    if n_docs <= OVERLAP_DOCUMENTS:
        return np.asarray(rank_corpus(counts, weighting, top, listing).cells.where)
    spread = Cells.of_documents(counts, np.linspace(0, n_docs - 1, OVERLAP_DOCUMENTS).astype(int))
    return np.asarray(rank_cells(spread, weighting, top, listing).cells.where)
