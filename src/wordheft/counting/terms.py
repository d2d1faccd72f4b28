"""The table of terms. Millions of phrases stay rows of numbers until their text is asked for."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.counting.arrays import TEXT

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

    def take(self, rows: np.ndarray) -> Terms:
        return Terms(self.units[rows], self.spelled[rows])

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


def write_out(strings: pa.Array, rows: np.ndarray) -> list[str]:
    """The text of rows of `Terms.units` or `Terms.spelled`."""
    first, *others = rows.T.astype(np.int32)
    parts = [strings.take(first)]
    for column in others:
        parts += [_SEPARATORS.take((column > 0).astype(np.int8)), strings.take(np.abs(column))]
    return pc.binary_join_element_wise(*parts, _SEPARATORS[0]).to_pylist()
