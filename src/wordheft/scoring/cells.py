"""The numbers that a formula asks for, for some or all cells of the count matrix."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.features import term_features
from wordheft.counts.quantities import QUANTITIES, Scope
from wordheft.memo import memoised


@memoised(1)
def document_quantities(counts: Counts) -> dict[str, np.ndarray]:
    rows = [row for row in QUANTITIES.values() if row.scope == Scope.DOCUMENT]
    return {row.name: row.measure(counts.matrix) for row in rows}


@memoised(8)
def _places_of_terms(counts: Counts, terms: tuple[int, ...]) -> np.ndarray:
    wanted = np.zeros(counts.n_terms, dtype=bool)
    wanted[list(terms)] = True
    return np.flatnonzero(wanted[counts.matrix.indices])


@dataclass(frozen=True, eq=False)
class Cells:
    """Non-zero cells of the count matrix: one document's, every one, or a choice of them."""

    counts: Counts
    # Places in the matrix's data.
    where: slice | np.ndarray
    document: int | None = None

    @classmethod
    def everywhere(cls, counts: Counts) -> Cells:
        return cls(counts, slice(None))

    @classmethod
    def of_document(cls, counts: Counts, document: int) -> Cells:
        start, end = counts.matrix.indptr[document : document + 2]
        return cls(counts, slice(int(start), int(end)), document)

    @classmethod
    def of_documents(cls, counts: Counts, documents: np.ndarray) -> Cells:
        bounds = counts.matrix.indptr
        return cls(
            counts, np.concatenate([np.arange(bounds[at], bounds[at + 1]) for at in np.sort(documents)])
        )

    @classmethod
    def of_terms(cls, counts: Counts, terms: np.ndarray) -> Cells:
        return cls(counts, _places_of_terms(counts, tuple(terms.tolist())))

    @cached_property
    def count(self) -> np.ndarray:
        return self.counts.matrix.data[self.where]

    @cached_property
    def terms(self) -> np.ndarray:
        return self.counts.matrix.indices[self.where]

    @cached_property
    def documents(self) -> np.ndarray:
        bounds = self.counts.matrix.indptr
        if self.document is not None:
            return np.full(len(self), self.document)
        if isinstance(self.where, slice):
            return np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        return np.searchsorted(bounds, self.where, side="right") - 1

    def __len__(self) -> int:
        return len(self.count)

    def bounds(self) -> np.ndarray:
        """Where each document's cells start and end, for cells that are in the matrix's order."""
        if self.document is not None:
            return np.array([0, len(self)])
        indptr = self.counts.matrix.indptr
        return indptr if isinstance(self.where, slice) else np.searchsorted(self.where, indptr)

    def chosen(self, places: np.ndarray) -> Cells:
        where = places + (self.where.start or 0) if isinstance(self.where, slice) else self.where[places]
        return Cells(self.counts, where, self.document)

    def spread(self, per_document: np.ndarray) -> Any:
        """A value for each document becomes a value for each cell."""
        if self.document is not None:
            return per_document[self.document]
        if isinstance(self.where, slice):
            return np.repeat(per_document, np.diff(self.counts.matrix.indptr))
        return per_document[self.documents]

    def quantity(self, name: str, df_threshold: int) -> Any:
        counts, row = self.counts, QUANTITIES[name]
        match row.scope:
            case Scope.CELL:
                return row.measure(counts.matrix)[self.where]
            case Scope.DOCUMENT:
                return self.spread(document_quantities(counts)[name])
            case Scope.TERM:
                return row.measure(counts.statistics, df_threshold)[self.terms]
            case Scope.CORPUS:
                return row.measure(counts.statistics, df_threshold)
        if self.document is None:
            return term_features(counts).quantity(name)[self.where]
        in_document = term_features(counts).quantity(name, self.document)
        if isinstance(self.where, slice):
            return in_document
        return in_document[self.where - counts.matrix.indptr[self.document]]
