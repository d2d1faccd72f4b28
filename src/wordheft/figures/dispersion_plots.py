"""Where a word occurs: across the corpus, and along one document."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import positions
from wordheft.figures import colours
from wordheft.figures.plotting.axes import amount_axis, name_axis, range_axis
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.plotting.shapes import LegendEntry, Pen, Polyline, Rectangles, Segments, Subplot
from wordheft.memo import memoised
from wordheft.ranking.dispersion import density
from wordheft.wording import readable

# In pixels.
_WIDTH, _LEAST_BAR_WIDTH, _ROW_HEIGHT = 640, 14, 22
_MOST_MARKS, _POINTS_APART, _STRAIGHT = 1000, 8, 0.001
_POSITIONS_NOTE = (
    "Keywords peak where their subject comes up; the commonest words lie flat. Marks are occurrences."
)


def spread_plot(word: str, bars: pd.DataFrame, measure: str, is_grouped: bool, note: str = "") -> Plot:
    """`measure` is the column of `bars` to draw: count or score."""
    x = name_axis("group of documents" if is_grouped else "document", list(bars["label"]), runs_down=False)
    y = amount_axis(f"mean {measure} per document" if is_grouped else measure, bars[measure])
    tooltips = [
        f"{label}: count {readable(count)}, score {readable(score)}"
        for label, count, score in bars[["label", "count", "score"]].values.tolist()
    ]
    places = np.arange(len(bars))
    shape = Rectangles(places - 0.42, 0, places + 0.42, bars[measure], colours.CURRENT, tooltips=tooltips)
    subplot = Subplot(x, y, [shape], max(_WIDTH, _LEAST_BAR_WIDTH * len(bars)), 240)
    return Plot(f"The {measure} of “{word}” across the corpus", [subplot], note=note)


class _Trail(NamedTuple):
    total: int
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
    apart = np.unique(places.astype(np.int64) * _MOST_MARKS // length, return_index=True)[1]
    return _Trail(len(places), places[apart], grid[is_drawn], heights[is_drawn] * length)


def position_plot(counts: Counts, document: int, words: Sequence[str]) -> Plot:
    """The words' density curves, above a row of marks for each."""
    curves, rows, legend = [], [], []
    styles = zip(cycle(colours.OTHERS), cycle(colours.DASHES))
    for row, (word, (colour, dashes)) in enumerate(zip(words, styles, strict=False)):
        trail, pen = _trail(counts, document, word), Pen(colour, 2, dashes)
        curves.append(Polyline(trail.points, trail.heights, pen))
        rows.append(Segments(trail.marks, row - 0.35, trail.marks, row + 0.35, Pen(colour, 1.3)))
        legend.append(LegendEntry(word, pen, aside=f"{trail.total:,}×", action="word"))
    x = range_axis("position in the document, in words", 0, int(counts.n_words[document]), 7)
    x_above = replace(x, title="", ticks=dict.fromkeys(x.ticks, ""), has_grid=True)
    y = amount_axis("density (1 = even)", [np.max(curve.y) for curve in curves])
    return Plot(
        "How densely each word occurs along the document",
        [
            Subplot(x_above, y, curves, _WIDTH, 140),
            Subplot(x, name_axis("", words, runs_down=True), rows, _WIDTH, _ROW_HEIGHT * len(words)),
        ],
        legend,
        note=_POSITIONS_NOTE,
    )
