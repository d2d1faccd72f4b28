"""Words' rates on a true time axis, with the cut between before and after."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from wordheft.figures import colours
from wordheft.figures.plotting.axes import PlotAxis, amount_axis, as_numbers, date_axis, range_axis
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.plotting.shapes import Dot, Dots, LegendEntry, Pen, Polyline, Segments, Shape, Subplot
from wordheft.figures.two_sides import filter_lines, rate_text
from wordheft.groups.contrast_sentences import FEWEST_WORDS
from wordheft.groups.trends import TimeAxis, Trend
from wordheft.wording import listed

# In pixels.
_WIDTH, _HEIGHT, _TICK_WIDTH = 900, 150, 85
_COLOURS = (colours.CURRENT, colours.OTHERS[1], colours.RISE, colours.OTHERS[0], *colours.OTHERS[3:5])
_DASHES = (*colours.DASHES, (1, 4))
# Beyond this many, dots would hide their line.
_MOST_DOTS = 40


@dataclass(frozen=True, eq=False)
class TrendLines:
    """All words in one subplot or, split by a group, one for each word. Only the cut moves in a drag."""

    axis: TimeAxis
    trends: list[Trend]

    @cached_property
    def _is_split(self) -> bool:
        return any(trend.group is not None for trend in self.trends)

    @cached_property
    def _words(self) -> list[str]:
        return list(dict.fromkeys(trend.word for trend in self.trends))

    @property
    def title(self) -> str:
        names = listed([f"“{word}”" for word in self._words] or ["Documents"])
        return f"{names} by {self.axis.period}"

    @cached_property
    def _pens(self) -> dict[str, Pen]:
        names = dict.fromkeys(map(_name, self.trends))
        return {name: Pen(_COLOURS[place], 2.2, _DASHES[place]) for place, name in enumerate(names)}

    @property
    def _columns(self) -> int:
        if not self._is_split:
            return 1
        return 2 if len(self._words) == 4 else min(len(self._words), 3)

    @cached_property
    def _x(self) -> PlotAxis:
        label, (firsts, lasts), period = self.axis.label, self.axis.bins.reach, self.axis.period
        title = period if period.startswith(label.name) else f"{label.name}, by {period}"
        most = _WIDTH // self._columns // _TICK_WIDTH
        if label.kind == "date":
            return date_axis(title, firsts[0], lasts[-1], most)
        return range_axis(
            title, firsts[0], lasts[-1], most, is_whole=not (firsts % 1).any(), write=label.write
        )

    def _shapes(self, trend: Trend) -> list[Shape]:
        name, times = _name(trend), as_numbers(self.axis.middles[trend.bins])
        line = Polyline(times, trend.rate, self._pens[name])
        if len(times) > _MOST_DOTS:
            return [line]
        dots = [
            Dot(
                time,
                rate,
                line.pen.colour,
                f"{name}, {self.axis.bins.names[bin]}: {rate_text(rate)} ({count:,} in {n_words:,} words)",
                look="hollow" if n_words < FEWEST_WORDS else "plain",
            )
            for time, bin, rate, count, n_words in zip(
                times, trend.bins, trend.rate, trend.count, trend.n_words, strict=True
            )
        ]
        return [line, Dots(dots, size=7)]

    def _subplot(self, trends: list[Trend], heading: str = "") -> Subplot:
        y = amount_axis("per 10,000 words", [trend.rate.max() for trend in trends])
        shapes = [shape for trend in trends for shape in self._shapes(trend)]
        return Subplot(self._x, y, shapes, _WIDTH // self._columns, _HEIGHT, heading)

    @cached_property
    def _subplots(self) -> list[Subplot]:
        if not self._is_split:
            return [self._subplot(self.trends)]
        return [
            self._subplot([each for each in self.trends if each.word == word], word) for word in self._words
        ]

    def _cut_time(self, cut: int) -> float:
        """Midway between the last bin before the cut and the first one after it."""
        firsts, lasts = self.axis.bins.reach
        return float(as_numbers([lasts[cut - 1], firsts[cut]]).mean())

    def cut_share(self, cut: int) -> float:
        """How far along the axis, from 0 to 1."""
        return float(self._x.shares(self._cut_time(cut)))

    def plot(self, cut: int, *, live: bool = True) -> Plot:
        """Without `live`, nothing is a button."""
        time, pen = self._cut_time(cut), Pen(colours.TEXT, 1.5, (4, 3))
        subplots = [
            replace(each, shapes=[*each.shapes, Segments(time, each.y.start, time, each.y.end, pen)])
            for each in self._subplots
        ]
        action = "hits" if live and not self._is_split else ""
        has_hollow_dots = any(
            len(trend.bins) <= _MOST_DOTS and (trend.n_words < FEWEST_WORDS).any() for trend in self.trends
        )
        return Plot(
            self.title,
            subplots,
            [LegendEntry(name, pen, action=action) for name, pen in self._pens.items()],
            note=f"A hollow dot has under {FEWEST_WORDS:,} words of text behind it." * has_hollow_dots,
            method=(
                f"The upright line is the cut at {self.axis.start_of(cut)}.",
                *filter_lines(self.axis.counts),
            ),
            columns=self._columns,
        )


def _name(trend: Trend) -> str:
    return trend.word if trend.group is None else trend.group
