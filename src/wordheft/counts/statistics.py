"""What a formula needs to know of a corpus, apart from the counts, so that another corpus can supply it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from scipy import sparse

from wordheft.arrays import per_row, tallied
from wordheft.memo import memoised


class Statistics(Protocol):
    """Its arrays have a value for each term of the counts that it belongs to."""

    @property
    def n_docs(self) -> int: ...

    @property
    def avg_length(self) -> float: ...

    def df(self, threshold: int = 1) -> np.ndarray:
        """The number of documents that hold each term so many times or more; never below 1."""

    def max_df(self, threshold: int = 1) -> int: ...


def lengths_of(matrix: sparse.csr_matrix) -> np.ndarray:
    return per_row(np.add, matrix.data, matrix.indptr)


def term_totals(matrix: sparse.csr_matrix) -> np.ndarray:
    return np.bincount(matrix.indices, matrix.data, matrix.shape[1]).astype(np.int64)


def df_of(matrix: sparse.csr_matrix, threshold: int = 1) -> np.ndarray:
    return tallied(
        matrix.indices if threshold == 1 else matrix.indices[matrix.data >= threshold], matrix.shape[1]
    )


class Held(NamedTuple):
    """What rarity goes by: how often each document holds each term, in text that is left out too."""

    matrix: sparse.csr_matrix
    df: np.ndarray


@dataclass(frozen=True, eq=False)
class OwnStatistics:
    """Those of the very documents that are scored."""

    matrix: sparse.csr_matrix
    held: Held

    @property
    def n_docs(self) -> int:
        return self.matrix.shape[0]

    @cached_property
    def avg_length(self) -> float:
        return float(lengths_of(self.matrix).mean())

    @memoised(3)
    def df(self, threshold: int = 1) -> np.ndarray:
        return self.held.df if threshold == 1 else np.maximum(df_of(self.held.matrix, threshold), 1)

    @memoised(10)
    def max_df(self, threshold: int = 1) -> int:
        return int(self.df(threshold).max())


@dataclass(frozen=True, eq=False)
class Usage:
    """How often a reference uses each of the loaded terms, for setting the two side by side."""

    # Both are 0 for a term that it lacks.
    count: np.ndarray
    documents: np.ndarray
    # Before any word filter.
    n_words: int
    # The same two, summed over its other terms.
    count_elsewhere: float = 0
    documents_elsewhere: float = 0


@dataclass(frozen=True, eq=False)
class ReferenceStatistics:
    """Those that a reference supplies."""

    n_docs: int
    avg_length: float
    # Both take the df threshold. The first gives 0 for a term that no document holds so often.
    raw_df: Callable[[int], np.ndarray]
    raw_max_df: Callable[[int], int]

    @memoised(3)
    def df(self, threshold: int = 1) -> np.ndarray:
        return np.maximum(self.raw_df(threshold), 1).astype(np.int64)

    @memoised(10)
    def max_df(self, threshold: int = 1) -> int:
        return max(self.raw_max_df(threshold), 1)
