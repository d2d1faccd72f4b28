"""The quantities that need the text, worked out when first asked for, and kept."""

from threading import Lock

import numpy as np
from scipy import sparse

from wordheft.arrays import in_threads
from wordheft.counts.counts import Counts
from wordheft.counts.occurrences import Occurrences
from wordheft.counts.quantities import QUANTITIES
from wordheft.counts.terms import Terms
from wordheft.errors import WordheftError
from wordheft.memo import memoised
from wordheft.text.units.vocabulary import Vocabulary

_ARRAYS_KEPT = 120


class TermFeatures:
    """Each array is aligned with the matrix's cells, or with those of one row."""

    def __init__(self, vocabulary: Vocabulary, terms: Terms, matrix: sparse.csr_matrix) -> None:
        self._vocabulary, self._terms, self._matrix = vocabulary, terms, matrix
        self._of_corpus: dict[str, np.ndarray] = {}
        self._of_documents: dict[tuple[str, int], np.ndarray] = {}
        self._corpus_lock, self._documents_lock = Lock(), Lock()

    def quantity(self, name: str, document: int | None = None) -> np.ndarray:
        if name not in QUANTITIES or not QUANTITIES[name].is_from_text:
            names = ", ".join(row.name for row in QUANTITIES.values() if row.is_from_text)
            raise WordheftError(f"There is no quantity “{name}”; choose one of {names}.")
        if document is None:
            with self._corpus_lock:
                if name not in self._of_corpus:
                    self._of_corpus |= self._measure(name, self._vocabulary.stream.batches)
            return self._of_corpus[name]
        if name in self._of_corpus:
            return self._of_corpus[name][self._cells(range(document, document + 1))]
        with self._documents_lock:
            kept = self._of_documents
            if (name, document) not in kept:
                measured = self._measure(name, [range(document, document + 1)])
                kept.update({(each, document): values for each, values in measured.items()})
            kept[name, document] = values = kept.pop((name, document))
            while len(kept) > _ARRAYS_KEPT:
                del kept[next(iter(kept))]
            return values

    def _cells(self, documents: range) -> slice:
        return slice(self._matrix.indptr[documents.start], self._matrix.indptr[documents.stop])

    def _measure(self, name: str, jobs: list[range]) -> dict[str, np.ndarray]:
        """That quantity, and the others of its scope, which come at little further cost."""
        rows = [row for row in QUANTITIES.values() if row.scope == QUANTITIES[name].scope]

        def measure(documents: range) -> np.ndarray:
            columns = self._matrix.indices[self._cells(documents)]
            found = Occurrences(self._vocabulary, self._terms, documents, columns)
            return np.array([row.measure(found) for row in rows])

        table = np.concatenate(list(in_threads(measure, jobs)), axis=1, dtype=float)
        table.flags.writeable = False
        return {row.name: values for row, values in zip(rows, table, strict=True)}


@memoised(1)
def term_features(counts: Counts) -> TermFeatures:
    return TermFeatures(counts.vocabulary, counts.term_index, counts.matrix)
