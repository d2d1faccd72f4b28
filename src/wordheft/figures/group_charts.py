"""A contrast as it is saved."""

from __future__ import annotations

from dataclasses import replace

from wordheft.figures.bar_list import ROW_HEIGHT
from wordheft.figures.plotting.axes import PlotAxis, amount_axis
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.plotting.shapes import LegendEntry, Pen, Subplot
from wordheft.figures.two_sides import SIDE_COLOURS, filter_lines, side_bars
from wordheft.groups.contrast import Contrast, GroupRanking
from wordheft.scoring.keyness import Measure


def two_sided_plot(contrast: Contrast, measure: Measure, top: int) -> Plot:
    """The two sides as they are saved."""
    own, other = contrast.own, contrast.other
    rankings = [side.ranking(measure, top) for side in (contrast, contrast.swapped)]
    left, right = map(side_bars, rankings, SIDE_COLOURS, map(_with_counts, rankings))
    leftwards, n_rows = [-length for length in left.lengths], max(left.n_rows, right.n_rows, 1)
    x = amount_axis("score", [*leftwards, *right.lengths], 12)
    x = replace(x, ticks={value: label.removeprefix("−") for value, label in x.ticks.items()})
    shapes = [*left.behind_words(leftwards, "left"), *right.behind_words(right.lengths)]
    return Plot(
        f"{own.name} against {other.name}",
        [Subplot(x, PlotAxis(n_rows - 0.5, -0.5), shapes, 640, ROW_HEIGHT * n_rows)],
        [
            LegendEntry(own.name, Pen(left.colour), "plain"),
            LegendEntry(other.name, Pen(right.colour), "plain"),
        ],
        method=(
            f"Ranked by {measure.title}. In brackets, the count on this side and on the other.",
            f"{own.name}: {own.size}. {other.name}: {other.size}.",
            *filter_lines(contrast.counts),
        ),
    )


def _with_counts(ranking: GroupRanking) -> list[str]:
    return [f"{row.term} ({row.count:,} : {row.other_count:,})" for row in ranking.table().itertuples()]
