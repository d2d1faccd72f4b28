"""The documents that the two sides of a contrast hold between them, and how much each of them weighs."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from wordheft.counts.counts import Counts
from wordheft.counts.statistics import lengths_of
from wordheft.memo import memoised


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

    def added_up(self, members: np.ndarray, repeats: float, long_documents: float) -> np.ndarray:
        """Each term's sum of (weight × count) ^ repeats over these documents."""
        matrix = _raised(self.counts, repeats)
        weights = self.weights ** ((1 - long_documents) * repeats)
        if 3 * np.count_nonzero(members) > len(members):
            return matrix.T @ (weights * members)
        return matrix[members].T @ weights[members]


@memoised(1)
def _raised(counts: Counts, power: float) -> sparse.csr_matrix:
    matrix = counts.matrix
    powers = np.arange(int(matrix.data.max(initial=0)) + 1) ** float(power)
    return sparse.csr_matrix((powers.take(matrix.data), matrix.indices, matrix.indptr), matrix.shape)


def compared_documents(counts: Counts, members: np.ndarray) -> ComparedDocuments:
    """The same value for all the contrasts that divide these documents, so that they share its work."""
    return _compared(counts, members.tobytes())


@memoised(2)
def _compared(counts: Counts, members: bytes) -> ComparedDocuments:
    return ComparedDocuments(counts, np.frombuffer(members, bool))
