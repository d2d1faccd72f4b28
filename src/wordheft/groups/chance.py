"""Which differences between two sides are beyond chance, by shuffling the sides among the documents.

A word is beyond chance if at most one shuffle in twenty gives *any* word as much evidence, which allows for
the number of words tried (Westfall and Young 1993). That holds for whatever is taken as evidence. The
choice below only decides how many real differences are found.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np
from scipy import sparse

from wordheft.arrays import batches
from wordheft.counts.statistics import df_of
from wordheft.groups.compared import ComparedDocuments
from wordheft.memo import memoised
from wordheft.memory import check_room, load_less
from wordheft.progress import report_progress

ONE_IN = 20
# In fewer documents a word has no spread to judge by.
_FEWEST_DOCUMENTS = 3
# One short of a multiple of `ONE_IN`, since the real division counts as one more.
_MOST_SHUFFLES, _FEWEST_SHUFFLES = 999, 99
# Cells times shuffles. A large corpus gets fewer shuffles, which keeps the rate of false finds.
_MOST_WORK = 200_000_000
_MOST_NUMBERS_AT_ONCE = 4_000_000
# Below this share of the documents, picking a side's rows beats a pass over all of them.
_SMALL_SIDE = 0.04
# Single precision must not part the real division from a shuffle that repeats it.
_MARGIN = 1.001
_SEED = 0
_BYTES_A_CELL = 16
_STEP = "Testing what chance could explain"


@dataclass(frozen=True, eq=False)
class _Uses:
    """The compared documents' uses of the terms that are tried. Nothing here knows of the sides."""

    terms: np.ndarray
    matrix: sparse.csr_matrix
    lengths: np.ndarray
    totals: np.ndarray
    # How many times further a term's uses scatter among the documents than independent draws would.
    scatter: np.ndarray

    @property
    def n_shuffles(self) -> int:
        affordable = _MOST_WORK // max(self.matrix.nnz, 1) // ONE_IN * ONE_IN - 1
        return min(max(affordable, _FEWEST_SHUFFLES), _MOST_SHUFFLES)

    def evidence(self, sides: np.ndarray) -> np.ndarray:
        """For each term and each row of documents: the signed log-likelihood over the term's scatter."""
        (n_sides, size), n_documents = sides.shape, len(self.lengths)
        cells = np.ones(sides.size, np.float32), sides.ravel(), np.arange(n_sides + 1) * size
        chosen = sparse.csr_matrix(cells, (n_sides, n_documents))
        if size < _SMALL_SIDE * n_documents:
            own = (chosen @ self.matrix).toarray().T
        else:
            own = self.matrix.T @ chosen.T.toarray(order="C")
        share = (chosen @ self.lengths / self.lengths.sum()).astype(np.float32)
        totals = self.totals[:, None]
        expected = totals * share
        likelihood = _times_log(own, expected) + _times_log(totals - own, totals - expected)
        return np.copysign(likelihood, own - expected) / self.scatter[:, None]

    @memoised(500)
    def limit(self, size: int) -> float:
        """The evidence that chance can give a side of so many documents."""
        random, n_documents = np.random.default_rng(_SEED), len(self.lengths)
        at_once = max(_MOST_NUMBERS_AT_ONCE // max(self.matrix.shape), 1)
        strongest = []
        for start in range(0, self.n_shuffles, at_once):
            report_progress(start / self.n_shuffles, _STEP)
            shuffles = range(start, min(start + at_once, self.n_shuffles))
            sides = np.array(
                [random.choice(n_documents, size, replace=False, shuffle=False) for _ in shuffles]
            )
            strongest += np.abs(self.evidence(sides)).max(axis=0, initial=0).tolist()
        return sorted(strongest)[-((self.n_shuffles + 1) // ONE_IN)] * _MARGIN + (_MARGIN - 1)


def _times_log(found: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """found × ln(found / expected), which is 0 where nothing is found."""
    tiny = np.float32(1e-6)
    ratio = np.maximum(found, tiny) / np.maximum(expected, tiny)
    return found * np.log(ratio, out=ratio)


@memoised(1)
def _uses(compared: ComparedDocuments) -> _Uses:
    counts, members = compared.counts, compared.members
    check_room(_BYTES_A_CELL * counts.matrix.nnz, "Comparing these groups", load_less)
    matrix = counts.matrix if members.all() else counts.matrix[members]
    terms = np.flatnonzero(df_of(matrix) >= _FEWEST_DOCUMENTS)
    matrix, weights = matrix[:, terms], compared.weights[members]
    lengths = weights * compared.lengths[members]

    def blocks() -> Iterator[tuple[slice, np.ndarray, np.ndarray, np.ndarray]]:
        """Some cells, with their terms, their weighted counts and the lengths of their documents."""
        for rows in batches(matrix.indptr, _MOST_NUMBERS_AT_ONCE // 10):
            report_progress(rows.start / len(lengths), _STEP)
            bounds, own = matrix.indptr[rows.start : rows.stop + 1], slice(rows.start, rows.stop)
            cells, sizes = slice(bounds[0], bounds[-1]), np.diff(bounds)
            found = matrix.data[cells] * np.repeat(weights[own], sizes)
            yield cells, matrix.indices[cells].astype(np.intp), found, np.repeat(lengths[own], sizes)

    all_found, all_lengths, totals, squared, by_length = np.zeros((5, len(terms)))
    for _, columns, found, length in blocks():
        np.add.at(all_found, columns, found)
        np.add.at(all_lengths, columns, length)
    usual_rates, all_uses = all_found / all_lengths, np.empty(matrix.nnz, np.float32)
    for cells, columns, found, length in blocks():
        # Past what its other users would give it, a word gains only by the logarithm, so no outburst decides.
        usual = length * usual_rates.take(columns)
        all_uses[cells] = uses = usual * np.log1p(found / usual)
        for sums, values in ((totals, uses), (squared, uses * uses), (by_length, uses * length)):
            np.add.at(sums, columns, values)

    rates = totals / max(lengths.sum(), 1)
    squares = squared - 2 * rates * by_length + rates**2 * (lengths @ lengths)
    # A word that every document uses at one rate has no scatter, and rounding must not pass for evidence.
    scatter = np.sqrt(np.maximum(squares / totals, 0.01))
    damped = sparse.csr_matrix((all_uses, matrix.indices, matrix.indptr), matrix.shape)
    return _Uses(terms, damped, lengths, totals.astype(np.float32), scatter.astype(np.float32))


def are_too_few(n_own: int, n_other: int) -> bool:
    """Whether there are so few ways to deal out the documents that no word can be beyond chance."""
    smaller, n_documents = min(n_own, n_other, ONE_IN), n_own + n_other
    return comb(n_documents, smaller) < ONE_IN * (2 if n_own == n_other else 1)


def leanings(compared: ComparedDocuments, own: np.ndarray) -> np.ndarray:
    """For each term: 1 if it leans beyond chance to `own`, -1 if to the other documents, or else 0."""
    is_own = own[compared.members]
    # Always the smaller side, so that swapping the sides changes only the sign.
    n_own, n_other = int(is_own.sum()), int((~is_own).sum())
    found = np.zeros(compared.counts.n_terms, np.int8)
    if are_too_few(n_own, n_other) or not len((uses := _uses(compared)).terms):
        return found
    sign = 1 if n_own < n_other or (n_own == n_other and is_own[0]) else -1
    side = np.flatnonzero(is_own == (sign > 0))
    evidence = uses.evidence(side[None, :])[:, 0]
    found[uses.terms] = sign * np.sign(evidence) * (np.abs(evidence) > uses.limit(len(side)))
    return found
