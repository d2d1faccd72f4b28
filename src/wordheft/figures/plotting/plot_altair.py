"""Paints a plot as an Altair chart, to be saved.

The axes have placed everything already, so each scale here runs from 0 to 1, and Vega chooses no tick.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap
from typing import Any

import altair as alt
import numpy as np

from wordheft.figures.chart import Spec, as_title
from wordheft.figures.plotting.axes import PlotAxis
from wordheft.figures.plotting.point_labels import DROPS, text_width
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

# In pixels.
_LEAST_WIDTH, _LEAST_GAP, _SAMPLE_WIDTH = 600, 90, 28
_OVERHANG, _HEADING_LETTER, _SUBHEADING_LETTER = 12, 7, 5
_OUTLINES = {"diamond": "diamond", "cross": "M-1 -1L1 1M-1 1L1 -1"}


def plot_spec(subplots: Sequence[Subplot], legend: Sequence[LegendEntry], columns: int) -> Spec:
    # A small plot is enlarged, so that its title and notes are not wider than it is.
    zoom = max(_LEAST_WIDTH / subplots[0].width, 1) if len(subplots) == 1 else 1
    headings = list(map(_heading_lines, subplots))
    painted = []
    for place, each in enumerate(subplots):
        start = place - place % columns
        heading = _heading(headings[place], headings[start : start + columns])
        painted.append(_subplot(each, f"labels{place}", zoom).properties(**heading))
    chart: Any = alt.concat(*painted, columns=columns, spacing=16)
    if legend:
        width = zoom * subplots[0].width * columns + _LEAST_GAP * (columns - 1)
        chart = alt.vconcat(_legend(legend, max(width, _LEAST_WIDTH)), chart, spacing=16)
    return chart.to_dict(validate=False)


def _table(rows: Iterable[Spec]) -> alt.Chart:
    return alt.Chart({"values": list(rows)})


def _legend(entries: Sequence[LegendEntry], width: float) -> Any:
    """Laid out here, since a legend of Vega's cannot mix widths, dashes and dots."""
    layers, left, top = [], 0, 6
    for name, pen, look, aside, _ in entries:
        label = f"{name} {aside}".strip()
        needs = _SAMPLE_WIDTH + text_width(label) + 12
        if left and left + needs > width:
            left, top = 0, top + 18
        entry, end = _table([{"label": label}]), left + _SAMPLE_WIDTH
        if look == "line":
            layers.append(entry.mark_rule(x=left, x2=end, **_stroke(pen)).encode(y=alt.value(top)))
        else:
            layers.append(entry.mark_point(x=end - 5, y=top, size=81, **_dot_style(look, pen.colour)))
        layers.append(entry.mark_text(x=end + 5, y=top, align="left").encode(text="label:N"))
        left += needs
    return alt.layer(*layers).properties(width=width, height=top + 6)


def _subplot(subplot: Subplot, name: str, zoom: float) -> Any:
    x, y = subplot.x, subplot.y
    # Labels may be users' text, so they are values, and never part of an expression.
    labels = alt.param(name, {"x": list(x.ticks.values()), "y": list(y.ticks.values())})
    scale = alt.Scale(domain=[0, 1], nice=False)
    return (
        alt.layer(*(layer for shape in subplot.shapes for layer in _layers(shape, x, y)))
        .encode(
            alt.X("x:Q", scale=scale, axis=_axis(x, f"{name}.x"), stack=None),
            alt.Y("y:Q", scale=scale, axis=_axis(y, f"{name}.y"), stack=None),
        )
        .add_params(labels)
        .properties(width=subplot.width * zoom, height=subplot.height * zoom)
    )


