"""The Curves page's lines and histograms: HTML on the page, a chart when saved.

Places are shares of the plot, so that lines stretch with its width while words keep their size.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from math import ceil, floor, log10

import numpy as np
import pandas as pd

from wordheft.figures import colours, markup
from wordheft.figures.chart import Chart
from wordheft.figures.point_labels import LabelRoom, df_meaning, marks
from wordheft.ranking.curves import LINEAR_UP_TO, Axis, Curve
from wordheft.ranking.ranking import Ranking
from wordheft.wording import figure, plural

CURRENT = "current setting"
# Of the SVG inside a plot, in both directions.
_UNITS = 1000
_MOST_LEVELS = 5


@dataclass(frozen=True)
class XAxis:
    axis: Axis
    df_threshold: int
    highest: int

    @property
    def is_log(self) -> bool:
        return self.highest > LINEAR_UP_TO

    @property
    def title(self) -> str:
        meaning = df_meaning(self.df_threshold) if self.axis == "df" else "count: occurrences in the document"
        return meaning + " (log scale)" * self.is_log

    @property
    def domain(self) -> tuple[float, float]:
        return 0.5, self.highest + 0.5

    @property
    def ticks(self) -> list[int]:
        highest = self.highest
        if self.is_log:
            return [step * 10**power for power in range(9) for step in (1, 3) if step * 10**power <= highest]
        return list(range(1, highest + 1)) if highest <= 20 else [1, *range(5, highest + 1, 5)]

    def shares(self, values: object) -> np.ndarray:
        scale = np.log if self.is_log else np.asarray
        low, high = scale(self.domain)
        return (scale(np.asarray(values, float)) - low) / (high - low)


def y_title(curve: Curve) -> str:
    part = "idf" if curve.axis == "df" else "tf"
    return (f"{part} or score" if curve.weighting.formula else part) + ", scaled to 1" * curve.scaled


def _round_levels(low: float, high: float) -> list[float]:
    """A few round numbers that enclose these two, and 0."""
    low, high = min(low, 0), max(high, 0)
    least = high / _MOST_LEVELS - low / _MOST_LEVELS
    if not 1e-300 < least < 1e300:
        return [low, high if high > low else 1]
    power = 10.0 ** floor(log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= least)
    return [count * step for count in range(floor(low / step), ceil(high / step - 1e-9) + 1)]


def _plot(kind: str, x: XAxis, up: str, levels: Mapping[str, float], shapes: str, words: str = "") -> str:
    """`levels` gives each label of the y axis its share of the height."""
    ticks = x.ticks[:: 2 if x.is_log and len(x.ticks) > 8 else 1]
    labels = [f'<small class="y" style="bottom:{at:.1%}">{label}</small>' for label, at in levels.items()]
    labels += [
        f'<small class="x" style="left:{at:.1%}">{tick:,}</small>'
        for tick, at in zip(ticks, x.shares(ticks).tolist(), strict=True)
    ]
    rules = "".join(f"M0 {(1 - at) * _UNITS:.0f}H{_UNITS}" for at in levels.values())
    return (
        f'<div class="wh-plot {kind}" role="img" aria-label="{up}, against {x.title}">'
        f'<svg viewBox="0 0 {_UNITS} {_UNITS}" preserveAspectRatio="none"><path class="rule" d="{rules}"/>'
        f'{shapes}</svg><small class="up">{up}</small><small class="across">{x.title}</small>'
        f"{''.join(labels)}{words}</div>"
    )


@dataclass(frozen=True, eq=False)
class CurveFigure:
    """The curve named CURRENT, which comes last, is drawn bold and carries the ranking's words."""

    title: str
    curves: Mapping[str, Curve]
    ranking: Ranking | None
    note: str

    def _strokes(self) -> dict[str, str]:
        # The bold line goes underneath, so that a variant which coincides with it still shows.
        styles = zip(self.curves, cycle(colours.OTHERS), cycle(colours.DASHES[1:]), strict=False)
        return {CURRENT: f'stroke="{colours.CURRENT}" stroke-width="5"'} | {
            name: f'stroke="{colour}" stroke-dasharray="{" ".join(map(str, dashes))}"'
            for name, colour, dashes in styles
            if name != CURRENT
        }

    def html(self) -> str:
        current, strokes = self.curves[CURRENT], self._strokes()
        x = XAxis(current.axis, current.weighting.df_threshold, int(current.points[-1]))
        values = np.array([self.curves[name].at(current.points) for name in strokes])
        levels = _round_levels(float(values.min()), float(values.max()))
        low, span = levels[0], levels[-1] - levels[0]
        across = (x.shares(current.points) * _UNITS).round().astype(int).tolist()
        downs = ((1 - (values - low) / span) * _UNITS).round().astype(int).tolist()
        lines = "".join(
            f'<polyline {stroke} points="{" ".join(map("{},{}".format, across, down))}"/>'
            for stroke, down in zip(strokes.values(), downs, strict=True)
        )
        heights = {figure(level, 3): (level - low) / span for level in levels}
        key = "".join(
            f'<span><svg><path {strokes[name]} d="M0 5h28"/></svg>{name}</span>' for name in self.curves
        )
        return (
            markup.heading(self.title)
            + markup.paragraph(self.note, "muted")
            + _plot("curves", x, y_title(current), heights, lines, self._words(x, low, span))
            + f'<div class="wh-plot-key">{key}</div>'
        )

    def _words(self, x: XAxis, low: float, span: float) -> str:
        if not self.ranking:
            return ""
        return "".join(
            f'<b class="{x.axis}{" left" * mark.on_the_left}" data-action="word" '
            f'data-value="{markup.text(mark.words[0])}" '
            f'style="left:{x.shares(mark.x):.1%};bottom:{(mark.y - low) / span:.1%}" '
            f'title="{x.axis} {mark.x:,}, {figure(mark.y, 4)}: {markup.text(", ".join(mark.words))}">'
            f"<bdi>{markup.text(mark.label)}</bdi></b>"
            for mark in marks(self.curves[CURRENT], self.ranking, span, LabelRoom(0.019, 0.075))
        )

    def chart(self) -> Chart:
        from wordheft.figures.curve_charts import curve_chart

        return curve_chart(self.title, self.curves, self.ranking, 340)


