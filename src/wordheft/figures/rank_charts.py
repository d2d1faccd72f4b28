"""Keywords as bars, and their moves from the baseline as a slope chart."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from math import floor, log10

import altair as alt
import pandas as pd

from wordheft.figures import colours
from wordheft.figures.chart import Chart, Spec, spec_of
from wordheft.figures.slope_figure import Slope
from wordheft.ranking.narration import formula_in_full
from wordheft.ranking.ranking import Ranking
from wordheft.wording import figure


@cache
def _bar_spec() -> Spec:
    base = alt.Chart().encode(
        alt.X("score:Q", axis=alt.Axis(grid=False, tickCount=6)),
        alt.Y("word:N", sort=None, title=None, axis=alt.Axis(labelLimit=300, labelFontSize=12, ticks=False)),
    )
    labels = base.mark_text(align="left", dx=4, color=colours.TEXT).encode(alt.Text("label:N"))
    return spec_of((base.mark_bar(color=colours.CURRENT) + labels).properties(height=alt.Step(22)))


def for_readers(scores: Sequence[float]) -> list[str]:
    """With as many decimals as give the largest three digits. One that would then read as 0 keeps a digit."""
    largest = max(map(abs, scores), default=0)
    if not 1e-3 <= largest < 1e9:
        return [figure(score, 2) for score in scores]
    decimals = 0 if all(score == round(score) for score in scores) else max(2 - floor(log10(largest)), 0)
    return [
        f"{score:,.{decimals}f}".replace("-", "−") if round(score, decimals) else figure(score, 1)
        for score in scores
    ]


def bar_chart(ranking: Ranking) -> Chart:
    """One document's keywords. A saved picture travels alone, so it carries its formula."""
    name, scores = ranking.cells.counts.documents[ranking.cells.documents[0]], ranking.scored.scores
    data = pd.DataFrame({"word": ranking.words, "score": scores, "label": for_readers(scores.tolist())})
    method = f"Ranked by {formula_in_full(ranking.scored.weighting)}."
    return Chart(f"Keywords of {name}", _bar_spec(), data, (method,))


@lru_cache(maxsize=8)
def _slope_spec(top: int) -> Spec:
    sides = "datum.value < 0.5 ? 'baseline' : 'current'"
    x_axis = alt.Axis(
        values=[0, 1], labelExpr=sides, orient="top", grid=False, labelFontSize=13, labelFlush=False
    )
    x: Spec = {"scale": alt.Scale(domain=[-2.4, 3.5], nice=False), "axis": x_axis, "title": None}
    y: Spec = {"scale": alt.Scale(reverse=True, nice=False, zero=False, padding=10), "axis": None}
    colour = alt.Scale(domain=["rise", "fall", "same"], range=[colours.RISE, colours.FALL, colours.BASELINE])
    base = alt.Chart().transform_calculate(zero="0", one="1")
    left = base.encode(alt.X("zero:Q", **x), alt.Y("before:Q", **y))
    right = base.encode(alt.X("one:Q", **x), alt.Y("after:Q", **y))
    label: Spec = {"color": colours.TEXT, "fontSize": 12}
    layers = alt.layer(
        left.mark_rule(strokeWidth=2).encode(
            alt.X2("one:Q"), alt.Y2("after:Q"), alt.Color("move:N", scale=colour, legend=None)
        ),
        alt.Chart()
        .transform_sample(1)
        .mark_rule(strokeDash=[4, 4], color=colours.BASELINE)
        .encode(alt.YDatum(top + 0.75, axis=None)),
        left.mark_text(align="right", dx=-8, limit=alt.expr("width * 0.4"), **label).encode(
            alt.Text("left:N")
        ),
        right.mark_text(align="left", dx=8, limit=alt.expr("width * 0.41"), **label).encode(
            alt.Text("right:N")
        ),
    )
    return spec_of(layers.properties(height=top * 30 + 80))


def slope_chart(title: str, slopes: Sequence[Slope], top: int) -> Chart:
    return Chart(title, _slope_spec(top), pd.DataFrame(slopes))
