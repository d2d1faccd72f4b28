"""The numbers that a formula asks for, for some or all cells of the count matrix."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wordheft.counting import Counts
from wordheft.memo import remembered
from wordheft.weighting.variants import POSITIONAL


def per_row(reduce: np.ufunc, values: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Reduce each row of a compressed matrix; an empty row gives 0."""
    result = np.zeros(len(bounds) - 1)
    filled = np.diff(bounds) > 0
    result[filled] = reduce.reduceat(values, bounds[:-1][filled])
    return result


@remembered(1)
def document_quantities(counts: Counts) -> dict[str, np.ndarray]:
    data, bounds = counts.matrix.data, counts.matrix.indptr
    length = per_row(np.add, data, bounds)
    return {
        "length": length,
        "max_count": per_row(np.maximum, data, bounds),
        "mean_count": length / np.maximum(np.diff(bounds), 1),
    }


@remembered(3)
def document_frequency(counts: Counts, threshold: int) -> np.ndarray:
    if threshold == 1:
        return counts.df
    matrix = counts.matrix
    return np.maximum(np.bincount(matrix.indices[matrix.data >= threshold], minlength=counts.n_terms), 1)


@remembered(10)
def corpus_quantities(counts: Counts, threshold: int) -> dict[str, float]:
    return {
        "n_docs": len(counts.documents),
        "avg_length": float(document_quantities(counts)["length"].mean()),
        "max_df": int(document_frequency(counts, threshold).max()),
    }


@remembered(8)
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
        counts = self.counts
        if name == "count":
            return self.count
        if name == "df":
            return document_frequency(counts, df_threshold)[self.terms]
        if name in POSITIONAL:
            if self.document is None:
                return counts.quantity(name)[self.where]
            in_document = counts.quantity(name, self.document)
            if isinstance(self.where, slice):
                return in_document
            return in_document[self.where - counts.matrix.indptr[self.document]]
        per_document = document_quantities(counts)
        if name in per_document:
            return self.spread(per_document[name])
        return corpus_quantities(counts, df_threshold)[name]
