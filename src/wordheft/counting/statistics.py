"""What a formula needs to know of a corpus, apart from the counts, so that another corpus can supply it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy import sparse

from wordheft.counting.arrays import per_row, tallied
from wordheft.memo import remembered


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


def totals_of(matrix: sparse.csr_matrix) -> np.ndarray:
    return np.bincount(matrix.indices, matrix.data, matrix.shape[1]).astype(np.int64)


def df_of(matrix: sparse.csr_matrix, threshold: int = 1) -> np.ndarray:
    return tallied(
        matrix.indices if threshold == 1 else matrix.indices[matrix.data >= threshold], matrix.shape[1]
    )


@dataclass(frozen=True, eq=False)
class OwnStatistics:
    """Those of the very documents that are scored."""

    matrix: sparse.csr_matrix
    holders: np.ndarray

    @property
    def n_docs(self) -> int:
        return self.matrix.shape[0]

    @cached_property
    def avg_length(self) -> float:
        return float(lengths_of(self.matrix).mean())

    @remembered(3)
    def df(self, threshold: int = 1) -> np.ndarray:
        return self.holders if threshold == 1 else np.maximum(df_of(self.matrix, threshold), 1)

    @remembered(10)
    def max_df(self, threshold: int = 1) -> int:
        return int(self.df(threshold).max())
