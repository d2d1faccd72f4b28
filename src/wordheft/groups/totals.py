"""One side of a contrast: how often each term occurs in a set of documents, and in how many of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse

from wordheft.arrays import count_cells
from wordheft.counts.counts import Counts
from wordheft.counts.statistics import df_of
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
    # Where the documents are at hand: how many of them hold each term twice, three times and so on.
    repeated: Callable[[], sparse.csc_matrix] | None = None

    def rate(self, terms: np.ndarray) -> np.ndarray:
        return self.count[terms] * RATE_WORDS / max(self.n_words, 1)

    @memoised(2)
    def damped(self, repeats: float) -> tuple[np.ndarray, float]:
        """Each term's count when a document adds count ^ repeats, and the sum over all terms."""
        if repeats == 1:
            count = self.count
        elif self.repeated:
            table = self.repeated()
            count = table @ (np.arange(table.shape[1]) ** float(repeats) - 1)
            count += self.documents
        else:
            count = _spread_evenly(self.count, self.documents, repeats)
        elsewhere = _spread_evenly(np.float64(self.count_elsewhere), self.documents_elsewhere, repeats)
        return count, float(count.sum() + elsewhere)

    def without(self, part: Totals) -> Totals:
        """The rest of a set of loaded documents, which spares adding up nearly all of it for each group."""
        of_whole, of_part = self.repeated, part.repeated
        return Totals(
            self.count - part.count,
            self.documents - part.documents,
            self.n_documents - part.n_documents,
            self.n_words - part.n_words,
            repeated=cache(lambda: of_whole() - of_part()) if of_whole and of_part else None,
        )


def _spread_evenly(
    count: np.ndarray | np.float64, documents: np.ndarray | float, repeats: float
) -> np.ndarray:
    """Plain totals do not say how a count is spread. This is exact at both ends of the slider."""
    return np.asarray(count**repeats * np.power(documents, 1.0 - repeats))


def totals_of(counts: Counts, rows: np.ndarray) -> Totals:
    """Of the documents at these positions."""
    whole = counts.matrix
    part = whole[rows]
    return _totals(part, int(counts.n_words[rows].sum()), lambda: _repeated(whole[rows], whole))


@memoised(1)
def whole_totals(counts: Counts) -> Totals:
    matrix = counts.matrix
    return _totals(matrix, int(counts.n_words.sum()), lambda: _repeated(matrix, matrix))


def _totals(matrix: sparse.csr_matrix, n_words: int, repeated: Callable[[], sparse.csc_matrix]) -> Totals:
    count = matrix.T @ np.ones(matrix.shape[0], matrix.dtype)
    return Totals(count.astype(np.int64), df_of(matrix), matrix.shape[0], n_words, repeated=cache(repeated))


def _repeated(part: sparse.csr_matrix, whole: sparse.csr_matrix) -> sparse.csc_matrix:
    """By columns and in floats, so that a step of the slider converts nothing and skips the empty rows."""
    cells = np.flatnonzero(part.data > 1)
    shape = (whole.shape[1], int(whole.data.max(initial=0)) + 1)
    return count_cells(part.indices[cells], part.data[cells], shape).tocsc().astype(np.float64)
