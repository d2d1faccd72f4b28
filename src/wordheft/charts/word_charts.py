"""Where a word occurs: within a document, across the corpus, and against its clustering."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import cycle, islice

import altair as alt
import numpy as np
import pandas as pd

from wordheft.analysis.density import density
from wordheft.charts import colours
from wordheft.charts.chart import WORD_CLICK, Chart, Spec, spec_of
from wordheft.charts.labels import LabelRoom
from wordheft.counting import Counts, positions
from wordheft.memo import remembered

_MOST_MARKS = 120
_POINTS_APART, _STRAIGHT = 8, 0.001
_Y_ROOM: Spec = {"minExtent": 110, "maxExtent": 110}


@lru_cache(maxsize=16)
def _position_specs(length: int) -> tuple[Spec, Spec]:
    x = alt.X(
        "position:Q",
        title="position in the document, in words",
        scale=alt.Scale(domain=[0, length], nice=False),
    )
    # Words are users' text, so they stay in the data; the order of appearance gives each its colour.
    colour: Spec = {"sort": None, "scale": alt.Scale(range=list(islice(cycle(colours.OTHERS), 12)))}
    legend = alt.Legend(title=None, orient="bottom", columns=3, symbolType="stroke", symbolSize=500)
    curves = (
        alt.Chart()
        .mark_line(strokeWidth=2)
        .encode(
            x,
            alt.Y("density:Q", title="density (1 = even)", axis=alt.Axis(**_Y_ROOM)),
            alt.Color("word:N", legend=legend, **colour),
            alt.StrokeDash("word:N", sort=None, scale=alt.Scale(range=colours.DASHES), legend=legend),
        )
    )
    ticks = (
        alt.Chart()
        .mark_tick(thickness=1.5, opacity=1)
        .encode(
            x,
            alt.Y("word:N", sort=None, title="word", axis=alt.Axis(labelLimit=105, **_Y_ROOM)),
            alt.Color("word:N", legend=None, **colour),
        )
    )
    return spec_of(curves.properties(height=380)), spec_of(ticks.properties(height=alt.Step(22)))


@remembered(32)
def _curve_and_marks(counts: Counts, document: int, word: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Only the points that show: a curve's bends, and marks that do not fall on one another."""
    places, length = positions(counts, document, word), int(counts.n_words[document])
    grid, heights = density(places, length)
    heights = heights * length
    is_drawn = np.abs(np.diff(heights, 2, prepend=np.inf, append=np.inf)) > _STRAIGHT * heights.max()
    is_drawn[::_POINTS_APART] = True
    if len(places) > _MOST_MARKS:
        places = places[np.unique(places.astype(np.int64) * _MOST_MARKS // length, return_index=True)[1]]
    curve = pd.DataFrame({"word": word, "position": grid[is_drawn], "density": heights[is_drawn]})
    return curve, pd.DataFrame({"word": word, "position": places})


def position_charts(counts: Counts, document: int, words: Sequence[str]) -> tuple[Chart, Chart]:
    """Density curves, and a mark for each occurrence."""
    curves, ticks = zip(*(_curve_and_marks(counts, document, word) for word in words), strict=True)
    length = int(counts.n_words[document])
    curve_spec, tick_spec = _position_specs(length)
    return (
        Chart(
            "How densely each word occurs along the document",
            curve_spec,
            pd.concat(curves, ignore_index=True),
        ),
        Chart("Occurrences, with close ones as one mark", tick_spec, pd.concat(ticks, ignore_index=True)),
    )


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
