"""The map of the words: each at its df and count, and the line that it takes to get on the list."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from wordheft.figures import colours, markup
from wordheft.figures.keyword_list import df_meaning
from wordheft.figures.plotting.axes import PlotAxis, log_axis
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.plotting.point_labels import shortened, text_width, with_labels_that_fit
from wordheft.figures.plotting.shapes import (
    Area,
    Dot,
    Dots,
    LegendEntry,
    Look,
    Offset,
    Pen,
    Polyline,
    Segments,
    Shape,
    Subplot,
)
from wordheft.memo import memoised
from wordheft.project.publishing import decided_by_hand
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.list_line import ListLine
from wordheft.ranking.narration import weighting_name
from wordheft.ranking.word_map import Role, Spot, WordMap, plane_of, word_map
from wordheft.scoring.weighting import Weighting
from wordheft.wording import plural

WIDE, NARROW = (860, 400), (320, 400)
_LINE, _BASELINE = Pen(colours.CURRENT, 2.5), Pen(colours.BASELINE, 2, (5, 3))
# In pixels, what a tick needs across and up.
_TICK_WIDTH, _TICK_HEIGHT = 50, 35
# In pixels, the distance at which two grey dots can no longer be told apart.
_GRAIN = 3


class _Marker(NamedTuple):
    name: str
    colour: str
    look: Look


_MARKERS: dict[Role, _Marker] = {
    "listed": _Marker("on the list", colours.CURRENT, "plain"),
    "next": _Marker("next in line", colours.RISE, "hollow"),
    "tied": _Marker("tied", colours.RISE, "hollow"),
    "kept": _Marker("kept", colours.CURRENT, "diamond"),
    "rejected": _Marker("rejected", colours.FALL, "cross"),
    "hidden": _Marker("hidden", colours.BASELINE, "cross"),
    "repeat": _Marker("repeats an entry", colours.OTHERS[0], "cross"),
}


class _Background(NamedTuple):
    """What only the df threshold changes."""

    x: PlotAxis
    y: PlotAxis
    words: Segments


@memoised(2)
def _background(view: DocumentView, df_threshold: int, size: tuple[int, int]) -> _Background:
    plane, (width, height) = plane_of(view, df_threshold), size
    x = log_axis(df_meaning(df_threshold), *plane.df_ends, plane.n_docs, width // _TICK_WIDTH)
    y = log_axis(
        "count: occurrences in the document",
        *plane.count_ends,
        int(plane.count.max()),
        height // _TICK_HEIGHT,
    )
    across, up = x.shares(plane.df) * width // _GRAIN, y.shares(plane.count) * height // _GRAIN
    # A long document has thousands of dots, in every frame. Of those that coincide one is enough,
    # and a row of them that touch is one stroke.
    shown = np.unique([up, across], axis=1, return_index=True)[1]
    df, count = plane.df[shown], plane.count[shown]
    is_apart = (np.diff(across[shown]) != 1) | (np.diff(count) != 0)
    first, last = np.append(True, is_apart), np.append(is_apart, True)
    pen = Pen(colours.BASELINE, 4 if len(df) > 150 else 6, opacity=0.45, ends="round")
    return _Background(x, y, Segments(df[first], count[first], df[last], count[last], pen))


def map_plot(
    view: DocumentView, weighting: Weighting, baseline: Weighting, size: tuple[int, int] = WIDE
) -> Plot | str:
    if not len(view.cells):
        return markup.paragraph("This document has no counted words to put on a map.", "problem")
    x, y, words = _background(view, weighting.df_threshold, size)
    before, now = word_map(view, baseline), word_map(view, weighting)
    shapes: list[Shape] = [words]
    roles = {spot.role for spot in now.spots}
    legend = [
        LegendEntry(name, Pen(ink), look) for role, (name, ink, look) in _MARKERS.items() if role in roles
    ]
    remarks = [] if now.line else [now.why_no_line()]
    if now.line:
        shapes.append(Area(now.line.df, now.line.needed, y.end, colours.CURRENT, 0.1))
        legend.append(LegendEntry("score needed", _LINE))
        # Under another df threshold, the baseline's words stood elsewhere.
        if baseline.df_threshold == weighting.df_threshold and before.line:
            shapes += _stretches(before.line, y, _BASELINE)
            legend.append(LegendEntry("baseline", _BASELINE))
        shapes += _stretches(now.line, y, _LINE)
    dots = [_dot(spot, size[0]) for spot in now.spots]
    dots = with_labels_that_fit(dots, x, y, size, lambda dot: _offsets(size, dot.look != "hollow"))
    # Where dots coincide, that of the listed words is on top.
    shapes.append(Dots(dots[::-1]))
    unless = ", unless their sign says otherwise" * bool(roles & {"kept", "rejected", "hidden", "repeat"})
    return Plot(
        f"Map of the words of {view.counts.documents[view.document]}",
        [Subplot(x, y, shapes, *size)],
        legend,
        note="Each dot is a word: frequent ones stand high, and rare ones to the left."
        + f" Those above the line make the list{unless}." * bool(now.line),
        remark=" ".join(remarks + _remarks(now, dots)),
        method=(
            f"The top {view.top} by {weighting_name(weighting)}. The baseline is {weighting_name(baseline)}.",
            *decided_by_hand(view.own_decisions),
        ),
    )


def _stretches(line: ListLine, y: PlotAxis, pen: Pen) -> list[Polyline]:
    """Those that do not run along the top or the bottom."""
    up = y.shares(line.needed).round(9)
    is_drawn = (up[:-1] != up[1:]) | ((up[1:] > 0) & (up[1:] < 1))
    ends = np.flatnonzero(np.diff(is_drawn, prepend=False, append=False)).reshape(-1, 2)
    return [Polyline(line.df[start : end + 1], line.needed[start : end + 1], pen) for start, end in ends]


@cache
def _offsets(size: tuple[int, int], is_above: bool) -> list[Offset]:
    """First close by and away from the line, which rises to the right. Then at the end of a leader."""
    away = Offset("left"), Offset("centre", "over"), Offset("right")
    if not is_above:
        away = Offset("right"), Offset("centre", "under"), Offset("left")
    rises = [*range(14, 60, 7), *range(-14, -40, -7), *range(70, 200, 14)]
    led = [((12 + abs(rise) / 3) / size[0], (rise if is_above else -rise) / size[1]) for rise in rises]
    return [
        *away,
        *(each for x, y in led for each in (Offset("right", leader=(x, y)), Offset("left", leader=(-x, y)))),
    ]


def _label(spot: Spot, n_named: int) -> str:
    names, more = ", ".join(map(shortened, spot.labels[:n_named])), spot.n_words - n_named
    return names and names + f" & {more:,} more" * (more > 0)


def _some_of(words: list[str], n_words: int, most: int) -> str:
    more = n_words - len(words[:most])
    return ", ".join(f"“{word}”" for word in words[:most]) + f" and {more:,} more" * (more > 0)


def _dot(spot: Spot, width: int) -> Dot:
    name, colour, look = _MARKERS[spot.role]
    words = _some_of(spot.labels, spot.n_words, len(spot.labels))
    tooltip = f"{words}: count {spot.occurrences:,}, df {spot.df:,}, {name}"
    dot = Dot(spot.df, spot.occurrences, colour, tooltip, spot.word, look=look)
    # These are left off the lists so as not to be read, and so go unnamed in a picture too.
    if spot.role in ("hidden", "repeat"):
        return dot
    room, short = width / (4 if look == "hollow" else 2), _label(spot, 1)
    longer = (_label(spot, n_named) for n_named in range(len(spot.labels), 1, -1))
    return dot._replace(
        label=next((each for each in longer if text_width(each) < room), short), short_label=short
    )


def _remarks(now: WordMap, dots: list[Dot]) -> list[str]:
    remarks, unnamed, n_unnamed = [], [], 0
    for spot, dot in zip(now.spots, dots, strict=True):
        if spot.role in ("kept", "listed"):
            n_named = next(each for each in range(len(spot.labels) + 1) if _label(spot, each) == dot.label)
            unnamed += spot.labels[n_named:]
            n_unnamed += spot.n_words - n_named
    if unnamed:
        remarks.append(f"Also on the list: {_some_of(unnamed, n_unnamed, 8)}.")
    if unscored := now.lists.unscored.get(now.view.document):
        labels = [mark.label for mark in unscored]
        remarks.append(f"On the list, but not counted here: {_some_of(labels, len(labels), 8)}.")
    if tie := now.lists.ranking.tie:
        places = f"the last {tie.n_places} places" if tie.n_places > 1 else "the last place"
        places = "all places" if tie.n_places == now.view.top else places
        remarks.append(f"{plural(len(tie), 'word')} tie for {places}.")
    if upcoming := [spot for spot in now.spots if spot.role == "next"]:
        labels = [label for spot in upcoming for label in spot.labels]
        remarks.append(f"Next in line: {_some_of(labels, sum(spot.n_words for spot in upcoming), 5)}.")
    return remarks
