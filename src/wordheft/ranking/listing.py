"""What is left off the lists, and the best of what remains."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.ranking.order import contenders, in_order, places_within, tie_margin
from wordheft.ranking.repeats import phrase_bonuses, repeats, second_entries, with_bonuses
from wordheft.ranking.ties import Standing, Tie


@dataclass(frozen=True)
class ListOptions:
    """What is left off the lists. It changes no score."""

    hidden: tuple[str, ...] = ()
    drop_repeats: bool = False
    # Of a phrase and its parts, list only one. It leaves nothing for `drop_repeats` to do.
    one_entry: bool = False
    hide_names: bool = False
    # Names that are listed all the same.
    kept_names: tuple[str, ...] = ()

    @property
    def hides_words(self) -> bool:
        return bool(self.hidden) or self.hide_names

    @property
    def thins_phrases(self) -> bool:
        return self.drop_repeats or self.one_entry


@dataclass(frozen=True, eq=False)
class Best:
    """The places, among the candidates, of each list's best `top` in order."""

    places: np.ndarray
    rank: np.ndarray
    # The first and the last rank of those that have its score, which may lie past the end of the list.
    first: np.ndarray
    last: np.ndarray
    # Whether that tie runs past the end of its list.
    is_folded: np.ndarray
    # The places of all that are in a tie which runs past the end of its list, in order.
    folded: np.ndarray

    def tie(self, counts: Counts, terms: np.ndarray) -> Tie | None:
        """Of a single list, whose candidates are these terms."""
        if not len(self.folded):
            return None
        rank = int(self.first[-1])
        return Tie(counts, terms[self.folded], rank, len(self.rank) - rank + 1)

    def standing(self, where: np.ndarray, size: int, top: int) -> Standing:
        """Of a single list that has no end. `where` puts each listed term among `size` terms."""
        standing = Standing(np.zeros(size, np.int32), np.zeros(size, np.int32), top)
        fits = self.last <= top
        standing.rank[where] = np.where(fits, self.rank, self.first)
        standing.last[where] = np.where(fits, self.rank, self.last)
        return standing


@dataclass(frozen=True, eq=False)
class Candidates:
    """Terms with their scores and counts, in a run for each list. One that scores -inf is never listed."""

    counts: Counts
    terms: np.ndarray
    scores: np.ndarray
    count: np.ndarray
    bounds: np.ndarray

    def ranked(self, top: int | None, listing: ListOptions) -> Best:
        top = min(top or len(self.scores), len(self.scores)) or 1
        return self.cut(*self.in_order(top, listing), top)

    def in_order(self, top: int, listing: ListOptions) -> tuple[np.ndarray, np.ndarray]:
        """Places, and their groups of equal scores. Each list is right as far as its `top` and their ties."""
        top = min(top, len(self.scores)) or 1
        if listing.one_entry:
            return self._one_entry_each(top)
        if listing.drop_repeats and self.counts.options.phrases > 1:
            return self._without_repeats(top)
        return self._in_order(self.scores, contenders(self.scores, self.bounds, top))

    def cut(self, places: np.ndarray, groups: np.ndarray, top: int | np.ndarray) -> Best:
        """`top` is the length of every list, or for each place that of its own list."""
        rank = places_within(self._lists(places))
        first = rank - places_within(groups) + 1
        last, fits = first + np.bincount(groups)[groups] - 1, rank <= top
        is_folded = (first <= top) & (last > top)
        return Best(places[fits], rank[fits], first[fits], last[fits], is_folded[fits], places[is_folded])

    @cached_property
    def _list_numbers(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.bounds) - 1, dtype=np.int32), np.diff(self.bounds))

    def _lists(self, places: np.ndarray) -> np.ndarray:
        return self._list_numbers.take(places)

    def _per_list(self, places: np.ndarray) -> np.ndarray:
        return np.bincount(self._lists(places), minlength=len(self.bounds) - 1)

    def _in_order(self, values: np.ndarray, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        order, groups = in_order(values[places], self.count[places], self._lists(places))
        return places[order], groups

    def _without_repeats(self, top: int) -> tuple[np.ndarray, np.ndarray]:
        depth = 3 * top
        while True:
            places, groups = self._in_order(self.scores, contenders(self.scores, self.bounds, depth))
            kept = ~repeats(self.counts, self.terms[places], self._lists(places))
            if self._is_deep_enough(depth, places, places[kept], top):
                return places[kept], groups[kept]
            depth *= 4

    def _one_entry_each(self, top: int) -> tuple[np.ndarray, np.ndarray]:
        strengths, depth = with_bonuses(self.scores, phrase_bonuses(self.counts, self.terms)), 6 * top
        while True:
            places, _ = self._in_order(strengths, contenders(strengths, self.bounds, depth))
            lists = self._lists(places)
            kept = places[~second_entries(self.counts, self.terms[places], lists, strengths[places])]
            # A term that was not looked at scores no more than the weakest that was, with its bonus.
            weakest = strengths[places[np.cumsum(self._per_list(places))[self._lists(kept)] - 1]]
            sure = kept[self.scores[kept] - tie_margin(self.scores[kept]) > weakest]
            if self._is_deep_enough(depth, places, sure, top):
                return self._in_order(self.scores, np.sort(kept))
            depth *= 4

    def _is_deep_enough(self, depth: int, seen: np.ndarray, kept: np.ndarray, top: int) -> bool:
        """A list that lost too many of its terms may have more further down."""
        n_seen = self._per_list(seen)
        may_go_on = (n_seen >= depth) & (n_seen < np.diff(self.bounds))
        return not (may_go_on & (self._per_list(kept) < top)).any()
