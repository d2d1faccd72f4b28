"""The table of terms. Millions of phrases stay rows of numbers until their text is asked for."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import TEXT, best_and_first, changes, offsets_of

# Big-endian, so that a row read as bytes sorts as its numbers do, and so as the term's text does.
UNIT = np.dtype(">i4")
_SEPARATORS = pa.array(["", " "], TEXT)


@dataclass(frozen=True, eq=False)
class Terms:
    """One row for each term, in order and padded with 0."""

    units: np.ndarray
    spelled: np.ndarray  # the words of its commonest spelling, negative where no space comes before one

    def __len__(self) -> int:
        return len(self.units)

    @property
    def is_phrase(self) -> np.ndarray:
        return np.asarray(self.units[:, 1:].any(axis=1))

    def take(self, rows: np.ndarray) -> Terms:
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        return Terms(self.units.take(rows, axis=0), self.spelled.take(rows, axis=0))

    def units_of(self, rows: np.ndarray) -> np.ndarray:
        """In the machine's own byte order, in which NumPy works far more quickly."""
        return self.units.take(rows, axis=0).astype(np.int32)

    def rows_of(self, units: np.ndarray) -> np.ndarray:
        """The row for each run of units, or -1 if it is no term."""
        if not len(self):
            return np.full(len(units), -1)
        padded = np.zeros((len(units), self.units.shape[1]), UNIT)
        padded[:, : units.shape[1]] = units
        key = f"S{padded.shape[1] * UNIT.itemsize}"
        keys, wanted = self.units.view(key).ravel(), padded.view(key).ravel()
        rows = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        return np.where(keys[rows] == wanted, rows, -1)

    def row_of(self, units: list[int]) -> int | None:
        if not 0 < len(units) <= self.units.shape[1] or not all(units):
            return None
        row = int(self.rows_of(np.array([units]))[0])
        return row if row >= 0 else None


class SpellingVariants(NamedTuple):
    """The spellings of those terms that have several, from which a selection takes its own commonest."""

    # For each spelling, with those of one term side by side.
    terms: np.ndarray
    spelled: np.ndarray
    n_lower: np.ndarray
    n_uses: np.ndarray
    # In the corpus: a rising run for each spelling.
    positions: np.ndarray

    def winners(self, is_chosen: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The terms, and how each is most often written at the chosen positions.

        More words in lower case win a tie, and then the spelling that is met first.
        """
        edges, positions = offsets_of(self.n_uses), self.positions
        if is_chosen is not None:
            chosen = np.flatnonzero(is_chosen[positions])
            edges, positions = np.searchsorted(chosen, edges), np.append(positions.take(chosen), np.uint32(0))
        votes, firsts = np.diff(edges), positions.take(edges[:-1])
        is_new = changes(self.terms)
        merit = votes * (self.spelled.shape[1] + 1) + self.n_lower
        best = best_and_first(np.cumsum(is_new) - 1, merit, firsts.astype(np.int64), int(is_new.sum()))
        return self.terms[best], self.spelled[best]


def write_out(strings: pa.Array, rows: np.ndarray) -> list[str]:
    return join_words(strings, rows).to_pylist()


def join_words(strings: pa.Array, rows: np.ndarray) -> pa.Array:
    """The text of rows of `Terms.units` or `Terms.spelled`."""
    first, *others = rows.T.astype(np.int32)
    parts = [strings.take(first)]
    for column in others:
        parts += [_SEPARATORS.take((column > 0).astype(np.int8)), strings.take(np.abs(column))]
    return pc.binary_join_element_wise(*parts, _SEPARATORS[0])
