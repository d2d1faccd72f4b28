"""The line, in the plane of df and count, along which a formula gives one score."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

# As a share of each logarithmic axis, the room on either side of the words.
_MARGIN = 0.04
_COLUMNS, _FINER, _ROWS = 60, 16, 60


def _ends(highest: int) -> tuple[float, float]:
    highest = max(highest, 2)
    return highest**-_MARGIN, highest ** (1 + _MARGIN)


@dataclass(frozen=True, eq=False)
class Plane:
    """Each pair of df and count that a document's words have, once."""

    df: np.ndarray
    count: np.ndarray
    n_docs: int

    @cached_property
    def df_ends(self) -> tuple[float, float]:
        return _ends(self.n_docs)

    @cached_property
    def count_ends(self) -> tuple[float, float]:
        return _ends(int(self.count.max()))

    @cached_property
    def fine_columns(self) -> np.ndarray:
        return np.geomspace(*self.df_ends, _COLUMNS * _FINER + 1)

    @cached_property
    def rows(self) -> np.ndarray:
        return np.union1d(np.geomspace(*self.count_ends, _ROWS), self.count)


class ListLine(NamedTuple):
    """For each df, the count to exceed. It runs along the plane's edge where any count or none will do."""

    df: np.ndarray
    needed: np.ndarray


# Takes df and count.
Score = Callable[[np.ndarray, np.ndarray], np.ndarray]


def list_line(plane: Plane, score: Score, threshold: float) -> ListLine | None:
    """A line that has the words over the threshold above it and all others below, if there is one."""
    is_over = score(plane.df, plane.count) > threshold
    # The line has a point where it meets the top or the bottom, or it would bend there.
    edges = score(np.minimum(plane.fine_columns, plane.n_docs), plane.rows[[0, -1], None]) > threshold
    meets = np.flatnonzero(np.diff(edges).any(axis=0))
    columns = np.union1d(plane.fine_columns[::_FINER], plane.fine_columns[np.append(meets, meets + 1)])
    while (heights := _log_counts_to_exceed(plane, score, threshold, columns)) is not None:
        is_above = np.log(plane.count) > np.interp(np.log(plane.df), np.log(columns), heights)
        if (is_above == is_over).all():
            return ListLine(columns, np.exp(heights))
        # Between two columns the line is straight, and may cut a word off. That word gets a column.
        if len(finer := np.union1d(columns, plane.df[is_above != is_over])) == len(columns):
            break
        columns = finer
    return None


def _log_counts_to_exceed(
    plane: Plane, score: Score, threshold: float, columns: np.ndarray
) -> np.ndarray | None:
    """None if a word can fall under the threshold by occurring more often."""
    rows, each = plane.rows, np.arange(len(columns))
    # Halved, since the difference of two scores may be too large for a float.
    excess = score(np.minimum(columns, plane.n_docs)[:, None], rows) / 2 - threshold / 2
    is_over = excess > 0
    # The margins hold no words, and a formula may do anything there.
    is_real = (rows >= 1) & (rows <= plane.count.max())
    if (np.diff(is_over[columns >= 1][:, is_real].view(np.int8)) < 0).any():
        return None
    is_over[:, rows > plane.count.max()] |= is_over[:, is_real][:, -1:]
    n_under = len(rows) - np.logical_and.accumulate(is_over[:, ::-1], axis=1).sum(axis=1)
    under, over = np.maximum(n_under - 1, 0), np.minimum(n_under, len(rows) - 1)
    gap = excess[each, over] - excess[each, under]
    share = np.divide(-excess[each, under], gap, out=np.zeros(len(gap)), where=gap > 0)
    return np.log(rows[under]) + share * np.log(rows[over] / rows[under])