@dataclass(frozen=True, eq=False)
class HistogramFigure:
    axis: Axis
    df_threshold: int
    bins: pd.DataFrame

    @property
    def title(self) -> str:
        whose = "corpus" if self.axis == "df" else "document"
        return f"How many of the {whose}'s terms have each {self.axis}"

    @property
    def x(self) -> XAxis:
        return XAxis(self.axis, self.df_threshold, int(self.bins["high"].max()))

    def html(self) -> str:
        return self._html

    # Few sliders change a histogram, so most frames use one again.
    @cached_property
    def _html(self) -> str:
        low, high, terms = (self.bins[name].to_numpy() for name in ("low", "high", "terms"))
        x, most = self.x, max(int(terms.max()), 1)
        starts, ends = x.shares(low - 0.45) * _UNITS, x.shares(high + 0.45) * _UNITS
        heights = np.log1p(terms) / np.log1p(most) * _UNITS
        bars = "".join(
            f'<path class="bar" d="M{starts[at]:.0f} {_UNITS}v-{heights[at]:.0f}H{ends[at]:.0f}V{_UNITS}">'
            f"<title>{self.axis} {low[at]:,}{f' to {high[at]:,}' * int(high[at] > low[at])}: "
            f"{plural(int(terms[at]), 'term')}</title></path>"
            for at in np.flatnonzero(terms)
        )
        ticks = [0, *(10**power for power in range(1, 8) if 10**power <= most)] + [most] * (most < 10)
        levels = {f"{tick:,}": float(np.log1p(tick) / np.log1p(most)) for tick in ticks}
        return markup.heading(self.title) + _plot("bars", x, "terms (log scale)", levels, bars)

    def chart(self) -> Chart:
        from wordheft.figures.curve_charts import histogram_chart

        return histogram_chart(self.title, self.x, self.bins)
