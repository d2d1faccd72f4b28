"""Shares of documents as bars on an axis: in a column of a table on the page, and in a plot to save."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wordheft.figures import colours, markup
from wordheft.figures.plotting.axes import PlotAxis, name_axis, percent_tick, range_axis
from wordheft.figures.plotting.shapes import (
    Annotation,
    Annotations,
    Pen,
    Rectangles,
    Segments,
    Shape,
    Subplot,
)
from wordheft.wording import percent

_ROW_HEIGHT = 26  # pixels
_INTERVAL_PEN = Pen("#222", 1.5)


@dataclass(frozen=True)
class ShareBar:
    name: str
    documents: int
    of: int
    colour: str = colours.CURRENT
    interval: tuple[float, float] | None = None
    # Otherwise it has only its figures.
    is_drawn: bool = True

    @property
    def share(self) -> float:
        return self.documents / self.of

    @property
    def end(self) -> float:
        return (self.interval[1] if self.interval else self.share) * self.is_drawn

    @property
    def out_of(self) -> str:
        return f"{self.documents:,} of {self.of:,}"

    def cell(self, axis: PlotAxis) -> str:
        marks = f'<i style="--ink:{self.colour};background-size:{axis.shares(self.share):.1%} 100%"></i>'
        if self.interval:
            low, high = axis.shares(self.interval)
            marks += f'<b style="left:{low:.1%};width:{high - low:.1%}"></b>'
        step = axis.placed_ticks[1][0]
        return f'<td class="wh-track"><div style="--step:{step:.2%}">{marks * self.is_drawn}</div></td>'


def share_axis(bars: Sequence[ShareBar], most: int) -> PlotAxis:
    end = max((bar.end for bar in bars), default=0) or 1
    axis = range_axis("share of documents", 0, end, most, is_whole=False, write=percent_tick)
    return replace(axis, has_grid=True)


def axis_head(axis: PlotAxis) -> str:
    ticks = "".join(f'<small style="left:{at:.1%}">{label}</small>' for at, label in axis.placed_ticks)
    title = markup.text(axis.title)
    return f'<th scope="col" class="wh-axis">{title}<div aria-hidden="true">{ticks}</div></th>'


def share_subplot(bars: Sequence[ShareBar], axis: PlotAxis, width: int, *headings: str) -> Subplot:
    shapes: list[Shape] = []
    drawn = [(row, bar) for row, bar in enumerate(bars) if bar.is_drawn]
    for colour in dict.fromkeys(bar.colour for _, bar in drawn):
        rows, shares = np.array([(row, bar.share) for row, bar in drawn if bar.colour == colour]).T
        shapes.append(Rectangles(0, rows - 0.38, shares, rows + 0.38, colour))
    if intervals := [(row, *bar.interval) for row, bar in drawn if bar.interval]:
        rows, lows, highs = np.array(intervals).T
        shapes.append(Segments(lows, rows, highs, rows, _INTERVAL_PEN))
    numbers = [
        Annotation(bar.end, row, f"{percent(bar.share)} ({bar.out_of})") for row, bar in enumerate(bars)
    ]
    y = name_axis("", [bar.name for bar in bars], runs_down=True)
    x = replace(axis, has_grid=False)
    return Subplot(x, y, [*shapes, Annotations(numbers)], width, _ROW_HEIGHT * len(bars), *headings)
