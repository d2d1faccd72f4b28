"""Words' rates on a true time axis: SVG on the page, where the cut moves, and a chart when saved."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from wordheft.figures import colours, markup
from wordheft.figures.chart import Chart, spec_of
from wordheft.figures.two_sides import filter_lines, rate_text
from wordheft.groups.contrast_sentences import FEWEST_WORDS
from wordheft.groups.trends import TimeAxis, Trend
from wordheft.wording import listed

_WIDTH = 1000
_LEFT, _RIGHT, _TOP, _UNDER = 40, 22, 18, 20
_COLOURS = (colours.CURRENT, colours.OTHERS[1], colours.RISE, colours.OTHERS[0], *colours.OTHERS[3:5])
_DASHES = (*colours.DASHES, (1, 4))
# Beyond this many, dots would hide their line.
_MOST_DOTS = 40
_DATE_STEPS = (
    *(("D", days) for days in (1, 2, 7, 14)),
    *(("M", months) for months in (1, 3, 6)),
    *(("Y", years) for years in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)),
)


def _round_ticks(low: float, high: float, most: int, least_step: float = 0) -> np.ndarray:
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = max(next(n * power for n in (1, 2, 5, 10) if (high - low) / (n * power) <= most), least_step)
    return np.round(np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step, 12)


def _date_ticks(low: np.datetime64, high: np.datetime64, most: int) -> np.ndarray:
    for unit, step in _DATE_STEPS:
        first, last = (int(end.astype(f"datetime64[{unit}]").astype(np.int64)) for end in (low, high))
        if (last - first) / step <= most:
            break
    numbers = np.arange(first, last + 1)
    ticks = numbers[(numbers + 1970 * (unit == "Y")) % step == 0].astype(f"datetime64[{unit}]")
    return ticks[ticks >= low]


@dataclass(frozen=True, eq=False)
class TrendLines:
    """All words in one plot or, split by a group, a plot for each word."""

    axis: TimeAxis
    trends: list[Trend]

    @cached_property
    def _is_split(self) -> bool:
        return any(trend.group is not None for trend in self.trends)

    @cached_property
    def _words(self) -> list[str]:
        return list(dict.fromkeys(trend.word for trend in self.trends))

    def _name(self, trend: Trend) -> str:
        return trend.word if trend.group is None else trend.group

    @cached_property
    def _names(self) -> list[str]:
        return list(dict.fromkeys(map(self._name, self.trends)))

    @property
    def title(self) -> str:
        bin = self.axis.bins.bin
        by = bin if bin and bin.isalpha() else self.axis.label.name
        return f"{listed(f'“{word}”' for word in self._words)} by {by}" if self._words else "Over time"

    def _stroke(self, name: str) -> str:
        place = self._names.index(name)
        return f'stroke="{_COLOURS[place]}" stroke-dasharray="{" ".join(map(str, _DASHES[place]))}"'

    def _across(self, points: np.ndarray, width: int) -> list[float]:
        low, high = self.axis.starts[0], self.axis.ends[-1]
        return (_LEFT + (points - low) / (high - low) * (width - _LEFT - _RIGHT)).round(1).tolist()

    def _ticks(self, most: int) -> tuple[np.ndarray, list[str]]:
        starts, high = self.axis.starts, self.axis.ends[-1]
        if self.axis.label.kind == "date":
            dates = _date_ticks(starts[0], high, most)
            return dates.astype(starts.dtype), list(map(str, dates))
        numbers = _round_ticks(starts[0], high, most, least_step=not (starts % 1).any())
        return numbers, list(map(self.axis.label.write, numbers))

    def _plot(self, trends: list[Trend], heading: str, width: int, height: int) -> str:
        bottom, names = height - _UNDER, self.axis.bins.values
        highest = max((float(trend.rate.max()) for trend in trends), default=0) * 1.05 or 1

        def down(rates: np.ndarray) -> list[float]:
            return (bottom - rates / highest * (bottom - _TOP)).round(1).tolist()

        parts = [
            f'<text x="0" y="10" class="{"word" if self._is_split else "axis"}">{markup.text(heading)}</text>'
        ]
        levels = _round_ticks(0, highest, 5)
        for level, y in zip(levels.tolist(), down(levels), strict=True):
            parts.append(
                f'<path class="rule" d="M{_LEFT} {y}H{width - _RIGHT}"/>'
                f'<text class="axis" x="{_LEFT - 6}" y="{y + 4}" text-anchor="end">{level:,g}</text>'
            )
        ticks, labels = self._ticks(width // 85)
        for label, x in zip(labels, self._across(ticks, width), strict=True):
            parts.append(
                f'<path class="rule" d="M{x} {bottom}v5"/>'
                f'<text class="axis" x="{x}" y="{bottom + 16}" text-anchor="middle">{label}</text>'
            )
        for trend in trends:
            name = self._name(trend)
            points = list(
                zip(self._across(self.axis.middles[trend.bins], width), down(trend.rate), strict=True)
            )
            parts.append(
                f'<polyline {self._stroke(name)} points="{" ".join(f"{x},{y}" for x, y in points)}"/>'
            )
            if len(points) > _MOST_DOTS:
                continue
            colour = _COLOURS[self._names.index(name)]
            for (x, y), bin, rate, count, n_words in zip(
                points, trend.bins, trend.rate, trend.count, trend.n_words, strict=True
            ):
                about = markup.text(
                    f"{name}, {names[bin]}: {rate_text(rate)} ({count:,} in {n_words:,} words)"
                )
                parts.append(
                    f'<circle cx="{x}" cy="{y}" r="3" color="{colour}"'
                    f"{' class=few' * bool(n_words < FEWEST_WORDS)}>"
                    f"<title>{about}</title></circle>"
                )
        return "".join(parts)

    @cached_property
    def _size(self) -> tuple[int, int]:
        """Of one plot."""
        if not self._is_split:
            return _WIDTH, 210
        return _WIDTH // (2 if len(self._words) == 4 else min(len(self._words), 3)), 190

    @cached_property
    def _plots(self) -> list[str]:
        if not self._is_split:
            return [self._plot(self.trends, "per 10,000 words", *self._size)]
        return [
            self._plot(
                [each for each in self.trends if each.word == word], f"{word}, per 10,000 words", *self._size
            )
            for word in self._words
        ]

    def _cut_point(self, cut: int) -> np.ndarray:
        """Midway between the last bin before the cut and the first one after it."""
        ends, starts = self.axis.ends[cut - 1 : cut], self.axis.starts[cut : cut + 1]
        return ends + (starts - ends) / 2

    def cut_share(self, cut: int) -> float:
        """How far along the axis, from 0 to 1."""
        low, high = self.axis.starts[0], self.axis.ends[-1]
        return float((self._cut_point(cut)[0] - low) / (high - low))

    def html(self, cut: int | None = None, *, live: bool = True) -> str:
        """Without `live`, nothing is a button."""
        width, height = self._size
        rule = ""
        if cut is not None:
            (x,) = self._across(self._cut_point(cut), width)
            rule = f'<path class="cut" d="M{x} {_TOP - 4}V{height - _UNDER}"/>'
        plots = "".join(
            f'<svg class="wh-sketch" viewBox="0 0 {width} {height}" role="img" '
            f'style="width:{width / _WIDTH:.1%};--width:{width}" '
            f'aria-label="Lines of rate: {markup.text(self.title)}">{plot}{rule}</svg>'
            for plot in self._plots
        )
        has_buttons = live and not self._is_split
        key = "".join(
            f'<span><svg viewBox="0 0 28 4" aria-hidden="true">'
            f'<path d="M0 2h28" {self._stroke(name)}/></svg>'
            f"{markup.button(name, 'hits', name) if has_buttons else markup.text(name)}</span>"
            for name in self._names
        )
        if any(
            len(trend.bins) <= _MOST_DOTS and (trend.n_words < FEWEST_WORDS).any() for trend in self.trends
        ):
            key += f"<small>A hollow dot has under {FEWEST_WORDS:,} words of text behind it.</small>"
        return f'<div class="wh-trends"><div class="key">{key}</div>{plots}</div>'

    def chart(self) -> Chart:
        import altair as alt

        notes = filter_lines(self.axis.counts)
        is_date = self.axis.label.kind == "date"
        middles = (
            self.axis.middles.astype("datetime64[ms]").astype(np.int64) if is_date else self.axis.middles
        )
        data = pd.concat(
            pd.DataFrame(
                {"word": each.word, "line": self._name(each), "x": middles[each.bins], "rate": each.rate}
            )
            for each in self.trends
        )
        if is_date:
            x = alt.X("x:T", title=self.axis.label.name, scale=alt.Scale(type="utc"))
        else:
            x = alt.X(
                "x:Q",
                title=self.axis.label.name,
                scale=alt.Scale(zero=False, nice=False, padding=10),
                axis=alt.Axis(format="~f"),
            )
        legend, names = alt.Legend(title=None, orient="top", symbolType="stroke", symbolSize=600), self._names
        colour = alt.Color("line:N", scale=alt.Scale(domain=names, range=list(_COLOURS)), legend=legend)
        dash = alt.StrokeDash(
            "line:N", scale=alt.Scale(domain=names, range=list(map(list, _DASHES))), legend=legend
        )
        base = alt.Chart().encode(x, alt.Y("rate:Q", title="per 10,000 words"), colour)
        lines = base.mark_line(strokeJoin="round").encode(dash) + base.mark_circle(size=22, opacity=1)
        if not self._is_split:
            return Chart(self.title, spec_of(lines.properties(height=320)), data, notes)
        plot = spec_of(lines.properties(width=600, height=170))
        plot.pop("$schema", None)
        facet = {"row": {"field": "word", "type": "nominal", "sort": self._words, "title": None}}
        return Chart(
            self.title,
            {"facet": facet, "spec": plot, "resolve": {"scale": {"y": "independent"}}},
            data,
            notes,
        )
