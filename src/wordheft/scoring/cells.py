"""The numbers that a formula asks for, for some or all cells of the count matrix."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from wordheft.arrays import batches, in_threads, joined_ranges, runs
from wordheft.counts.counts import Counts
from wordheft.counts.features import term_features
from wordheft.counts.quantities import FROM_TEXT, QUANTITIES, Scope
from wordheft.memo import memoised
from wordheft.progress import Progress, silent

# Few enough for the arrays of a block to stay in the processor's cache.
BLOCK_CELLS = 100_000

Result = TypeVar("Result")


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
    """Non-zero cells of the count matrix: those of one document or a run of them, or a choice."""

    counts: Counts
    # Places in the matrix's data. A slice holds whole documents.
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
        bounds, rows = counts.matrix.indptr, np.sort(documents)
        return cls(counts, joined_ranges(bounds[rows], bounds[rows + 1] - bounds[rows]))

    @classmethod
    def of_terms(cls, counts: Counts, terms: np.ndarray) -> Cells:
        return cls(counts, _places_of_terms(counts, tuple(terms.tolist())))

    @classmethod
    def joined(cls, parts: Sequence[Cells]) -> Cells:
        """Choices from one matrix. They bring along what was measured, so the text is not read again."""
        whole = cls(parts[0].counts, np.concatenate([part.places for part in parts]))
        names = {name for part in parts for name in part.measured}
        for part in parts:
            part.measure(names)
        for name in names:
            whole.measured[name] = np.concatenate([part.measured[name] for part in parts])
        return whole

    @property
    def places(self) -> np.ndarray:
        where = self.where
        return np.arange(*where.indices(self.counts.matrix.nnz)) if isinstance(where, slice) else where

    @cached_property
    def count(self) -> np.ndarray:
        return self.counts.matrix.data[self.where]

    @cached_property
    def terms(self) -> np.ndarray:
        return self.counts.matrix.indices[self.where]

    @cached_property
    def documents(self) -> np.ndarray:
        if self.document is not None:
            return np.full(len(self), self.document)
        if isinstance(self.where, slice):
            return np.repeat(np.arange(self.rows.start, self.rows.stop), np.diff(self.bounds()))
        return np.searchsorted(self.counts.matrix.indptr, self.where, side="right") - 1

    @cached_property
    def rows(self) -> range:
        """Of a slice: its documents. A document without cells goes with the cells that follow it."""
        assert isinstance(self.where, slice)
        indptr = self.counts.matrix.indptr
        start, stop, _ = self.where.indices(indptr[-1])
        first, end = np.searchsorted(indptr, np.array([start, stop], indptr.dtype)).tolist()
        return range(first, len(indptr) - 1 if stop == indptr[-1] else end)

    def __len__(self) -> int:
        return len(self.count)

    def bounds(self) -> np.ndarray:
        """Where each document's cells start and end, for cells that are in the matrix's order."""
        if self.document is not None:
            return np.array([0, len(self)])
        if isinstance(self.where, slice):
            bounds = self.counts.matrix.indptr[self.rows.start : self.rows.stop + 1]
            return bounds - bounds[0]
        return np.append(runs(self.documents)[0], len(self))

    def chosen(self, places: np.ndarray) -> Cells:
        where = places + (self.where.start or 0) if isinstance(self.where, slice) else self.where[places]
        chosen = Cells(self.counts, where, self.document)
        chosen.measured.update({name: values[places] for name, values in self.measured.copy().items()})
        return chosen

    def spread(self, per_document: np.ndarray) -> Any:
        """A value for each document becomes a value for each cell."""
        if self.document is not None:
            return per_document[self.document]
        if isinstance(self.where, slice):
            return np.repeat(per_document[self.rows.start : self.rows.stop], np.diff(self.bounds()))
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
        self.measure([name])
        return self.measured[name]

    def measure(self, names: Iterable[str]) -> None:
        """Those of these quantities that need the text, which is read once for all of them."""
        wanted = [name for name in names if name in FROM_TEXT and name not in self.measured]
        if wanted:
            table = term_features(self.counts).of_cells(wanted, self.places, self.documents)
            table.flags.writeable = False
            self.measured.update(zip(wanted, table, strict=True))

    @cached_property
    def measured(self) -> dict[str, np.ndarray]:
        """The quantities from the text that are known so far."""
        return {}


def in_blocks(counts: Counts, work: Callable[[Cells], Result], progress: Progress = silent) -> list[Result]:
    """Goes through all documents in order, a few at a time, so that no array has a value for every cell."""
    indptr = counts.matrix.indptr
    ends = sorted({int(indptr[block.stop]) for block in batches(indptr, BLOCK_CELLS)} - {0}) or [0]
    first, *others = (slice(start, stop) for start, stop in pairwise([0, *ends]))
    # It goes alone, or each thread would work out for itself what all blocks share.
    results = [work(Cells(counts, first))]
    for result in in_threads(lambda where: work(Cells(counts, where)), others):
        results.append(result)
        progress(len(results) / (1 + len(others)), "Ranking every document")
    return results
