"""Each term's totals in every bin of a time axis, so that a side of any cut is the sum of a few rows."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from wordheft.counts.counts import Counts
from wordheft.groups.compared import ComparedDocuments
from wordheft.groups.totals import Totals
from wordheft.memo import memoised
from wordheft.memory import check_room, load_less

# At the peak of weighing every cell.
_BYTES_A_CELL = 16


@dataclass(frozen=True, eq=False)
class BinTotals:
    counts: Counts
    # For each document its bin, or −1.
    codes: np.ndarray

    def of(self, bins: range) -> Totals:
        members = (self.codes >= bins.start) & (self.codes < bins.stop)
        return Totals(
            _sum_of(self._count, bins).astype(np.int64),
            _sum_of(self._documents, bins).astype(np.int64),
            int(np.count_nonzero(members)),
            int(self.counts.n_words[members].sum()),
            members=members,
            damping=partial(self._damped_sum, bins),
        )

    @cached_property
    def _count(self) -> sparse.csr_matrix:
        return self._by_bin(self.counts.matrix.data)

    @cached_property
    def _documents(self) -> sparse.csr_matrix:
        return self._by_bin(np.ones_like(self.counts.matrix.data))

    def _damped_sum(
        self, bins: range, compared: ComparedDocuments, repeats: float, long_documents: float
    ) -> np.ndarray:
        return _sum_of(self._damped(compared, repeats, long_documents), bins)

    @memoised(2)
    def _damped(
        self, compared: ComparedDocuments, repeats: float, long_documents: float
    ) -> sparse.csr_matrix:
        """Of (weight × count) ^ repeats. Two are kept, for the measure and its baseline."""
        count = self.counts.matrix.data
        check_room(_BYTES_A_CELL * len(count), "Comparing the two sides of every cut", load_less)
        powers = np.arange(count.max(initial=0) + 1) ** float(repeats)
        return self._by_bin(powers.take(count), compared.weights ** ((1 - long_documents) * repeats))

    def _by_bin(self, of_cells: np.ndarray, weights: np.ndarray | None = None) -> sparse.csr_matrix:
        """Bins by terms: the sum of a value for each cell, times the weight of its document."""
        matrix, dated = self.counts.matrix, np.flatnonzero(self.codes >= 0)
        factors = np.ones(len(dated), of_cells.dtype) if weights is None else weights[dated]
        shape = self.codes.max() + 1, matrix.shape[0]
        in_bin = sparse.csr_matrix((factors, (self.codes[dated], dated)), shape)
        return in_bin @ sparse.csr_matrix((of_cells, matrix.indices, matrix.indptr), matrix.shape)


def _sum_of(by_bin: sparse.csr_matrix, bins: range) -> np.ndarray:
    cells = slice(by_bin.indptr[bins.start], by_bin.indptr[bins.stop])
    return np.bincount(by_bin.indices[cells], by_bin.data[cells], by_bin.shape[1])
