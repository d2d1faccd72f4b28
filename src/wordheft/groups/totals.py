"""One side of a contrast: how often each term occurs in a set of documents, and in how many of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wordheft.counts.counts import Counts
from wordheft.counts.statistics import df_of
from wordheft.groups.compared import ComparedDocuments, Tally
from wordheft.memo import memoised

RATE_WORDS = 10_000


@dataclass(frozen=True, eq=False)
class Totals:
    """The arrays are aligned with the terms of some counts. The set itself may be another corpus."""

    count: np.ndarray
    documents: np.ndarray
    n_documents: int
    # Before any word filter, so that a rate does not change with the stop list.
    n_words: int
    # Of terms that the arrays have no place for: the sum of their counts, and of their numbers of documents.
    count_elsewhere: float = 0
    documents_elsewhere: float = 0
    # Where the documents are at hand: for each document of the counts, whether it is in the set.
    members: np.ndarray | None = None
    # Where it is the rest of a set: that set, and the part that was taken from it.
    rest_of: tuple[Totals, Totals] | None = None
    # A quicker way to the counts that `damped` gives than through its documents.
    damping: Callable[[ComparedDocuments, float, float], np.ndarray] | None = None

    def rate(self, terms: np.ndarray) -> np.ndarray:
        return self.count[terms] * RATE_WORDS / max(self.n_words, 1)

    @memoised(2)
    def damped(
        self, compared: ComparedDocuments, repeats: float, long_documents: float
    ) -> tuple[np.ndarray, float]:
        """Each term's count as these two sliders have it, and the sum over all terms."""
        if repeats == 1 and (long_documents == 1 or self.members is None):
            count = self.count
        elif self.rest_of:
            whole, part = (each.damped(compared, repeats, long_documents)[0] for each in self.rest_of)
            count = np.where(self.documents, whole - part, 0)
        elif self.damping:
            count = self.damping(compared, repeats, long_documents)
        elif self.members is None:
            count = _spread_evenly(self.count, self.documents, repeats)
        elif (repeats, long_documents) == (1, 0):
            # Most sides are only ever seen at these positions, and then a tally does not pay.
            count = compared.weighed(self.members)
        else:
            count = self._tally(compared).added_up(repeats, long_documents)
        elsewhere = _spread_evenly(np.float64(self.count_elsewhere), self.documents_elsewhere, repeats)
        return count, float(count.sum() + elsewhere)

    @memoised(1)
    def _tally(self, compared: ComparedDocuments) -> Tally:
        assert self.members is not None
        return compared.tally(self.members)

    def without(self, part: Totals) -> Totals:
        """The rest of a set of loaded documents, which spares adding up nearly all of it for each group."""
        assert self.members is not None and part.members is not None
        return Totals(
            self.count - part.count,
            self.documents - part.documents,
            self.n_documents - part.n_documents,
            self.n_words - part.n_words,
            members=self.members & ~part.members,
            rest_of=(self, part),
        )


def _spread_evenly(
    count: np.ndarray | np.float64, documents: np.ndarray | float, repeats: float
) -> np.ndarray:
    """Plain totals do not say how a count is spread. This is exact at both ends of the slider."""
    return np.asarray(count**repeats * np.power(documents, 1.0 - repeats))


def totals_of(counts: Counts, rows: np.ndarray) -> Totals:
    """Of the documents at these positions."""
    members = np.zeros(counts.matrix.shape[0], bool)
    members[rows] = True
    return _totals(counts, counts.matrix[rows], members)


@memoised(1)
def whole_totals(counts: Counts) -> Totals:
    return _totals(counts, counts.matrix, np.ones(counts.matrix.shape[0], bool))


def _totals(counts: Counts, matrix: sparse.csr_matrix, members: np.ndarray) -> Totals:
    count = (matrix.T @ np.ones(matrix.shape[0], matrix.dtype)).astype(np.int64)
    return Totals(count, df_of(matrix), matrix.shape[0], int(counts.n_words[members].sum()), members=members)


def by_term(counts: Counts, term: int) -> tuple[np.ndarray, np.ndarray]:
    """The documents that hold a term, and its count in each."""
    columns = _columns(counts)
    cells = slice(*columns.indptr[term : term + 2])
    return columns.indices[cells], columns.data[cells]


@memoised(1)
def _columns(counts: Counts) -> sparse.csc_matrix:
    return counts.matrix.tocsc()
