"""Words over time: rates in the bins of a number or a date, and what rose and fell around a cut."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from wordheft.corpus.labels.bins import Bins
from wordheft.corpus.labels.label import Label
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import in_each_document
from wordheft.errors import WordheftError
from wordheft.groups.comparison import groups_of
from wordheft.groups.contrast import Contrast, Side
from wordheft.groups.grouping_labels import grouping_label, is_time, spoken_name
from wordheft.groups.totals import RATE_WORDS, Totals, totals_of, whole_totals
from wordheft.memo import memoised
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.keyness import Measure

MOST_WORDS = 6
MOST_SPLIT_GROUPS = 6
MOST_BINS = 400


@dataclass(frozen=True)
class Timeline:
    """`cut` names the first bin that counts as after."""

    label: str
    bin: str | None = None
    words: tuple[str, ...] = ()
    split: str | None = None
    cut: str | None = None


@dataclass(frozen=True, eq=False)
class Trend:
    """One word, in one group or in all documents. Bins without a word of text are left out."""

    word: str
    group: str | None
    bins: np.ndarray
    count: np.ndarray
    n_words: np.ndarray

    @property
    def rate(self) -> np.ndarray:
        return self.count * RATE_WORDS / self.n_words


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

    @memoised(3)
    def around(self, cut: int, listing: ListOptions) -> Contrast:
        """The documents from this bin on, against those before it."""
        is_after = self.bins.codes >= cut
        rows = np.flatnonzero(self._is_dated & ~is_after), np.flatnonzero(is_after)
        # Only the smaller side is added up, since this is done for every step of a drag.
        smaller = totals_of(self.counts, min(rows, key=len))
        larger = self._dated.without(smaller)
        before, after = (smaller, larger) if len(rows[0]) <= len(rows[1]) else (larger, smaller)
        start = spoken_name(self.label, self.start_of(cut))
        return Contrast(
            self.counts, Side(f"{start} and later", after), Side(f"before {start}", before), listing
        )

    def start_of(self, place: int) -> str:
        """A bin by where it starts: 1910 for 1910–1919."""
        name = self.bins.values[place]
        return name if self.bins.bin is None else re.split("–| to ", name)[0]

    def trend(self, word: str, group: str | None = None, members: np.ndarray | bool = True) -> Trend:
        rows = np.flatnonzero(self._is_dated & members)
        codes, n_bins = self.bins.codes[rows], len(self.bins.values)
        n_words = np.bincount(codes, self.counts.n_words[rows], n_bins).astype(np.int64)
        count = np.bincount(codes, in_each_document(self.counts, word)[rows], n_bins).astype(np.int64)
        filled = np.flatnonzero(n_words)
        return Trend(word, group, filled, count[filled], n_words[filled])

    @memoised(2)
    def trends(self, words: tuple[str, ...], split: str | None) -> list[Trend]:
        """Split by a label, only its largest groups get a line."""
        if split is None:
            return [self.trend(word) for word in words]
        groups = groups_of(self.counts, split, None)
        largest = np.sort(np.argsort(-groups.sizes, kind="stable")[:MOST_SPLIT_GROUPS])
        found = (
            self.trend(word, groups.values[code], groups.codes == code) for word in words for code in largest
        )
        return [trend for trend in found if len(trend.bins)]

    def words_to_draw(self, timeline: Timeline, listing: ListOptions) -> tuple[str, ...]:
        """Until the user names some, the greatest risers and fallers around the middle."""
        if timeline.words:
            return timeline.words[:MOST_WORDS]
        around = self.around(self.middle_cut, listing)
        # Split by a group, each word takes a plot of its own.
        top = 1 if timeline.split else 2
        return tuple(word for side in (around, around.swapped) for word in side.ranking(Measure(), top).words)

    def table(self, trends: list[Trend]) -> pd.DataFrame:
        rows = [
            (trend.word, trend.group, self.bins.names[bin], *numbers)
            for trend in trends
            for bin, *numbers in zip(trend.bins, trend.count, trend.n_words, trend.rate, strict=True)
        ]
        table = pd.DataFrame(rows, columns=["term", "group", "period", "count", "words", "rate"])
        return table if table["group"].notna().any() else table.drop(columns="group")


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
