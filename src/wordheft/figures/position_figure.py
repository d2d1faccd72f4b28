"""Where words occur in a document: their density curves above a row of marks for each, on one axis."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from math import ceil, floor, log10

import numpy as np
import pandas as pd

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import positions
from wordheft.figures import colours, markup
from wordheft.figures.chart import PICTURE_WIDTH, Chart, spec_of
from wordheft.memo import memoised
from wordheft.ranking.dispersion import density

_ACROSS, _UP = "position in the document, in words", "density (1 = even)"
_NOTE = "Keywords peak where their subject comes up; the commonest words lie flat. Marks are occurrences."
# The drawing is this many units wide and high, and is stretched to fit. Its labels are HTML, and are not.
_UNITS = 1000
_POINTS_APART, _STRAIGHT = 8, 0.001


@dataclass(frozen=True, eq=False)
class _Trail:
    word: str
    count: int
    marks: np.ndarray
    points: np.ndarray
    heights: np.ndarray


@memoised(32)
def _trail(counts: Counts, document: int, word: str) -> _Trail:
    """Only the points that show: a curve's bends, and marks that do not fall on one another."""
    places, length = positions(counts, document, word), int(counts.n_words[document])
    grid, heights = density(places, length)
    is_drawn = np.abs(np.diff(heights, 2, prepend=np.inf, append=np.inf)) > _STRAIGHT * heights.max()
    is_drawn[::_POINTS_APART] = True
    apart = np.unique(places.astype(np.int64) * _UNITS // length, return_index=True)[1]
    return _Trail(word, len(places), places[apart], grid[is_drawn], heights[is_drawn] * length)


def _round_step(span: float) -> int:
    """1, 2 or 5 times a power of ten, such that seven steps cover the span."""
    power = 10 ** max(floor(log10(span / 7)), 0)
    return next(power * size for size in (1, 2, 5, 10) if 7 * power * size >= span)


def _drawing(shapes: str, spoken: str) -> str:
    return (
        f'<svg viewBox="0 0 {_UNITS} {_UNITS}" preserveAspectRatio="none" role="img" '
        f'aria-label="{markup.text(spoken)}">{shapes}</svg>'
    )


class PositionFigure:
    title = "How densely each word occurs along the document"

    def __init__(self, counts: Counts, document: int, words: Sequence[str]) -> None:
        self._length = int(counts.n_words[document])
        self._trails = [_trail(counts, document, word) for word in words]

    def _styled(self) -> Iterator[tuple[_Trail, str, tuple[int, ...]]]:
        return zip(self._trails, cycle(colours.OTHERS), cycle(colours.DASHES))

    def html(self) -> str:
        highest = max(trail.heights.max() for trail in self._trails)
        step = _round_step(highest)
        top = ceil(highest / step) * step
        levels, ticks = range(0, top + 1, step), range(0, self._length + 1, _round_step(self._length))
        across, up = _UNITS / self._length, _UNITS / top

        rules = "".join(f"M0 {level * up:.0f}H{_UNITS}" for level in levels)
        rules += "".join(f"M{tick * across:.0f} 0V{_UNITS}" for tick in ticks)
        curves, rows = [f'<path class="rule" d="{rules}"/>'], []
        for trail, colour, dashes in self._styled():
            pen = f'stroke="{colour}" stroke-dasharray="{" ".join(map(str, dashes))}"'
            points = np.column_stack([trail.points * across, _UNITS - trail.heights * up]).tolist()
            curves.append(f'<polyline {pen} points="{" ".join(f"{x:.0f},{y:.0f}" for x, y in points)}"/>')
            strokes = "".join(f"M{x:.0f} 0V{_UNITS}" for x in (trail.marks * across).tolist())
            marks = _drawing(f'<path stroke="{colour}" d="{strokes}"/>', f"Occurrences of {trail.word}")
            rows.append(
                f'<div class="key">{markup.word(trail.word)}<small>{trail.count:,}×</small>'
                f'<svg aria-hidden="true"><path {pen} d="M0 2h28"/></svg></div>'
                f'<div class="marks">{marks}</div>'
            )
        left = "".join(f'<small style="bottom:{level / top:.1%}">{level:,}</small>' for level in levels)
        below = "".join(f'<small style="left:{tick / self._length:.1%}">{tick:,}</small>' for tick in ticks)
        return (
            f'{markup.heading(self.title)}{markup.paragraph(_NOTE, "muted")}<div class="wh-positions">'
            f'<div class="up"><span>{_UP}</span>{left}</div>'
            f'<div class="curves">{_drawing("".join(curves), self.title)}</div>{"".join(rows)}'
            f'<div class="across">{below}<span>{_ACROSS}</span></div></div>'
        )

    def chart(self) -> Chart:
        import altair as alt

        trails, inks, dashes = zip(*self._styled(), strict=True)
        x = alt.X("position:Q", title=_ACROSS, scale=alt.Scale(domain=[0, self._length], nice=False))
        # Words are users' text, so they stay in the data; the order of appearance gives each its colour.
        legend = alt.Legend(title=None, symbolType="stroke", symbolSize=500)
        colour = alt.Color("word:N", sort=None, scale=alt.Scale(range=inks))
        dash = alt.StrokeDash("word:N", sort=None, scale=alt.Scale(range=dashes), legend=legend)
        curves = alt.Chart(width=PICTURE_WIDTH, height=260).transform_filter("isValid(datum.density)")
        marks = alt.Chart(width=PICTURE_WIDTH).transform_filter("!isValid(datum.density)")
        both = alt.vconcat(
            curves.mark_line(strokeWidth=2).encode(
                x, alt.Y("density:Q", title=_UP), colour.legend(legend), dash
            ),
            marks.mark_tick(thickness=1, opacity=1).encode(
                x, alt.Y("word:N", sort=None, title=None), colour.legend(None)
            ),
        ).resolve_scale(color="independent", strokeDash="independent")
        parts = [pd.DataFrame({"word": t.word, "position": t.points, "density": t.heights}) for t in trails]
        parts += [pd.DataFrame({"word": t.word, "position": t.marks}) for t in trails]
        return Chart(self.title, spec_of(both), pd.concat(parts, ignore_index=True))
