"""Each word's move from the baseline to the current setting, as a line between its two ranks."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import numpy as np

from wordheft.figures import colours, markup
from wordheft.figures.matrices import BEFORE_DECISIONS
from wordheft.figures.plotting.axes import PlotAxis
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.plotting.point_labels import shortened
from wordheft.figures.plotting.shapes import Annotation, Annotations, Pen, Segments, Subplot
from wordheft.ranking.ranking import Ranking
from wordheft.ranking.shifts import RankMatrix
from wordheft.ranking.ties import Standing, Tie
from wordheft.wording import plural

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


def slope_plot(moves: RankMatrix, ties: Sequence[Tie | None], starred: Collection[str], *method: str) -> Plot:
    """`moves` has one column, the current setting. `ties` end the baseline's list and the current one."""
    baseline, (current,), top = moves.baseline, moves.standings, moves.baseline.top
    slopes, labels = [], _tie_labels(*ties)
    for word, was, now, start, end, old_label, new_label in zip(
        moves.words,
        current.compared_with(baseline).tolist(),
        current.rank.tolist(),
        _rows(baseline),
        _rows(current),
        baseline.labels(),
        current.labels(),
        strict=True,
    ):
        slopes.append(_Slope(start, end, _colour(was, now)))
        arrival = f"{new_label} {markup.shift_text(now, was)} {'★ ' * (word in starred)}{word}"
        labels.append(Annotation(_LEFT, start, f"{shortened(word)} {old_label}", "left", word))
        labels.append(Annotation(_RIGHT, end, arrival, "right", word))
    border = Segments(0, top + 0.75, 1, top + 0.75, Pen(colours.BASELINE, 1, (4, 4)))
    last_row = max(top + 1, *(label.y for label in labels))
    return Plot(
        "Ranks from the baseline to the current setting",
        [_subplot(slopes, labels, last_row, 26, border)],
        note=f"Below the dashed line is outside the top {top}{', or tied for its last places' * any(ties)}."
        + f" {BEFORE_DECISIONS}" * moves.is_decided,
        method=method,
    )


def _tie_labels(before: Tie | None, after: Tie | None) -> list[Annotation]:
    sides: list[tuple[Tie | None, float, Literal["left", "right"]]] = [
        (before, _LEFT, "left"),
        (after, _RIGHT, "right"),
    ]
    return [
        Annotation(x, tie.rank, f"({plural(len(tie), 'word')} tie)", side) for tie, x, side in sides if tie
    ]


def slopes_between_lists(title: str, before: Ranking, after: Ranking) -> Plot:
    """Short, and quick: the line of a word that one list does not rank runs to its tie or to its foot."""
    foot = max(each.tie.rank if each.tie else len(each) for each in (before, after)) + 1
    terms = {term: None for each in (before, after) for term in each.above_tie.cells.terms.tolist()}

    def rows(ranking: Ranking) -> list[int]:
        tie = ranking.tie
        found = dict.fromkeys(tie.terms.tolist(), tie.rank) if tie else {}
        found |= {term: rank for rank, term in enumerate(ranking.above_tie.cells.terms.tolist(), 1)}
        return [found.get(term, foot) for term in terms]

    old, new = ([*enumerate(each.above_tie.words, 1), (foot, _BEYOND)] for each in (before, after))
    slopes = [_Slope(*ends, _colour(*ends)) for ends in zip(rows(before), rows(after), strict=True)]
    labels = [
        *(Annotation(_LEFT, row, word, "left") for row, word in old),
        *(Annotation(_RIGHT, row, word, "right") for row, word in new),
        *_tie_labels(before.tie, after.tie),
    ]
    spoken = "Each word’s move from the baseline to the current setting"
    return Plot(title, [_subplot(slopes, labels, foot, 17)], spoken=spoken)


def _rows(standing: Standing) -> list[float]:
    """Words outside the top stand in order below a line."""
    ranks, is_top = standing.rank, standing.is_top
    order = np.argsort(np.argsort(np.where(ranks > 0, ranks, np.inf), kind="stable")) + 1
    return np.where(is_top, ranks, order + standing.top + 0.5 - is_top.sum()).tolist()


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
