"""idf against df, tf against count, and the histograms under them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from itertools import cycle, islice

import altair as alt
import pandas as pd

from wordheft.analysis.curves import LINEAR_UP_TO, Axis, Curve
from wordheft.analysis.ranking import Ranking
from wordheft.charts import colours
from wordheft.charts.chart import WORD_CLICK, Chart, Spec, spec_of
from wordheft.charts.labels import LabelRoom, df_meaning, marks

CURRENT = "current setting"
# The same room for every y axis, so that a histogram lines up under its curve.
_Y_ROOM: Spec = {"minExtent": 52, "maxExtent": 52}


def _x_title(axis: Axis, df_threshold: int) -> str:
    return df_meaning(df_threshold) if axis == "df" else "count: occurrences in the document"


def _x(field: str, title: str, highest: int) -> alt.X:
    if highest > LINEAR_UP_TO:
        scale = alt.Scale(type="log", domain=[0.5, highest + 0.5], nice=False)
        ticks = [step * 10**power for power in range(9) for step in (1, 3) if step * 10**power <= highest]
    else:
        scale = alt.Scale(domain=[0.5, highest + 0.5], nice=False, zero=False)
        ticks = list(range(1, highest + 1)) if highest <= 20 else [1, *range(5, highest + 1, 5)]
    return alt.X(
        f"{field}:Q",
        title=title + " (log scale)" * (highest > LINEAR_UP_TO),
        scale=scale,
        axis=alt.Axis(values=ticks, format=",d", grid=False),
    )


@lru_cache(maxsize=32)
def _curve_spec(
    axis: Axis, x_title: str, highest: int, y_title: str, names: tuple[str, ...], height: int
) -> Spec:
    others = len(names) - (CURRENT in names)
    legend = alt.Legend(title=None, orient="bottom", columns=3, symbolType="stroke", symbolSize=500)
    palette = [*islice(cycle(colours.OTHERS), others), colours.CURRENT]
    dashes = [*islice(cycle(colours.DASHES[1:]), others), colours.DASHES[0]]
    base = alt.Chart().encode(
        _x("x", x_title, highest), alt.Y("y:Q", title=y_title, axis=alt.Axis(**_Y_ROOM))
    )
    lines = base.transform_filter("datum.line").encode(
        alt.Color("line:N", scale=alt.Scale(domain=names, range=palette), legend=legend),
        alt.StrokeDash("line:N", scale=alt.Scale(domain=names, range=dashes), legend=legend),
    )
    # The bold line goes underneath, so that a variant which coincides with it still shows.
    is_current = f"datum.line == '{CURRENT}'"
    words = base.transform_filter("datum.word")
    dots = words.mark_circle(size=90, opacity=1, color=colours.CURRENT, cursor="pointer").encode(
        tooltip=[
            alt.Tooltip("words:N"),
            alt.Tooltip("x:Q", title=axis),
            alt.Tooltip("y:Q", title=y_title, format=".4"),
        ]
    )
    label = words.mark_text(
        align=alt.expr("datum.left ? 'right' : 'left'"),
        dx=alt.expr("datum.left ? -8 : 8"),
        dy=alt.expr(f"datum.left ? -9 : {-9 if axis == 'df' else 9}"),
        color=colours.TEXT,
        fontSize=12,
    )
    layers = alt.layer(
        lines.transform_filter(is_current).mark_line(strokeWidth=5),
        lines.transform_filter(f"!({is_current})").mark_line(strokeWidth=2),
        dots.add_params(alt.selection_point(WORD_CLICK, fields=["word"])),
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
    data = pd.concat(frames).assign(word="", words="", label="", left=False)
    last = [*curves.values()][-1]
    if ranking:
        span = float(data["y"].max() - min(data["y"].min(), 0)) or 1
        rows = [
            ("", mark.x, mark.y, mark.words[0], ", ".join(mark.words), mark.label, mark.on_the_left)
            for mark in marks(last, ranking, span, LabelRoom(0.012, 0.055))
        ]
        data = pd.concat([data, pd.DataFrame(rows, columns=data.columns)])
    part = "idf" if last.axis == "df" else "tf"
    y_title = (f"{part} or score" if last.weighting.formula else part) + ", scaled to 1" * last.scaled
    spec = _curve_spec(
        last.axis,
        _x_title(last.axis, last.weighting.df_threshold),
        int(last.points[-1]),
        y_title,
        tuple(curves),
        height,
    )
    return Chart(title, spec, data.reset_index(drop=True))


@lru_cache(maxsize=8)
def _histogram_spec(axis: Axis, x_title: str, highest: int) -> Spec:
    ticks = [0, *(10**power for power in range(1, 8))]
    bars = alt.Chart().mark_rect(color=colours.CURRENT, opacity=0.7)
    return spec_of(
        bars.transform_calculate(start="datum.low - 0.45", end="datum.high + 0.45", zero="0")
        .encode(
            _x("start", x_title, highest),
            alt.X2("end:Q"),
            alt.Y(
                "terms:Q",
                title="terms (log scale)",
                scale=alt.Scale(type="symlog"),
                axis=alt.Axis(values=ticks, format=",d", **_Y_ROOM),
            ),
            alt.Y2("zero:Q"),
            tooltip=[
                alt.Tooltip("low:Q", title=f"{axis} from"),
                alt.Tooltip("high:Q", title="to"),
                alt.Tooltip("terms:Q", format=","),
            ],
        )
        .properties(height=170)
    )


def histogram_chart(axis: Axis, histogram: pd.DataFrame, df_threshold: int) -> Chart:
    title = f"How many of the {'corpus' if axis == 'df' else 'document'}'s terms have each {axis}"
    return Chart(
        title, _histogram_spec(axis, _x_title(axis, df_threshold), int(histogram["high"].max())), histogram
    )
