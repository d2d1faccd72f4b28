"""Precision, recall and F of a weighting's lists against the marks."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import rank_cells
from wordheft.scoring.cells import Cells
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.matching import Matches

# Up to this many documents are measured one by one, which spares a pass over the whole corpus.
_FEW_DOCUMENTS = 20
# Up to this many cells, that pass takes no time.
SMALL_CORPUS = 200_000


@dataclass(frozen=True)
class Quality:
    """Means over the marked documents, from 0 to 1."""

    precision: float
    recall: float
    f: float


def precision_recall_f(matches: Matches, is_listed: np.ndarray, n_listed: np.ndarray) -> np.ndarray:
    """Rows of precision, recall and F for each document, given how far (0 to 1) each mark is listed."""

    def per_document(values: np.ndarray) -> np.ndarray:
        return np.bincount(matches.rows, values, len(matches.documents))

    def share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
        return part / np.where(whole > 0, whole, 1)

    hits, slips = per_document(is_listed * matches.is_good), per_document(is_listed * ~matches.is_good)
    precision = share(hits, np.where(matches.is_fully_judged, n_listed, hits + slips))
    recall = share(hits, per_document(matches.is_good))
    return np.array([precision, recall, share(2 * precision * recall, precision + recall)])


def list_quality(
    counts: Counts, weighting: Weighting, matches: Matches, k: int, listing: ListOptions
) -> np.ndarray:
    """`precision_recall_f` of the formula's own lists, before any decision."""
    listed = listed_cells(cell_groups(counts, matches.documents), weighting, k, listing)
    is_listed = np.zeros(len(matches.rows))
    is_listed[matches.marks[np.isin(matches.places, listed.places)]] = 1
    n_listed = np.bincount(listed.documents, minlength=len(counts.documents))[matches.documents]
    return precision_recall_f(matches, is_listed, n_listed)


def cell_groups(counts: Counts, documents: np.ndarray) -> list[Cells]:
    """All cells of these documents, in the matrix's order."""
    if len(documents) == len(counts.documents):
        return [Cells.everywhere(counts)]
    if len(documents) <= _FEW_DOCUMENTS and counts.matrix.nnz > SMALL_CORPUS:
        return [Cells.of_document(counts, document) for document in documents.tolist()]
    return [Cells.of_documents(counts, documents)]


def listed_cells(groups: list[Cells], weighting: Weighting, top: int, listing: ListOptions) -> Cells:
    places = [rank_cells(cells, weighting, top, listing).cells.places for cells in groups]
    return Cells(groups[0].counts, np.concatenate(places))
