"""Each term's rate on one side against its rate on the other: SVG on the page, a chart when saved."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import pandas as pd

from wordheft.counts.lookup.term_names import term_names
from wordheft.figures import colours, markup
from wordheft.figures.chart import Chart, Spec, spec_of
from wordheft.figures.point_labels import LabelRoom, shortened
from wordheft.figures.two_sides import SIDE_COLOURS, filter_lines, rate_text
from wordheft.groups.contrast import Contrast
from wordheft.memo import memoised
from wordheft.scoring.keyness import Measure

_WIDTH, _HEIGHT = 560, 450
_LEFT, _TOP, _ACROSS, _DOWN = 52, 8, 500, 400
_BOTTOM = _TOP + _DOWN
_COMMONEST = 600
NOTE = (
    f"Grey dots are the {_COMMONEST} commonest terms. On the diagonal both sides use a word equally often, "
    "and the further from it, the more one side prefers it."
)


@dataclass(frozen=True, eq=False)
class _Scale:
    """Logarithmic and the same on both axes, with a place of its own for a rate of 0."""

    zero: float
    highest: float

    def drawn(self, rates: np.ndarray) -> np.ndarray:
        return np.maximum(rates, self.zero)

    def share(self, rates: np.ndarray) -> np.ndarray:
        return 0.02 + 0.96 * np.log(self.drawn(rates) / self.zero) / np.log(self.highest / self.zero)

    @property
    def ticks(self) -> list[float]:
        rounds = (1,) if self.highest > 3000 * self.zero else (1, 3)
        values = (number * 10.0**power for power in range(-6, 5) for number in rounds)
        return [round(value, 6) for value in values if 1.9 * self.zero < value <= self.highest]


@memoised(1)
def _background(contrast: Contrast) -> tuple[_Scale, np.ndarray]:
    own, other = contrast.own.totals, contrast.other.totals
    every = np.flatnonzero(own.count + other.count)
    rates = own.rate(every) + other.rate(every)
    most = min(_COMMONEST, len(every))
    commonest = every[np.argpartition(-rates, most - 1)[:most]] if most else every
    rarest = 10_000 / max(own.n_words, other.n_words, 1)
    return _Scale(
        rarest / 2, max(float(side.rate(every).max(initial=rarest)) for side in (own, other))
    ), commonest


def _placed(room: LabelRoom, label: str, x: float, y: float) -> tuple[str, bool, int]:
    """The label if there is room for it, whether it stands on the left, and how far below its dot."""
    # Away from the diagonal first, where the dots are fewer.
    is_above = y > x
    for down, left in product((0, -8, 8) if is_above else (0, 8, -8), (is_above, not is_above)):
        way = -1 if left else 1
        if 0 < x + way * room.width(label) < 1.02 and room.claim(
            label, x + way * 0.005, y - down / _DOWN, left
        ):
            return label, left, down
    return "", False, 0


@dataclass(frozen=True, eq=False)
class RateScatter:
    contrast: Contrast
    measure: Measure
    top: int
    # The term that is being worked through.
    chosen: int | None = None

    title = "Rate against rate"

    def _rates(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.contrast.other.totals.rate(terms), self.contrast.own.totals.rate(terms)

    @cached_property
    def _marked(self) -> pd.DataFrame:
        """The listed terms, best first, with the labels that there is room for."""
        scale, _ = _background(self.contrast)
        sides = (self.contrast, self.contrast.swapped)
        listed = sorted(
            (rank, term, colour)
            for side, colour in zip(sides, SIDE_COLOURS, strict=True)
            for rank, term in enumerate(side.ranking(self.measure, self.top).terms.tolist())
        )
        colour_of = {} if self.chosen is None else {self.chosen: colours.BASELINE}
        colour_of |= {term: colour for _, term, colour in listed}
        terms = np.array(list(colour_of), np.intp)
        table = pd.DataFrame({"term": terms, "word": term_names(self.contrast.counts).shown(terms)})
        table["x"], table["y"] = self._rates(terms)
        xs, ys = (scale.share(rates).tolist() for rates in self._rates(terms))
        # A label keeps clear of the other dots.
        room = LabelRoom(6.2 / _ACROSS, 11 / _DOWN, [(x, x, y) for x, y in zip(xs, ys, strict=True)])
        placed = [
            _placed(room, shortened(word), x, y) for word, x, y in zip(table["word"], xs, ys, strict=True)
        ]
        return table.assign(colour=list(colour_of.values())).join(
            pd.DataFrame(placed, columns=["label", "left", "down"])
        )

    def _axis_titles(self) -> tuple[str, str]:
        x, y = (f"per 10,000 words in {side.name}" for side in (self.contrast.other, self.contrast.own))
        return x, y

    def html(self) -> str:
        scale, commonest = _background(self.contrast)

        def place(x: np.ndarray, y: np.ndarray) -> list[tuple[int, int]]:
            left, down = _LEFT + scale.share(x) * _ACROSS, _BOTTOM - scale.share(y) * _DOWN
            return list(
                zip(left.round().astype(int).tolist(), down.round().astype(int).tolist(), strict=True)
            )

        ticks = np.array([0, *scale.ticks])
        parts = [f'<path class="baseline" d="M{_LEFT} {_BOTTOM}l{_ACROSS} -{_DOWN}"/>']
        for tick, (x, y) in zip(ticks.tolist(), place(ticks, ticks), strict=True):
            parts.append(
                f'<path class="rule" d="M{_LEFT} {y}h{_ACROSS}M{x} {_TOP}v{_DOWN}"/>'
                f'<text class="axis" x="{_LEFT - 6}" y="{y + 4}" text-anchor="end">{tick:,g}</text>'
                f'<text class="axis" x="{x}" y="{_BOTTOM + 15}" text-anchor="middle">{tick:,g}</text>'
            )
        dots = "".join(f"M{x} {y}h0" for x, y in dict.fromkeys(place(*self._rates(commonest))))
        x_title, y_title = map(markup.text, self._axis_titles())
        parts.append(
            f'<path class="dots" d="{dots}"/>'
            f'<text class="axis" x="{_LEFT + _ACROSS / 2}" y="{_HEIGHT - 6}" text-anchor="middle">'
            f"{x_title}</text>"
            f'<text class="axis" transform="translate(11 {_TOP + _DOWN / 2}) rotate(-90)" '
            f'text-anchor="middle">{y_title}</text>'
        )
        marked = self._marked
        for row, (x, y) in zip(
            marked.itertuples(), place(marked["x"].to_numpy(), marked["y"].to_numpy()), strict=True
        ):
            word, side = (
                markup.text(row.word),
                f'x="{x - 7}" text-anchor="end"' if row.left else f'x="{x + 7}"',
            )
            parts.append(
                f'<g data-action="working" data-value="{word}"{" class=chosen" * (row.term == self.chosen)}>'
                f"<title>{word}: {rate_text(row.y)} against {rate_text(row.x)}</title>"
                f'<circle cx="{x}" cy="{y}" r="4" style="fill:{row.colour}"/>'
                f'<text {side} y="{y + 4 + row.down}">{markup.text(row.label)}</text></g>'
            )
        spoken = f"Scatter of each word's rate: {y_title} against {x_title}"
        return (
            f'<svg class="wh-sketch wh-scatter" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
            f'aria-label="{spoken}">'
            f"{''.join(parts)}</svg>{markup.paragraph(NOTE, 'muted')}"
        )

    def chart(self) -> Chart:
        import altair as alt

        scale, commonest = _background(self.contrast)
        grey = pd.DataFrame(dict(zip("xy", self._rates(commonest), strict=True)))
        ends = pd.DataFrame(dict.fromkeys("xy", (scale.zero, scale.highest)))
        data = pd.concat(
            [ends.assign(kind="diagonal"), grey.assign(kind="common"), self._marked.assign(kind="listed")]
        )
        data[["x", "y"]] = scale.drawn(data[["x", "y"]].to_numpy())
        axis = alt.Axis(
            values=[scale.zero, *scale.ticks],
            labelExpr=f"datum.value < {1.5 * scale.zero} ? '0' : format(datum.value, ',~g')",
        )
        log = alt.Scale(type="log", domain=[scale.zero, scale.highest], nice=False, padding=10)
        x_title, y_title = self._axis_titles()

        def layer(kind: str) -> alt.Chart:
            x, y = (
                alt.X("x:Q", title=x_title, scale=log, axis=axis),
                alt.Y("y:Q", title=y_title, scale=log, axis=axis),
            )
            return alt.Chart().transform_filter(f"datum.kind == '{kind}'").encode(x, y)

        side: Spec = {
            "align": alt.expr("datum.left ? 'right' : 'left'"),
            "dx": alt.expr("datum.left ? -7 : 7"),
        }
        layers = (
            layer("diagonal").mark_line(color=colours.BASELINE, strokeDash=[5, 3])
            + layer("common").mark_circle(color=colours.BASELINE, size=14, opacity=0.35)
            + layer("listed").mark_circle(size=55, opacity=1).encode(alt.Color("colour:N", scale=None))
            + layer("listed")
            .mark_text(fontSize=12, dy=alt.expr("datum.down"), **side)
            .encode(alt.Text("label:N"))
        )
        title = f"{self.contrast.own.name} against {self.contrast.other.name}, rate against rate"
        subtitle = (
            f"Coloured: the top {self.top} of each side by {self.measure.title}. Grey: the commonest terms."
        )
        return Chart(
            title,
            spec_of(layers.properties(height=512)),
            data,
            (subtitle, *filter_lines(self.contrast.counts)),
        )
