"""A word across the corpus, and words' scores against their clustering."""

from __future__ import annotations

from functools import cache, lru_cache

import altair as alt
import numpy as np
import pandas as pd

from wordheft.figures import colours
from wordheft.figures.chart import WORD_CLICK, Chart, Spec, spec_of
from wordheft.figures.point_labels import LabelRoom


@lru_cache(maxsize=8)
def _spread_spec(measure: str, unit: str) -> Spec:
    axis = alt.Axis(labelAngle=-90, labelLimit=190, labelOverlap="greedy")
    return spec_of(
        alt.Chart()
        .mark_bar(color=colours.CURRENT)
        .encode(
            alt.X("label:N", sort=None, title=unit, axis=axis),
            alt.Y(f"{measure}:Q", title=measure if unit == "document" else f"mean {measure} per document"),
            tooltip=[
                alt.Tooltip("label:N", title=unit),
                alt.Tooltip("count:Q", format=",.4~r"),
                alt.Tooltip("score:Q", format=".4~g"),
            ],
        )
        .properties(height=400)
    )


def spread_chart(word: str, bars: pd.DataFrame, measure: str, grouped: bool) -> Chart:
    unit = "group of documents" if grouped else "document"
    return Chart(f"The {measure} of “{word}” across the corpus", _spread_spec(measure, unit), bars)


@cache
def _burst_spec() -> Spec:
    kinds = ["clusters, but is not a top keyword", "top keyword"]
    legend = alt.Legend(title=None, orient="bottom", labelLimit=300)
    base = (
        alt.Chart()
        .transform_calculate(kind=f"datum.missed ? '{kinds[0]}' : '{kinds[1]}'")
        .encode(
            alt.X(
                "score:Q", title="score under the current weighting", scale=alt.Scale(padding=12, nice=False)
            ),
            alt.Y("burst:Q", title="burst: how strongly it clusters", scale=alt.Scale(padding=12)),
        )
    )
    dots = base.mark_point(filled=True, size=90, opacity=0.9, cursor="pointer").encode(
        alt.Color(
            "kind:N", scale=alt.Scale(domain=kinds, range=[colours.OTHERS[0], colours.CURRENT]), legend=legend
        ),
        alt.Shape("kind:N", scale=alt.Scale(domain=kinds, range=["diamond", "circle"]), legend=legend),
        tooltip=[
            "word:N",
            alt.Tooltip("score:Q", format=".4~g"),
            alt.Tooltip("burst:Q", format=".3~g"),
            "count:Q",
            "df:Q",
        ],
    )
    side: Spec = {"align": alt.expr("datum.left ? 'right' : 'left'"), "dx": alt.expr("datum.left ? -8 : 8")}
    labels = base.mark_text(color=colours.TEXT, fontSize=12, **side).encode(alt.Text("label:N"))
    return spec_of(
        (dots.add_params(alt.selection_point(WORD_CLICK, fields=["word"])) + labels).properties(height=450)
    )


def burst_chart(words: pd.DataFrame) -> Chart:
    # Too few occurrences have no burst to plot.
    words = words[words["burst"] != 0].sort_values("burst", ascending=False)
    xs, ys = ((words[name] - words[name].min()) / (np.ptp(words[name]) or 1) for name in ("score", "burst"))
    room = LabelRoom(0.017, 0.05)
    labels = [
        word if room.claim(word, x, y, x > 0.7) else ""
        for word, x, y in zip(words["word"], xs, ys, strict=True)
    ]
    return Chart("Clustering against score", _burst_spec(), words.assign(label=labels, left=xs > 0.7))
