"""The cells and the keyword lists of some documents."""

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import rank_cells
from wordheft.scoring.cells import Cells
from wordheft.scoring.weighting import Weighting

# Up to this many documents are measured one by one, which spares a pass over the whole corpus.
_FEW_DOCUMENTS = 20
# Up to this many cells, that pass takes no time.
_SMALL_CORPUS = 200_000


def cell_groups(counts: Counts, documents: np.ndarray) -> list[Cells]:
    """All cells of these documents, in the matrix's order."""
    if len(documents) == len(counts.documents):
        return [Cells.everywhere(counts)]
    if len(documents) <= _FEW_DOCUMENTS and counts.matrix.nnz > _SMALL_CORPUS:
        return [Cells.of_document(counts, document) for document in documents.tolist()]
    return [Cells.of_documents(counts, documents)]


def listed_cells(groups: list[Cells], weighting: Weighting, top: int, listing: ListOptions) -> Cells:
    places = [np.asarray(rank_cells(cells, weighting, top, listing).cells.where) for cells in groups]
    return Cells(groups[0].counts, np.concatenate(places))


def quantity_at(groups: list[Cells], places: np.ndarray, name: str, df_threshold: int) -> np.ndarray:
    """A quantity at some of the groups' places, which are in order."""
    counts = groups[0].counts
    starts = [counts.matrix.indptr[cells.document] for cells in groups[1:]]
    parts = zip(groups, np.split(places, np.searchsorted(places, starts)), strict=True)
    values = [
        np.broadcast_to(Cells(counts, part, cells.document).quantity(name, df_threshold), len(part))
        for cells, part in parts
    ]
    return np.concatenate(values, dtype=float)
