"""Themes in the bins of a number or a date, as shares or rates, and what rose and fell around a cut."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

import numpy as np
import pandas as pd

from wordheft.corpus.labels.bins import Bins, start_in
from wordheft.corpus.labels.label import Label
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.theme import Theme
from wordheft.errors import WordheftError
from wordheft.groups.bin_totals import BinTotals
from wordheft.groups.comparison import groups_of
from wordheft.groups.contrast import Contrast, Side
from wordheft.groups.grouping_labels import grouping_label, is_time, spoken_name
from wordheft.groups.hit_scope import HitScope
from wordheft.groups.theme_shares import documents_with, hits_in_each_document, wilson_interval
from wordheft.groups.totals import RATE_WORDS, Totals, totals_of, whole_totals
from wordheft.memo import memoised
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.keyness import Measure
from wordheft.wording import listed, quoted

MOST_SPLIT_GROUPS = 6
MOST_BINS = 400
# Of the median document.
_MOST_WORDS_FOR_SHARES = 500


@dataclass(frozen=True)
class Timeline:
    """`cut` names the first bin that counts as after."""

    label: str
    bin: str | None = None
    split: str | None = None
    cut: str | None = None
    # Of themes. Without a choice, it follows the length of the documents.
    shown_as: Literal["share", "rate"] | None = None

    def shows_shares(self, counts: Counts) -> bool:
        """Nearly every long text has every theme, so there only a rate tells anything."""
        if self.shown_as:
            return self.shown_as == "share"
        return bool(np.median(counts.n_words) <= _MOST_WORDS_FOR_SHARES)


@dataclass(frozen=True, eq=False)
class Trend:
    """One theme, in one group or in all documents: its documents among all, or its hits among all words."""

    name: str
    group: str | None
    is_share: bool
    # Those with something to count among.
    bins: np.ndarray
    count: np.ndarray
    of: np.ndarray

    @property
    def values(self) -> np.ndarray:
        return self.count * (1 if self.is_share else RATE_WORDS) / self.of

    @property
    def interval(self) -> tuple[np.ndarray, np.ndarray]:
        return wilson_interval(self.count, self.of)


@dataclass(frozen=True, eq=False)
class TimeAxis:
    counts: Counts
    label: Label
    bins: Bins

    @cached_property
    def middles(self) -> np.ndarray:
        firsts, lasts = self.bins.reach
        return firsts + (lasts - firsts) / 2

    @cached_property
    def period(self) -> str:
        return bins_in_words(self.label.name, self.bins.bin, is_time(self.label))

    @cached_property
    def _is_dated(self) -> np.ndarray:
        return self.bins.codes >= 0

    @cached_property
    def undated(self) -> str:
        """“3 documents with no year”, if there are any."""
        return "" if self._is_dated.all() else self.label.unplaced(np.flatnonzero(~self._is_dated))

    @cached_property
    def middle_cut(self) -> int:
        """The cut that comes nearest to halving the documents."""
        before = np.cumsum(self.bins.sizes)
        return int(np.abs(before[:-1] - before[-1] / 2).argmin()) + 1

    def cut_named(self, name: str | None) -> int:
        """The middle cut stands in for one that another filter or other bins have done away with."""
        return self.bins.values.index(name) if name in self.bins.values[1:] else self.middle_cut

    @cached_property
    def _dated(self) -> Totals:
        return (
            totals_of(self.counts, np.flatnonzero(self._is_dated))
            if self.undated
            else whole_totals(self.counts)
        )

    @cached_property
    def _bin_totals(self) -> BinTotals:
        return BinTotals(self.counts, self.bins.codes)

    @memoised(3)
    def at_rest(self, cut: int, listing: ListOptions) -> Contrast:
        """The documents from this bin on, against those before it. It is quick to weigh in another way."""

        def added_up(bins: range) -> Totals:
            codes = self.bins.codes
            return totals_of(self.counts, np.flatnonzero((codes >= bins.start) & (codes < bins.stop)))

        return self._around(cut, listing, added_up)

    def in_passing(self, cut: int, listing: ListOptions) -> Contrast:
        """The same for a drag of the cut. It is quick to make for another cut."""
        return self._around(cut, listing, self._bin_totals.of)

    def _around(self, cut: int, listing: ListOptions, added_up: Callable[[range], Totals]) -> Contrast:
        # Only the smaller side is added up, and the other is the rest.
        if self.bins.sizes[:cut].sum() <= self.bins.sizes[cut:].sum():
            before = added_up(range(cut))
            after = self._dated.without(before)
        else:
            after = added_up(range(cut, len(self.bins.values)))
            before = self._dated.without(after)
        start = spoken_name(self.label, self.start_of(cut))
        scope = partial(HitScope, self.label.name, self.bins.bin, self.bins.values[cut])
        later = Side(f"{start} and later", after, scope=scope("from"))
        return Contrast(self.counts, later, Side(f"before {start}", before, scope=scope("before")), listing)

    def start_of(self, place: int) -> str:
        name = self.bins.values[place]
        return name if self.bins.bin is None else start_in(name)

    def trend(
        self,
        name: str,
        words: tuple[str, ...],
        is_share: bool,
        group: str | None = None,
        members: np.ndarray | bool = True,
    ) -> Trend:
        rows = np.flatnonzero(self._is_dated & members)
        codes, n_bins = self.bins.codes[rows], len(self.bins.values)
        in_each = (documents_with if is_share else hits_in_each_document)(self.counts, words)
        count = np.bincount(codes, in_each[rows], n_bins).astype(np.int64)
        of = np.bincount(codes, None if is_share else self.counts.n_words[rows], n_bins).astype(np.int64)
        filled = np.flatnonzero(of)
        return Trend(name, group, is_share, filled, count[filled], of[filled])

    def greatest_movers(self, listing: ListOptions, measure: Measure, top: int) -> dict[str, bool]:
        """Each with whether it is beyond chance. Those of the middle, which stay as the cut moves."""
        around = self.at_rest(self.middle_cut, listing)
        rankings = (side.ranking(measure, top) for side in (around, around.swapped))
        return {
            word: bool(ranking.contrast.n_beyond_chance(ranking.terms[[place]]))
            for ranking in rankings
            for place, word in enumerate(ranking.words)
        }


@dataclass(frozen=True, eq=False)
class Trends:
    """What a time chart draws: the themes or, while there are none, the greatest risers and fallers."""

    axis: TimeAxis
    # The words of each line, by its name.
    words: dict[str, tuple[str, ...]]
    are_themes: bool = True
    are_shares: bool = False
    split: str | None = None
    # The risers and fallers that are not beyond chance.
    doubtful: tuple[str, ...] = ()

    @cached_property
    def _members(self) -> dict[str | None, np.ndarray | bool]:
        """Split by a label, only its largest groups get a line."""
        if not self.split:
            return {None: True}
        groups = groups_of(self.axis.counts, self.split, None)
        largest = np.sort(np.argsort(-groups.sizes, kind="stable")[:MOST_SPLIT_GROUPS])
        return {groups.values[code]: groups.codes == code for code in largest}

    @cached_property
    def lines(self) -> list[Trend]:
        found = (
            self.axis.trend(name, words, self.are_shares, *group)
            for name, words in self.words.items()
            for group in self._members.items()
        )
        return [trend for trend in found if len(trend.bins)]

    def key(self, line: Trend, bin: int) -> str:
        """Of a point. It outlasts a filter, and in a link it gives away no name."""
        return f"{zlib.crc32(ascii((line.name, line.group, self.axis.bins.values[bin])).encode()):x}"

    def point(self, key: object) -> tuple[Trend, int] | None:
        points = ((line, int(bin)) for line in self.lines for bin in line.bins)
        return next((point for point in points if self.key(*point) == key), None)

    def documents_at(self, line: Trend, bin: int) -> np.ndarray:
        """For each document, whether it counts towards this point."""
        members = self._members[line.group] & (self.axis.bins.codes == bin)
        return members & documents_with(self.axis.counts, self.words[line.name])

    @property
    def method(self) -> str:
        axis = self.axis
        each = f"by {axis.period}" + f" and by {self.split}" * bool(self.split)
        if self.are_shares:
            return (
                f"Points are the share of documents that hold any of a theme’s words, {each}. "
                "Bands are 95% intervals (Wilson)."
            )
        if self.are_themes:
            return f"Points are how often a theme’s words occur per 10,000 words of text, {each}."
        middle = spoken_name(axis.label, axis.start_of(axis.middle_cut))
        which = "" if len(self.doubtful) == len(self.words) else f"for {quoted(self.doubtful)} "
        doubt = f", though {which}that may be chance" * bool(self.doubtful)
        return (
            f"Points are how often a word occurs per 10,000 words of text, {each}. "
            f"These words rose or fell most around {middle}{doubt}."
        )

    @property
    def left_out(self) -> str:
        """Sentences on the documents that no line counts."""
        lacking, n_groups = [self.axis.undated], 0
        if self.split:
            groups = groups_of(self.axis.counts, self.split, None)
            blanks, n_groups = (
                np.flatnonzero((groups.codes < 0) & (self.axis.bins.codes >= 0)),
                len(groups.values),
            )
            lacking.append(groups.label.unplaced(blanks) if len(blanks) else "")
        said = [f"Left out: {listed(filter(None, lacking))}."] if any(lacking) else []
        if n_groups > MOST_SPLIT_GROUPS:
            said.append(f"Only the {MOST_SPLIT_GROUPS} largest of {n_groups:,} groups are drawn.")
        return " ".join(said)

    def table(self) -> pd.DataFrame:
        numbers = (
            ["documents", "of", "share", "low", "high"] if self.are_shares else ["count", "words", "rate"]
        )
        rows = [
            (line.name, line.group, self.axis.bins.names[bin], *figures)
            for line in self.lines
            for bin, *figures in zip(
                line.bins,
                line.count,
                line.of,
                line.values,
                *(line.interval if self.are_shares else ()),
                strict=True,
            )
        ]
        table = pd.DataFrame(
            rows, columns=["theme" if self.are_themes else "term", "group", "period", *numbers]
        )
        return table if self.split else table.drop(columns="group")


def trends_of(
    counts: Counts, timeline: Timeline, themes: tuple[Theme, ...], listing: ListOptions, baseline: Measure
) -> Trends:
    axis = time_axis(counts, timeline.label, timeline.bin)
    if themes:
        words = {theme.name: theme.words for theme in themes}
        return Trends(axis, words, True, timeline.shows_shares(counts), timeline.split)
    measure = Measure(long_documents=baseline.long_documents)
    # Split by a group, each word takes a plot of its own.
    movers = axis.greatest_movers(listing, measure, 1 if timeline.split else 2)
    doubtful = tuple(word for word, is_sure in movers.items() if not is_sure)
    return Trends(axis, {word: (word,) for word in movers}, False, False, timeline.split, doubtful)


def bins_in_words(label: str, bin: str | None, is_in_years: bool) -> str:
    """To follow “by”: “month”, “5-year period” or “price, in bins of 20”."""
    if bin is None:
        return label
    if bin.isalpha():
        return bin.removesuffix("s")
    if not is_in_years:
        return f"{label}, in bins of {bin}"
    return "year" if bin == "1" else f"{bin}-year period"


def _on_the_axis(bins: Bins) -> Bins:
    """Among numbers or dates, a value such as “unknown” is a group, but has no place in time."""
    starts, ends = np.asarray(bins.starts), np.asarray(bins.ends)
    kept = np.flatnonzero(~np.isnan(starts))
    places = np.full(len(starts) + 1, -1, np.int32)
    places[kept] = np.arange(len(kept))
    names = tuple(bins.values[place] for place in kept)
    return replace(bins, values=names, codes=places[bins.codes], starts=starts[kept], ends=ends[kept])


@memoised(2)
def time_axis(counts: Counts, label_name: str, bin: str | None) -> TimeAxis:
    label = grouping_label(counts.corpus, label_name)
    if label.kind == "text" and not label.question:
        raise WordheftError(f"“{label.name}” holds neither numbers nor dates; choose a label that does.")
    label.settled_points()
    bins = _on_the_axis(groups_of(counts, label_name, bin))
    if len(bins.values) < 2:
        raise WordheftError(
            f"These documents are all in one bin of “{label.name}”; choose narrower bins or another label."
        )
    if len(bins.values) > MOST_BINS:
        raise WordheftError(
            f"“{label.name}” makes {len(bins.values):,} bins, and at most {MOST_BINS} are drawn; "
            "choose wider bins."
        )
    return TimeAxis(counts, label, bins)
