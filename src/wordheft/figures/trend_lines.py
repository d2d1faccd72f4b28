"""Themes' shares or rates on a true time axis, with the cut between before and after."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from wordheft.figures import colours
from wordheft.figures.group_styles import GroupStyles, group_styles
from wordheft.figures.plotting.axes import (
    PlotAxis,
    amount_axis,
    as_numbers,
    date_axis,
    percent_tick,
    range_axis,
)
from wordheft.figures.plotting.plot import Plot, even_columns
from wordheft.figures.plotting.point_labels import text_width
from wordheft.figures.plotting.shapes import (
    Area,
    Dot,
    Dots,
    LegendEntry,
    Pen,
    Polyline,
    Segments,
    Shape,
    Subplot,
)
from wordheft.figures.two_sides import rate_text
from wordheft.groups.group_choices import GroupChoices
from wordheft.groups.grouping_labels import spoken_name
from wordheft.groups.trends import Trend, Trends
from wordheft.memo import memoised
from wordheft.wording import first_few, listed, percent

# In pixels.
_WIDTH, _HEIGHT, _SAVED_HEIGHT, _TICK_WIDTH, _TICK_GAP = 900, 150, 300, 85, 8
_DASHES = (*colours.DASHES, (1, 4))
# Beyond this many in a line, dots of the usual size would hide it, and all of them would slow a drag.
_MOST_DOTS = 40
_MOST_WORDS_NAMED, _FEWEST_TICKS = 12, 3
# A rate among fewer words than this is too unsteady to rely on.
_FEWEST_WORDS = 1000


@dataclass(frozen=True, eq=False)
class TrendLines:
    """All lines in one subplot or, if they are split or many, one for each theme."""

    trends: Trends
    choices: GroupChoices = field(default_factory=GroupChoices)

    @property
    def title(self) -> str:
        names = [f"“{name}”" for name in self.trends.words]
        subject = listed(names) if 0 < len(names) <= len(_DASHES) else "Themes"
        return f"{subject} by {self.trends.axis.period}"

    @cached_property
    def _is_one_plot(self) -> bool:
        return not self.trends.split and len(self.trends.words) <= len(_DASHES)

    @cached_property
    def styles(self) -> GroupStyles | None:
        """Of the groups that the lines are split by."""
        split = self.trends.split
        return group_styles(self.trends.axis.counts, split, None, self.choices) if split else None

    @cached_property
    def _pens(self) -> dict[str | None, Pen]:
        """By group, or in one plot by theme, in the order of the legend."""
        trends = self.trends
        if styles := self.styles:
            drawn = {line.group for line in trends.lines}
            inks = {group: styles.colour(group) for group in styles.values if group in drawn}
        elif self._is_one_plot:
            inks = dict(zip(trends.words, colours.GROUPS, strict=False))
        else:
            return {None: Pen(colours.CURRENT, 2.2)}
        return {
            name: Pen(ink, 2.2, dashes) for (name, ink), dashes in zip(inks.items(), _DASHES, strict=False)
        }

    def _pen(self, line: Trend) -> Pen:
        return self._pens[line.name if self._is_one_plot else line.group]

    @cached_property
    def _columns(self) -> int:
        n_plots = 1 if self._is_one_plot else max(len(self.trends.words), 1)
        return even_columns(n_plots, 3)

    @cached_property
    def _x(self) -> PlotAxis:
        axis, most = self.trends.axis, _WIDTH // self._columns // _TICK_WIDTH
        label, (firsts, lasts) = axis.label, axis.bins.reach
        title = axis.period if axis.period.startswith(label.name) else f"{label.name}, by {axis.period}"
        if label.kind == "date":
            x = date_axis(title, firsts[0], lasts[-1], most)
        else:
            is_whole = not (firsts % 1).any()
            x = range_axis(title, firsts[0], lasts[-1], most, is_whole=is_whole, write=label.write)
        n_bins = len(axis.bins.values)
        # A narrow plot may have room for only one round date, which would tell no point from another.
        some = ([0, n_bins // 2, n_bins - 1], [0, n_bins - 1]) if len(x.ticks) < _FEWEST_TICKS else ()
        named = (self._bins_as_ticks(x, places) for places in (list(range(n_bins)), *some))
        return replace(x, ticks=next(filter(None, named), x.ticks))

    def _bins_as_ticks(self, x: PlotAxis, places: list[int]) -> dict[float, str]:
        """If there is room, each of these points stands over the name of its bin."""
        axis, width = self.trends.axis, _WIDTH // self._columns
        times, names = as_numbers(axis.middles[places]), [axis.bins.names[place] for place in places]
        if axis.label.kind == "date":
            names = [spoken_name(axis.label, name) for name in names]
            names[0] = re.sub("(.*) to .*", r"from \1", names[0])
            names[-1] = re.sub(".* to ", "to ", names[-1])
        needs = np.array(list(map(text_width, names))) + _TICK_GAP
        have_room = np.diff(x.shares(times)) * width >= (needs[1:] + needs[:-1]) / 2
        fit = have_room.all() and needs.max() * len(names) <= width
        return dict(zip(times.tolist(), names, strict=True)) if fit else {}

    def _y(self, lines: list[Trend]) -> PlotAxis:
        highest = max(line.values.max() for line in lines)
        if not self.trends.are_shares:
            return amount_axis("per 10,000 words", highest)
        # The band of a bin with few documents must not flatten every line.
        reach = min(max(line.interval[1].max() for line in lines), 2 * highest or 1)
        y = amount_axis("share of documents", reach)
        return replace(y, ticks={share: percent_tick(share) for share in y.ticks})

    def name_of(self, line: Trend, bin: int) -> str:
        """Of a point, such as “Jobs, Democratic, 1960–1969”."""
        axis, group = self.trends.axis, self.styles.names[line.group] if self.styles and line.group else ""
        return ", ".join(filter(None, (line.name, group, spoken_name(axis.label, axis.bins.names[bin]))))

    def _tooltips(self, line: Trend) -> list[str]:
        if line.is_share:
            figures = [
                f"{percent(share)} ({count:,} of {of:,} documents; {percent(low)} to {percent(high)})"
                for share, count, of, low, high in zip(
                    line.values, line.count, line.of, *line.interval, strict=True
                )
            ]
        else:
            figures = [
                f"{rate_text(rate)} ({count:,} in {of:,} words)"
                for rate, count, of in zip(line.values, line.count, line.of, strict=True)
            ]
        return [
            f"{self.name_of(line, bin)}: {figure}" for bin, figure in zip(line.bins, figures, strict=True)
        ]

    def _dots(self, line: Trend, times: np.ndarray, live: bool) -> Dots:
        colour, keys = self._pen(line).colour, (self.trends.key(line, bin) * live for bin in line.bins)
        dots = [
            Dot(time, value, colour, tooltip, key, look="hollow" if is_hollow else "plain")
            for time, value, tooltip, key, is_hollow in zip(
                times, line.values, self._tooltips(line), keys, _is_hollow(line), strict=True
            )
        ]
        return Dots(dots, "point", 5 if len(dots) > _MOST_DOTS else 8)

    def _subplot(self, lines: list[Trend], heading: str, live: bool, has_every_dot: bool) -> Subplot:
        y = self._y(lines)
        bands: list[Shape] = []
        shapes: list[Shape] = []
        for line in lines:
            times, pen = as_numbers(self.trends.axis.middles[line.bins]), self._pen(line)
            if line.is_share:
                bands.append(_band(times, *line.interval, y.end, pen.colour))
            shapes.append(Polyline(times, line.values, pen))
            if has_every_dot or len(times) <= _MOST_DOTS:
                shapes.append(self._dots(line, times, live))
        return Subplot(self._x, y, bands + shapes, _WIDTH // self._columns, _HEIGHT, heading)

    @memoised(3)
    def _plot(self, live: bool, has_every_dot: bool) -> Plot:
        trends = self.trends
        if self._is_one_plot:
            plots = {"": trends.lines}
        else:
            plots = {name: [line for line in trends.lines if line.name == name] for name in trends.words}
        return Plot(
            self.title,
            [self._subplot(lines, heading, live, has_every_dot) for heading, lines in plots.items()],
            self._legend(live),
            note=f"{trends.method} {trends.left_out}".strip(),
            columns=self._columns,
        )

    def _legend(self, live: bool) -> list[LegendEntry]:
        trends, names = self.trends, self.styles.names if self.styles else {}
        action = "hits" if live and not (trends.are_themes or trends.split) else ""
        legend = [
            LegendEntry(names.get(name, name), pen, action=action) for name, pen in self._pens.items() if name
        ]
        if any(_is_hollow(line).any() for line in trends.lines):
            legend.append(LegendEntry(f"under {_FEWEST_WORDS:,} words", Pen(colours.BASELINE), "hollow"))
        return legend

    def _cut_time(self, cut: int) -> float:
        """Midway between the last bin before the cut and the first one after it."""
        firsts, lasts = self.trends.axis.bins.reach
        return float(as_numbers([lasts[cut - 1], firsts[cut]]).mean())

    def cut_share(self, cut: int) -> float:
        """How far along the axis, from 0 to 1."""
        return float(self._x.shares(self._cut_time(cut)))

    def plot(self, cut: int | None, *, live: bool = True, is_draft: bool = False) -> Plot:
        """As it stands on a page. Without `live`, nothing is a button."""
        plot = self._plot(live, not is_draft)
        if cut is None:
            return plot
        time, pen = self._cut_time(cut), Pen(colours.TEXT, 1.5, (4, 3))
        subplots = [
            replace(each, shapes=[*each.shapes, Segments(time, each.y.start, time, each.y.end, pen)])
            for each in plot.subplots
        ]
        return replace(plot, subplots=subplots)

    @property
    def word_lists(self) -> str:
        """Of the themes that have more to them than their names."""
        return " ".join(
            f"{name}: {first_few(words, _MOST_WORDS_NAMED)}."
            for name, words in self.trends.words.items()
            if words != (name,)
        )

    def alone(self) -> Plot:
        """As it is saved: with no cut, and with the words that its themes stand for."""
        plot = self._plot(False, False)
        height = _SAVED_HEIGHT if self._columns == 1 else _HEIGHT
        subplots = [replace(each, height=height) for each in plot.subplots]
        return replace(plot, subplots=subplots, method=(self.word_lists,))


def _band(times: np.ndarray, low: np.ndarray, high: np.ndarray, top: float, colour: str) -> Area:
    """It leaves the plot at its true slope, since a corner moved down to the top would pass for its end."""
    leaving = np.flatnonzero(np.diff(high > top))
    slopes = np.diff(high)[leaving] / np.diff(times)[leaving]
    x = np.union1d(times, times[leaving] + (top - high[leaving]) / slopes)
    return Area(x, np.minimum(np.interp(x, times, high), top), np.interp(x, times, low), colour, 0.14)


def _is_hollow(line: Trend) -> np.ndarray:
    return (line.of < _FEWEST_WORDS) & (not line.is_share and len(line.bins) <= _MOST_DOTS)
