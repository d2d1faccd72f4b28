"""Paints a plot on the page. It runs for every step of a slider, so it is quick and its HTML is short.

Lines and bars are SVG that stretches with the page. Words and dots are HTML on top, and keep their size.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, repeat
from typing import Any

import numpy as np

from wordheft.figures import markup
from wordheft.figures.plotting.axes import PlotAxis
from wordheft.figures.plotting.point_labels import text_width
from wordheft.figures.plotting.shapes import (
    Annotations,
    Area,
    Dots,
    LegendEntry,
    Pen,
    Polyline,
    Rectangles,
    Segments,
    Shape,
    Subplot,
    placed,
)
from wordheft.memo import memoised

# Of the SVG, in both directions. The style sheet turns it over, so that y runs upwards.
_UNITS = 1000
# In pixels.
_TITLE_ROOM, _LEAST_TICK_ROOM, _UPRIGHT_TICK_ROOM = 18, 32, 12


def plot_html(subplots: Sequence[Subplot], legend: Sequence[LegendEntry], columns: int, spoken: str) -> str:
    entries = "".join(map(_legend_entry, legend))
    # The same for all, so that subplots line up.
    margin = max(_TITLE_ROOM * bool(each.y.title) + _tick_room(each.y) for each in subplots)
    return (entries and f'<div class="wh-legend">{entries}</div>') + (
        f'<div class="wh-plot" style="--columns:{columns};--margin:{margin}">'
        f"{''.join(_subplot(each, spoken) for each in subplots)}</div>"
    )


def _legend_entry(entry: LegendEntry) -> str:
    if entry.look == "line":
        sample = f'<svg aria-hidden="true"><path {_stroke(entry.pen)} d="M0 5h28"/></svg>'
    else:
        sample = f'<b class="{entry.look}" style="--ink:{entry.pen.colour}"></b>'
    name = (
        markup.button(entry.name, entry.action, entry.name) if entry.action else markup.isolated(entry.name)
    )
    aside = entry.aside and f"<small>{markup.text(entry.aside)}</small>"
    return f"<span>{sample}{name}{aside}</span>"


def _tick_room(axis: PlotAxis) -> int:
    """For the longest label. Numbers seldom need more than the least, so a plot stands still in a drag."""
    if not axis.ticks:
        return 0
    return min(max(_LEAST_TICK_ROOM, *map(text_width, axis.ticks.values())), axis.label_limit) + 8


def _subplot(subplot: Subplot, spoken: str) -> str:
    x, y = subplot.x, subplot.y
    lines, words = [_grid(x, y)], [_y_axis(y)]
    for shape in subplot.shapes:
        (words if isinstance(shape, Dots | Annotations) else lines).append(_painted(shape, x, y))
    axes = " against ".join(filter(None, (y.title, x.title)))
    label = markup.text(": ".join(filter(None, (spoken, subplot.heading, axes))))
    heading = subplot.heading and f"<strong>{markup.isolated(subplot.heading)}</strong>"
    heading += "".join(
        f"<small>{markup.text(line)}</small>" for line in subplot.subheading.split("\n") if line
    )
    return (
        f'<div>{heading}<div class="area" style="--height:{subplot.height}" role="img" aria-label="{label}">'
        f"{_svg(lines)}{''.join(words)}</div>{_x_axis(x)}</div>"
    )


def _svg(parts: Sequence[str]) -> str:
    return f'<svg viewBox="0 0 {_UNITS} {_UNITS}" preserveAspectRatio="none">{"".join(parts)}</svg>'


def _grid(x: PlotAxis, y: PlotAxis) -> str:
    path = "".join(f"M0 {up * _UNITS:.0f}H{_UNITS}" for up, _ in y.placed_ticks if y.has_grid)
    reach = _UNITS if x.has_grid else -15
    path += "".join(f"M{across * _UNITS:.0f} 0V{reach}" for across, _ in x.placed_ticks)
    return f'<path class="rule" d="{path}"/>'


@memoised(1)
def _y_axis(y: PlotAxis) -> str:
    ticks = "".join(
        f'<small style="bottom:{share:.1%}" dir="auto">{markup.text(label)}</small>'
        for share, label in y.placed_ticks
    )
    return ticks + (y.title and f"<i>{markup.text(y.title)}</i>")


@memoised(1)
def _x_axis(x: PlotAxis) -> str:
    """Where the ticks do not get the width that they need, the style sheet leaves some out."""
    if not any(x.ticks.values()):
        return ""
    ticks = "".join(
        f'<small style="left:{share:.1%}" dir="auto">{markup.text(label)}</small>'
        for share, label in x.placed_ticks
    )
    longest = max(map(text_width, x.ticks.values()))
    needs = len(x.ticks) * (_UPRIGHT_TICK_ROOM if x.is_upright else longest)
    kind, height = ("ticks upright", _tick_room(x)) if x.is_upright else ("ticks", 18)
    title = x.title and f"<i>{markup.text(x.title)}</i>"
    style = f"--needs:{needs}px;--height:{height}"
    return f'<div class="{kind}" style="{style}" aria-hidden="true">{ticks}</div>{title}'


def _in_units(shares: np.ndarray) -> list[Any]:
    return (shares * _UNITS).round().astype(int).tolist()


def _points(across: np.ndarray, up: np.ndarray) -> str:
    return " ".join(map("{},{}".format, _in_units(across), _in_units(up)))


def _stroke(pen: Pen) -> str:
    stroke = f'stroke="{pen.colour}" stroke-width="{pen.width:g}"'
    stroke += f' stroke-dasharray="{" ".join(map(str, pen.dashes))}"' * bool(pen.dashes)
    stroke += f' opacity="{pen.opacity:g}"' * (pen.opacity < 1)
    return stroke + ' stroke-linecap="round"' * (pen.ends == "round")


def _click(action: str, word: str) -> str:
    return word and f' data-action="{action}" data-value="{markup.text(word)}"'


# A figure keeps the shapes that no slider changes, so most frames use them again.
@memoised(1)
def _painted(shape: Shape, x: PlotAxis, y: PlotAxis) -> str:
    match shape:
        case Polyline():
            return (
                f'<polyline {_stroke(shape.pen)} points="{_points(x.shares(shape.x), y.shares(shape.y))}"/>'
            )
        case Area():
            across, up, back = x.shares(shape.x), y.shares(shape.y), y.shares(shape.y2)
            returning = across[::-1] if back.ndim else across[[-1, 0]]
            back = np.broadcast_to(back, returning.shape)[::-1]
            points = _points(np.append(across, returning), np.append(up, back))
            return f'<polygon fill="{shape.colour}" fill-opacity="{shape.opacity:g}" points="{points}"/>'
        case Segments():
            path = "".join(
                f"M{x1} {y1}l{x2 - x1} {y2 - y1}"
                for x1, y1, x2, y2 in dict.fromkeys(map(tuple, _in_units(shape.shares(x, y))))
            )
            return f'<path {_stroke(shape.pen)} d="{path}"/>'
        case Rectangles():
            paths = "".join(
                f'<path d="M{x1} {y1}H{x2}V{y2}H{x1}">'
                f"{tooltip and f'<title>{markup.text(tooltip)}</title>'}</path>"
                for (x1, y1, x2, y2), tooltip in zip(
                    _in_units(shape.shares(x, y)), chain(shape.tooltips, repeat("")), strict=False
                )
            )
            return f'<g fill="{shape.colour}" opacity="{shape.opacity:g}">{paths}</g>'
        case Dots():
            return _dots(shape, x, y)
        case Annotations():
            return _annotations(shape, x, y)


def _dots(shape: Dots, x: PlotAxis, y: PlotAxis) -> str:
    marks, leaders = [], []
    for dot, across, up in placed(shape.dots, x, y):
        side, level, (right, rise) = dot.offset
        about = f'title="{markup.text(dot.tooltip)}"{_click(shape.action, dot.word)}'
        needs = f'style="--needs:{dot.least_width}"'
        label = dot.label and f'<bdi class="{side} {level}" {needs}>{markup.text(dot.label)}</bdi>'
        if right or rise:
            marks.append(f'<b style="left:{across + right:.1%};bottom:{up + rise:.1%}" {about}>{label}</b>')
            path = "M{:.0f} {:.0f}l{:.0f} {:.0f}".format(
                *(_UNITS * each for each in (across, up, right, rise))
            )
            leaders.append(f'<path {needs} d="{path}"/>')
            label = ""
        style = f"left:{across:.1%};bottom:{up:.1%};--ink:{dot.colour}"
        marks.append(f'<b class="{dot.look}" style="{style}" {about}>{label}</b>')
    lines = _svg(leaders) if leaders else ""
    return f'<div class="dots" style="--size:{shape.size}px">{lines}{"".join(marks)}</div>'


def _annotations(shape: Annotations, x: PlotAxis, y: PlotAxis) -> str:
    spans = []
    for each, across, up in placed(shape.annotations, x, y):
        edge, at = ("right", 1 - across) if each.side == "left" else ("left", across)
        kinds = f"{each.side}wards{' bold' * each.is_bold}"
        spans.append(
            f'<span class="{kinds}" style="{edge}:{at:.1%};max-width:{1 - at:.0%};bottom:{up:.1%}"'
            f"{_click(shape.action, each.word)}>{markup.text(each.text)}</span>"
        )
    return f"<div>{''.join(spans)}</div>"
