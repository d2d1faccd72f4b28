"""idf against df, tf against count, and the histograms under them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle

import numpy as np
import pandas as pd

from wordheft.figures import colours
from wordheft.figures.keyword_list import df_meaning
from wordheft.figures.plotting.axes import PlotAxis, amount_axis, count_axis, tally_axis
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.plotting.point_labels import shortened, with_labels_that_fit
from wordheft.figures.plotting.shapes import (
    Dot,
    Dots,
    LegendEntry,
    Offset,
    Pen,
    Polyline,
    Rectangles,
    Subplot,
)
from wordheft.ranking.curves import LINEAR_UP_TO, Axis, Curve
from wordheft.ranking.ranking import Ranking
from wordheft.ranking.what_if import ImaginaryCorpus
from wordheft.scoring.presets import in_effect
from wordheft.scoring.weighting import Weighting
from wordheft.wording import plural, readable

CURRENT = "current setting"
CURVE_TITLES = {"df": "What rarity is worth", "count": "What repetition is worth"}
_WIDTH = 410
# In pixels, what a tick needs across and up.
_TICK_WIDTH, _TICK_HEIGHT = 41, 48
# First away from the curve, which falls with df and rises with count.
_OFFSETS = {
    "df": (Offset("right", "above"), Offset("left", "below"), Offset("left", "above")),
    "count": (Offset("right", "below"), Offset("left", "above"), Offset("right", "above")),
}


def variant_curves(curves: Mapping[str, Curve]) -> Plot:
    """The curve named CURRENT is drawn bold."""
    # The bold line goes underneath, so that a variant which coincides with it still shows.
    pens = {CURRENT: Pen(colours.CURRENT, 5)} if CURRENT in curves else {}
    for name, colour, dashes in zip(curves, cycle(colours.OTHERS), cycle(colours.DASHES[1:]), strict=False):
        pens.setdefault(name, Pen(colour, 2, dashes))
    return _curve_plot(curves, pens, None, (_WIDTH, 245))


def idf_against_baseline(ranking: Ranking, baseline: Weighting, imaginary: ImaginaryCorpus) -> Plot:
    """Small enough to stand beside the list."""
    weightings = {"baseline": baseline, "current": ranking.scored.weighting}
    curves = {name: Curve(weighting, imaginary, "df", True) for name, weighting in weightings.items()}
    pens = {"baseline": Pen(colours.BASELINE, 2, (5, 3)), "current": Pen(colours.CURRENT, 2.5)}
    names, plot = ranking.cells.counts.documents, _curve_plot(curves, pens, ranking, (300, 135))
    is_at_baseline = in_effect(baseline) == in_effect(ranking.scored.weighting)
    return replace(
        plot,
        # One line hides the other, and needs no name.
        legend=() if is_at_baseline else plot.legend,
        method=tuple(f"Dots are the keywords of {names[place]}." for place in ranking.cells.documents[:1]),
        spoken="The current and the baseline curve, with the listed words marked",
    )


def _curve_plot(
    curves: Mapping[str, Curve], pens: Mapping[str, Pen], ranking: Ranking | None, size: tuple[int, int]
) -> Plot:
    """The last curve gives the axes their meaning, and carries the words. The first pen draws lowest."""
    last, (width, height) = [*curves.values()][-1], size
    values = {name: curve.at(last.points) for name, curve in curves.items()}
    dots = _word_dots(last, ranking.above_tie) if ranking and len(ranking.above_tie) else []
    part = ("idf" if last.axis == "df" else "tf") + " or score" * bool(last.weighting.formula)
    every_value = np.concatenate([*values.values(), [dot.y for dot in dots]])
    x = _x_axis(last.axis, last.weighting.df_threshold, int(last.points[-1]), width)
    y = amount_axis(part + ", scaled to 1" * last.scaled, every_value, height // _TICK_HEIGHT)
    lines = [Polyline(last.points, values[name], pen) for name, pen in pens.items()]
    words = Dots(with_labels_that_fit(dots, x, y, size, lambda _: _OFFSETS[last.axis]))
    legend = [LegendEntry(name, pens[name]) for name in curves]
    return Plot(CURVE_TITLES[last.axis], [Subplot(x, y, [*lines, words], width, height)], legend)


def _x_axis(axis: Axis, df_threshold: int, highest: int, width: int) -> PlotAxis:
    meaning = df_meaning(df_threshold) if axis == "df" else "count: occurrences in the document"
    return count_axis(meaning, highest, width // _TICK_WIDTH, is_log=highest > LINEAR_UP_TO)


def _word_dots(curve: Curve, ranking: Ranking) -> list[Dot]:
    """Words with the same df, or the same count, share a dot."""
    words: dict[int, list[str]] = {}
    for x, word in zip(ranking.scored[curve.axis].tolist(), ranking.words, strict=True):
        words.setdefault(x, []).append(word)
    dots = []
    for (x, (first, *others)), y in zip(words.items(), curve.at(np.array(list(words))).tolist(), strict=True):
        tooltip = f"{curve.axis} {x:,}, {readable(y)}: {', '.join(words[x])}"
        label = shortened(first) + f" & {len(others)} more" * bool(others)
        dots.append(Dot(x, y, colours.CURRENT, tooltip, first, label))
    return dots


def histogram_plot(axis: Axis, df_threshold: int, bins: pd.DataFrame) -> Plot:
    x = _x_axis(axis, df_threshold, int(bins["high"].max()), _WIDTH)
    y = tally_axis("terms", max(int(bins["terms"].max()), 1))
    lows, highs, terms = bins.loc[bins["terms"] > 0, ["low", "high", "terms"]].to_numpy().T
    tooltips = [
        f"{axis} {low:,}{f' to {high:,}' * (high > low)}: {plural(many, 'term')}"
        for low, high, many in zip(lows.tolist(), highs.tolist(), terms.tolist(), strict=True)
    ]
    bars = Rectangles(lows - 0.45, 0, highs + 0.45, terms, colours.CURRENT, 0.7, tooltips)
    title = f"How many of the {'corpus' if axis == 'df' else 'document'}'s terms have each {axis}"
    return Plot(title, [Subplot(x, y, [bars], _WIDTH, 110)])
