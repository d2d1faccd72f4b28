"""The quantities that need the text. They are measured only for the documents that are asked about."""

from collections.abc import Sequence
from threading import Lock

import numpy as np
from scipy import sparse

from wordheft.arrays import batches, in_threads, joined_ranges, offsets_of, runs
from wordheft.counts.counts import Counts
from wordheft.counts.occurrences import Occurrences
from wordheft.counts.quantities import QUANTITIES
from wordheft.counts.terms import Terms
from wordheft.memo import memoised
from wordheft.text.tokens.pieces import BATCH_PIECES
from wordheft.text.units.vocabulary import Vocabulary

# Of each quantity, which makes 64 MB.
MOST_CELLS_KEPT = 8_000_000


class _KeptRows:
    """One quantity of the documents that were measured last. When it is full, it starts afresh."""

    def __init__(self, matrix: sparse.csr_matrix) -> None:
        self._values, self._n_filled = np.empty(min(matrix.nnz, MOST_CELLS_KEPT)), 0
        self._starts = np.full(matrix.shape[0], -1, np.int32)

    def has(self, documents: np.ndarray) -> np.ndarray:
        return self._starts[documents] >= 0

    def get(self, documents: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        return self._values[joined_ranges(self._starts[documents], sizes)]

    def add(self, documents: np.ndarray, sizes: np.ndarray, values: np.ndarray) -> None:
        if self._n_filled + len(values) > len(self._values):
            self._values, self._n_filled = np.empty(max(len(self._values), len(values))), 0
            self._starts[:] = -1
        self._starts[documents] = self._n_filled + offsets_of(sizes)[:-1]
        self._values[self._n_filled : self._n_filled + len(values)] = values
        self._n_filled += len(values)


class TermFeatures:
    def __init__(self, vocabulary: Vocabulary, terms: Terms, matrix: sparse.csr_matrix) -> None:
        self._vocabulary, self._terms, self._matrix = vocabulary, terms, matrix
        self._kept: dict[str, _KeptRows] = {}
        self._lock = Lock()

    def of_cells(self, names: Sequence[str], cells: np.ndarray, documents: np.ndarray) -> np.ndarray:
        """A row for each name, and a column for each of these places in the matrix, in these documents."""
        order = np.argsort(cells, kind="stable")
        cells, documents = cells[order], documents[order]
        firsts, _ = runs(documents)
        rows, bounds = documents[firsts], np.append(firsts, len(cells))
        pieces_before = self._vocabulary.stream.pieces.starts
        table = np.empty((len(names), len(cells)))

        def fill(batch: range) -> None:
            own, edges = rows[batch.start : batch.stop], bounds[batch.start : batch.stop + 1]
            starts = self._matrix.indptr[own]
            sizes = self._matrix.indptr[own + 1] - starts
            places = cells[edges[0] : edges[-1]] + np.repeat(offsets_of(sizes)[:-1] - starts, np.diff(edges))
            table[:, order[edges[0] : edges[-1]]] = self._of_rows(names, own, sizes)[:, places]

        n_pieces = pieces_before[rows + 1] - pieces_before[rows]
        list(in_threads(fill, batches(offsets_of(n_pieces), BATCH_PIECES)))
        return table

    def _of_rows(self, names: Sequence[str], documents: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """For every cell of these documents. Several quantities together cost little more than one."""
        table = np.empty((len(names), sizes.sum()))
        with self._lock:
            self._kept |= {name: _KeptRows(self._matrix) for name in names if name not in self._kept}
            kept = [self._kept[name] for name in names]
            is_kept = np.all([each.has(documents) for each in kept], axis=0)
            is_kept_cell = np.repeat(is_kept, sizes)
            for row, each in zip(table, kept, strict=True):
                row[is_kept_cell] = each.get(documents[is_kept], sizes[is_kept])
        if is_kept.all():
            return table
        documents, sizes = documents[~is_kept], sizes[~is_kept]
        columns = self._matrix.indices[joined_ranges(self._matrix.indptr[documents], sizes)]
        found = Occurrences(self._vocabulary, self._terms, documents, columns)
        for name, row, each in zip(names, table, kept, strict=True):
            row[~is_kept_cell] = values = QUANTITIES[name].measure(found)
            with self._lock:
                each.add(documents, sizes, values)
        return table


@memoised(1)
def term_features(counts: Counts) -> TermFeatures:
    return TermFeatures(counts.vocabulary, counts.term_index, counts.matrix)
