"""Labels in a plot, as many as fit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import ceil, inf
from typing import NamedTuple

from wordheft.figures.plotting.axes import PlotAxis
from wordheft.figures.plotting.shapes import Dot, Offset, placed

_LONGEST_LABEL = 20
# In pixels.
DROPS = {"over": -13, "above": -9, "level": 0, "below": 9, "under": 13}
_LETTER_WIDTH, _LINE_HEIGHT, _GAP, _MARGIN = 6.4, 13, 6, 12


def text_width(text: str) -> int:
    """A guess, in pixels. Chinese and Japanese characters are twice as wide."""
    wide = 0 if text.isascii() else sum(letter > "\u2e80" for letter in text)
    return round((len(text) + wide) * _LETTER_WIDTH)


def shortened(word: str, most: int = _LONGEST_LABEL) -> str:
    return word if len(word) <= most else word[: most - 1] + "…"


class _Box(NamedTuple):
    """It hangs on a point that is a share of the way across. The rest is in pixels, which do not stretch."""

    across: float
    start: float
    end: float
    middle: float
    # How near the middle of a label may come to its own.
    reach: float = _LINE_HEIGHT


def _least_width(box: _Box, others: Iterable[_Box], enough: float) -> float:
    """Of the plot, at which the box is clear of the others. It is not worked out beyond `enough`."""
    least = 0.0
    for other in others:
        if abs(box.middle - other.middle) < other.reach:
            left, right = (box, other) if box < other else (other, box)
            overlap, distance = left.end - right.start, right.across - left.across
            if overlap > enough * distance:
                return inf
            least = max(least, overlap / distance) if overlap > 0 else least
    return least


def with_labels_that_fit(
    dots: Sequence[Dot],
    x: PlotAxis,
    y: PlotAxis,
    size: tuple[int, int],
    offsets: Callable[[Dot], Iterable[Offset]],
) -> list[Dot]:
    """Each label, in turn, takes the first of its offsets that is clear of the dots and the labels so far."""
    width, height = size
    spots = [(dot, across, (1 - up) * height) for dot, across, up in placed(dots, x, y)]
    taken = [_Box(0, -inf, 0, 0, inf), _Box(1, _MARGIN, inf, 0, inf)]
    taken += [_Box(across, -_GAP, _GAP, top, DROPS["below"]) for _, across, top in spots]

    def fitted(dot: Dot, across: float, top: float) -> Dot:
        labels = {label: text_width(label) + _GAP for label in (dot.label, dot.short_label) if label}
        for offset, (label, length) in product(offsets(dot), labels.items()):
            middle = top + DROPS[offset.level] - offset.leader[1] * height
            start = {"left": -_GAP - length, "centre": -length / 2, "right": _GAP}[offset.side]
            box = _Box(across + offset.leader[0], start, start + length, middle)
            needs = _least_width(box, taken, width)
            if needs <= width and 0 <= box.across <= 1 and DROPS["over"] <= middle < height + 1:
                taken.append(box)
                return dot._replace(label=label, offset=offset, least_width=ceil(needs))
        return dot._replace(label="")

    return [fitted(*spot) if spot[0].label else spot[0] for spot in spots]
