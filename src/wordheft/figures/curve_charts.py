"""idf against df, tf against count, and the histograms under them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from itertools import cycle, islice

import altair as alt
import pandas as pd

from wordheft.figures import colours
from wordheft.figures.chart import Chart, Spec, spec_of
from wordheft.figures.curve_figures import CURRENT, XAxis, y_title
from wordheft.figures.point_labels import LabelRoom, marks
from wordheft.ranking.curves import Curve
from wordheft.ranking.ranking import Ranking

# The same room for every y axis, so that a histogram lines up under its curve.
_Y_ROOM: Spec = {"minExtent": 52, "maxExtent": 52}


def _x(field: str, x: XAxis) -> alt.X:
    scale = alt.Scale(type="log" if x.is_log else "linear", domain=list(x.domain), nice=False, zero=False)
    axis = alt.Axis(values=x.ticks, format=",d", grid=False)
    return alt.X(f"{field}:Q", title=x.title, scale=scale, axis=axis)


@lru_cache(maxsize=32)
def _curve_spec(x: XAxis, y_title: str, names: tuple[str, ...], height: int) -> Spec:
    others = len(names) - (CURRENT in names)
    legend = alt.Legend(title=None, orient="bottom", columns=3, symbolType="stroke", symbolSize=500)
    palette = [*islice(cycle(colours.OTHERS), others), colours.CURRENT]
    dashes = [*islice(cycle(colours.DASHES[1:]), others), colours.DASHES[0]]
    base = alt.Chart().encode(_x("x", x), alt.Y("y:Q", title=y_title, axis=alt.Axis(**_Y_ROOM)))
    lines = base.transform_filter("datum.line").encode(
        alt.Color("line:N", scale=alt.Scale(domain=names, range=palette), legend=legend),
        alt.StrokeDash("line:N", scale=alt.Scale(domain=names, range=dashes), legend=legend),
    )
    # The bold line goes underneath, so that a variant which coincides with it still shows.
    is_current = f"datum.line == '{CURRENT}'"
    words = base.transform_filter("datum.word")
    dots = words.mark_circle(size=90, opacity=1, color=colours.CURRENT)
    label = words.mark_text(
        align=alt.expr("datum.left ? 'right' : 'left'"),
        dx=alt.expr("datum.left ? -8 : 8"),
        dy=alt.expr(f"datum.left ? -9 : {-9 if x.axis == 'df' else 9}"),
        color=colours.TEXT,
        fontSize=12,
    )
    layers = alt.layer(
        lines.transform_filter(is_current).mark_line(strokeWidth=5),
        lines.transform_filter(f"!({is_current})").mark_line(strokeWidth=2),
        dots,
        label.encode(alt.Text("label:N")),
    )
    return spec_of(layers.properties(height=height, padding={"top": 14}))


def curve_chart(
    title: str, curves: Mapping[str, Curve], ranking: Ranking | None = None, height: int = 400
) -> Chart:
    """The curve named CURRENT, which comes last, is drawn bold and carries the ranking's words."""
    frames = [
        pd.DataFrame({"line": name, "x": curve.points, "y": curve.at(curve.points)})
        for name, curve in curves.items()
    ]
    data = pd.concat(frames).assign(word="", label="", left=False)
    last = [*curves.values()][-1]
    if ranking:
        span = float(data["y"].max() - min(data["y"].min(), 0)) or 1
        rows = [
            ("", mark.x, mark.y, mark.words[0], mark.label, mark.on_the_left)
            for mark in marks(last, ranking, span, LabelRoom(0.012, 0.055))
        ]
        data = pd.concat([data, pd.DataFrame(rows, columns=data.columns)])
    x = XAxis(last.axis, last.weighting.df_threshold, int(last.points[-1]))
    spec = _curve_spec(x, y_title(last), tuple(curves), height)
    return Chart(title, spec, data.reset_index(drop=True))


@lru_cache(maxsize=8)
def _histogram_spec(x: XAxis) -> Spec:
    ticks = [0, *(10**power for power in range(1, 8))]
    bars = alt.Chart().mark_rect(color=colours.CURRENT, opacity=0.7)
    return spec_of(
        bars.transform_calculate(start="datum.low - 0.45", end="datum.high + 0.45", zero="0")
        .encode(
            _x("start", x),
            alt.X2("end:Q"),
            alt.Y(
                "terms:Q",
                title="terms (log scale)",
                scale=alt.Scale(type="symlog"),
                axis=alt.Axis(values=ticks, format=",d", **_Y_ROOM),
            ),
            alt.Y2("zero:Q"),
        )
        .properties(height=170)
    )


def histogram_chart(title: str, x: XAxis, bins: pd.DataFrame) -> Chart:
    return Chart(title, _histogram_spec(x), bins)
