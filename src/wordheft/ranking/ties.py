"""Words that share a score. Where they run past the end of a list, none of them has a rank of its own."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.memo import memoised
from wordheft.wording import plural

# A tie can hold thousands. This many are as many as the longest list has.
MOST_NAMED = 100


@dataclass(frozen=True, eq=False)
class Tie:
    """The terms that compete with one score for the last places of a list, which are too few for them."""

    counts: Counts
    terms: np.ndarray
    # The first of those places, and how many there are.
    rank: int
    n_places: int

    def __len__(self) -> int:
        return len(self.terms)

    @cached_property
    def words(self) -> list[str]:
        """The first few."""
        return _words_of(self.counts, tuple(self.terms[:MOST_NAMED].tolist()))


@memoised(256)
def _words_of(counts: Counts, terms: tuple[int, ...]) -> list[str]:
    """The same ties recur from step to step of a drag."""
    return term_names(counts).shown(list(terms))


def rank_phrase(rank: int, last: int) -> str:
    """“rank 4”, or “rank 13 with 54 other words”."""
    return f"rank {rank:,} with {plural(last - rank, 'other word')}" if last > rank else f"rank {rank:,}"


@dataclass(frozen=True, eq=False)
class Standing:
    """Where terms stand, against a list of `top` places. A rank of 0 is a term that is on no list.

    A tie that fits on the list keeps its order. The terms of any other share its places, `rank` to `last`.
    """

    rank: np.ndarray
    last: np.ndarray
    top: int

    def __getitem__(self, places: np.ndarray | int) -> Standing:
        return Standing(self.rank[places], self.last[places], self.top)

    @property
    def is_top(self) -> np.ndarray:
        return (self.rank > 0) & (self.last <= self.top)

    def labels(self) -> list[str]:
        """Such as “4”, “13=” for a shared rank, and “–” for none."""
        pairs = zip(self.rank.tolist(), self.last.tolist(), strict=True)
        return [f"{rank or '–'}{'=' * (last > rank)}" for rank, last in pairs]

    def phrase(self) -> str:
        """Of one term."""
        return rank_phrase(int(self.rank), int(self.last))

    def compared_with(self, baseline: Standing) -> np.ndarray:
        """The ranks to count shifts from. A term has not moved if it has a place that it had or shared."""
        has_stayed = (self.rank <= baseline.last) & (baseline.rank <= self.last)
        return np.where(has_stayed, self.rank, baseline.rank)
