"""Each word's move from the baseline to the current setting, as a line between its two ranks."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from wordheft.figures import colours, markup
from wordheft.figures.plotting.axes import PlotAxis
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.plotting.point_labels import shortened
from wordheft.figures.plotting.shapes import Annotation, Annotations, Pen, Segments, Subplot
from wordheft.ranking.shifts import RankMatrix

# Where the lines start and end, as shares of the width.
_LEFT, _RIGHT = 0.39, 0.54
_ACROSS = PlotAxis(0, 1)
_HEADS = (
    Annotation(_LEFT, 0, "baseline", "left", is_bold=True),
    Annotation(_RIGHT, 0, "current", "right", is_bold=True),
)
_BEYOND = "(further down)"


class _Slope(NamedTuple):
    # The row at each end, counted from the top.
    start: float
    end: float
    colour: str


def slope_plot(moves: RankMatrix, top: int, starred: Collection[str], *method: str) -> Plot:
    """`moves` has one column, the current setting."""
    baseline, current = moves.baseline, moves.ranks[:, 0]
    slopes, labels = [], []
    for word, was, now, start, end in zip(
        moves.words,
        baseline.tolist(),
        current.tolist(),
        _rows(baseline, top),
        _rows(current, top),
        strict=True,
    ):
        slopes.append(_Slope(start, end, _colour(was, now)))
        arrival = f"{now or '–'} {markup.shift_text(now, was)} {'★ ' * (word in starred)}{word}"
        labels.append(Annotation(_LEFT, start, f"{shortened(word)} {was or '–'}", "left", word))
        labels.append(Annotation(_RIGHT, end, arrival, "right", word))
    border = Segments(0, top + 0.75, 1, top + 0.75, Pen(colours.BASELINE, 1, (4, 4)))
    last_row = max(top + 1, *(label.y for label in labels))
    return Plot(
        "Ranks from the baseline to the current setting",
        [_subplot(slopes, labels, last_row, 26, border)],
        note=f"Below the dashed line is outside the top {top}.",
        method=method,
    )


def slopes_between_lists(title: str, before: Sequence[str], after: Sequence[str]) -> Plot:
    """Short, and quick: the line of a word that is in one list only runs to the foot of the other."""
    foot = max(len(before), len(after)) + 1
    old, new = ({word: rank for rank, word in enumerate(words, 1)} for words in (before, after))
    ends = ((old.get(word, foot), new.get(word, foot)) for word in old | new)
    slopes = [_Slope(start, end, _colour(start, end)) for start, end in ends]
    labels = [
        *(Annotation(_LEFT, row, word, "left") for word, row in (*old.items(), (_BEYOND, foot))),
        *(Annotation(_RIGHT, row, word, "right") for word, row in (*new.items(), (_BEYOND, foot))),
    ]
    spoken = "Each word’s move from the baseline to the current setting"
    return Plot(title, [_subplot(slopes, labels, foot, 17)], spoken=spoken)


def _rows(ranks: np.ndarray, top: int) -> list[float]:
    """Words outside the top stand in order below a line."""
    is_top = (ranks > 0) & (ranks <= top)
    order = np.argsort(np.argsort(np.where(ranks > 0, ranks, np.inf), kind="stable")) + 1
    return np.where(is_top, ranks, order + top + 0.5 - is_top.sum()).tolist()


def _colour(was: int, now: int) -> str:
    """A rank of 0 is a word that is no keyword at all."""
    if was == now:
        return colours.BASELINE
    return colours.RISE if now and (now < was or not was) else colours.FALL


def _subplot(
    slopes: Sequence[_Slope], labels: Sequence[Annotation], last_row: float, row_height: int, *more: Segments
) -> Subplot:
    lines = []
    for colour in (colours.BASELINE, colours.FALL, colours.RISE):
        alike = [slope for slope in slopes if slope.colour == colour]
        starts, ends = [slope.start for slope in alike], [slope.end for slope in alike]
        lines.append(Segments(_LEFT, starts, _RIGHT, ends, Pen(colour)))
    words = Annotations([*_HEADS, *labels])
    height = round((last_row + 0.5) * row_height)
    return Subplot(_ACROSS, PlotAxis(last_row + 0.5, 0), [*more, *lines, words], 600, height)