def _heading_lines(subplot: Subplot) -> tuple[list[str], list[str]]:
    room = subplot.width + _OVERHANG
    under = [
        line for part in subplot.subheading.split("\n") for line in wrap(part, room // _SUBHEADING_LETTER)
    ]
    return wrap(subplot.heading, room // _HEADING_LETTER), under


def _heading(own: tuple[list[str], list[str]], of_row: Sequence[tuple[list[str], list[str]]]) -> Spec:
    """Vega stands a heading on its plot, so blank lines under it bring those of a row to one level."""
    heading, under = own
    blanks = [" "] * (max(len(lines) for _, lines in of_row) - len(under))
    title = alt.Title(
        list(map(as_title, heading)), subtitle=under + blanks or "", anchor="start", frame="group"
    )
    return {"title": title} if heading else {}


def _axis(axis: PlotAxis, labels: str) -> alt.Axis | None:
    if not axis.ticks:
        return None
    shares = [round(share, 6) for share, _ in axis.placed_ticks]
    return alt.Axis(
        title=as_title(axis.title) if axis.title else None,
        values=shares,
        labelExpr=f"{labels}[indexof({shares}, datum.value)]",
        labelAngle=-90 if axis.is_upright else 0,
        labelLimit=axis.label_limit,
        labelFlush=False,
        grid=axis.has_grid,
    )


def _stroke(pen: Pen) -> Spec:
    return {
        "stroke": pen.colour,
        "strokeWidth": pen.width,
        "strokeDash": list(pen.dashes),
        "strokeCap": pen.ends,
        "opacity": pen.opacity,
    }


def _dot_style(look: str, colour: str) -> Spec:
    return {
        "shape": _OUTLINES.get(look, "circle"),
        "fill": "white" if look == "hollow" else colour,
        "stroke": "black" if look == "ringed" else colour,
        "strokeWidth": 1.5 if look in ("hollow", "cross", "ringed") else 0,
        "opacity": 1,
    }


def _points(shape: Polyline, x: PlotAxis, y: PlotAxis) -> alt.Chart:
    points = zip(x.shares(shape.x).tolist(), y.shares(shape.y).tolist(), strict=True)
    return _table({"x": across, "y": up} for across, up in points)


def _spans(shape: Segments | Rectangles, x: PlotAxis, y: PlotAxis) -> alt.Chart:
    rows = (dict(zip(("x", "y", "x2", "y2"), row, strict=True)) for row in shape.shares(x, y).tolist())
    return _table(rows).encode(x2="x2:Q", y2="y2:Q")


def _texts(rows: Iterable[Spec]) -> alt.Chart:
    """Each row has x, y, text, side, gap, drop and is_bold."""
    marks = _table(rows).mark_text(
        align=alt.expr("{left: 'right', centre: 'center', right: 'left'}[datum.side]"),
        dx=alt.expr("{left: -1, centre: 0, right: 1}[datum.side] * datum.gap"),
        dy=alt.expr("datum.drop"),
        fontWeight=alt.expr("datum.is_bold ? 'bold' : 'normal'"),
    )
    return marks.encode(text="text:N")


def _layers(shape: Shape, x: PlotAxis, y: PlotAxis) -> Iterator[alt.Chart]:
    match shape:
        case Polyline():
            yield _points(shape, x, y).mark_line(strokeJoin="round", **_stroke(shape.pen))
        case Area():
            edges = np.broadcast(x.shares(shape.x), y.shares(shape.y), y.shares(shape.y2))
            rows = (dict(zip(("x", "y", "y2"), map(float, row), strict=True)) for row in edges)
            yield _table(rows).mark_area(color=shape.colour, opacity=shape.opacity).encode(y2="y2:Q")
        case Segments():
            yield _spans(shape, x, y).mark_rule(**_stroke(shape.pen))
        case Rectangles():
            yield _spans(shape, x, y).mark_rect(color=shape.colour, opacity=shape.opacity)
        case Dots():
            yield from _dots(shape, x, y)
        case Annotations():
            yield _texts(
                each._asdict() | {"x": across, "y": up, "gap": 5, "drop": 0}
                for each, across, up in placed(shape.annotations, x, y)
            )


def _dots(shape: Dots, x: PlotAxis, y: PlotAxis) -> Iterator[alt.Chart]:
    alike: dict[tuple[str, str], list[Spec]] = {}
    labels, leaders = [], []
    for dot, across, up in placed(shape.dots, x, y):
        at, (side, level, (right, rise)) = {"x": across, "y": up}, dot.offset
        alike.setdefault((dot.look, dot.colour), []).append(at)
        if dot.label:
            beside = {"side": side, "gap": 8, "drop": DROPS[level], "x": across + right, "y": up + rise}
            leaders += [at | {"x2": beside["x"], "y2": beside["y"]}] * bool(right or rise)
            labels.append(at | beside | {"text": dot.label, "is_bold": dot.look == "ringed"})
    if leaders:
        yield _table(leaders).mark_rule(stroke="black", opacity=0.5).encode(x2="x2:Q", y2="y2:Q")
    for (look, colour), places in alike.items():
        yield _table(places).mark_point(size=shape.size**2, **_dot_style(look, colour))
    yield _texts(labels)
