"""The documents that the two sides of a contrast hold between them, and how much each of them weighs."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from wordheft.arrays import batches, count_cells, offsets_of
from wordheft.counts.counts import Counts
from wordheft.counts.statistics import lengths_of
from wordheft.memo import memoised
from wordheft.memory import check_room, load_less
from wordheft.scoring.cells import BLOCK_CELLS

# At the peak of a tally.
_BYTES_A_CELL = 60


@dataclass(frozen=True, eq=False)
class ComparedDocuments:
    counts: Counts
    # For each document of the counts, whether it is on either side.
    members: np.ndarray

    @cached_property
    def lengths(self) -> np.ndarray:
        return lengths_of(self.counts.matrix)

    @cached_property
    def typical_length(self) -> float:
        """That of the document which holds the median word, when they are sorted by length."""
        lengths = np.sort(self.lengths[self.members])
        return float(lengths[np.searchsorted(2 * np.cumsum(lengths), lengths.sum())]) if len(lengths) else 0

    @cached_property
    def weights(self) -> np.ndarray:
        """What each document's counts are multiplied by, so that none outweighs a typical one."""
        return np.minimum(self.typical_length / np.maximum(self.lengths, 1), 1)

    def weighed(self, members: np.ndarray) -> np.ndarray:
        """Each term's sum of weight × count over these documents."""
        matrix, rows = self.counts.matrix, np.flatnonzero(members)
        sizes, sums = np.diff(matrix.indptr)[rows], np.zeros(matrix.shape[1])
        # In blocks, since a product with the whole matrix would first copy every count as a float.
        for block in batches(offsets_of(sizes), BLOCK_CELLS):
            own = slice(block.start, block.stop)
            part = matrix[rows[own]]
            np.add.at(sums, part.indices, part.data * np.repeat(self.weights[rows[own]], sizes[own]))
        return sums

    @cached_property
    def _distinct_weights(self) -> tuple[np.ndarray, np.ndarray]:
        return np.unique(self.weights, return_inverse=True)

    def tally(self, members: np.ndarray) -> Tally:
        matrix, (weights, places) = self.counts.matrix[members], self._distinct_weights
        check_room(_BYTES_A_CELL * matrix.nnz, "Weighing repeats and length for these groups", load_less)
        n_counts = int(matrix.data.max(initial=0)) + 1
        kinds = np.repeat(places[members] * n_counts, np.diff(matrix.indptr)) + matrix.data
        table = count_cells(matrix.indices, kinds, (matrix.shape[1], len(weights) * n_counts))
        columns, present = pd.factorize(table.indices)
        documents = sparse.csr_matrix((table.data, columns, table.indptr), (matrix.shape[1], len(present)))
        return Tally(documents.tocsc().astype(float), weights[present // n_counts], present % n_counts)


@dataclass(frozen=True, eq=False)
class Tally:
    """Few pairs of weight and count occur, so a step of a slider takes one product and few powers."""

    # By term and pair: the number of such documents.
    documents: sparse.csc_matrix
    weights: np.ndarray
    counts: np.ndarray

    def added_up(self, repeats: float, long_documents: float) -> np.ndarray:
        """Each term's sum of (weight × count) ^ repeats."""
        return self.documents @ (self.weights ** (1 - long_documents) * self.counts) ** float(repeats)


def compared_documents(counts: Counts, members: np.ndarray) -> ComparedDocuments:
    """The same value for all the contrasts that divide these documents, so that they share its work."""
    return _compared(counts, members.tobytes())


@memoised(2)
def _compared(counts: Counts, members: bytes) -> ComparedDocuments:
    return ComparedDocuments(counts, np.frombuffer(members, bool))
