"""Labels in a plot, as many as fit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from wordheft.figures.plotting.axes import PlotAxis
from wordheft.figures.plotting.shapes import Dot, Offset, placed

_LONGEST_LABEL = 20
# In pixels.
DROPS = {"above": -9, "level": 0, "below": 9}
_LETTER_WIDTH, _LINE_HEIGHT, _GAP, _MARGIN = 6.4, 13, 6, 12


def text_width(text: str) -> int:
    """A guess, in pixels. Chinese and Japanese characters are twice as wide."""
    wide = 0 if text.isascii() else sum(letter > "\u2e80" for letter in text)
    return round((len(text) + wide) * _LETTER_WIDTH)


def shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_LABEL else word[: _LONGEST_LABEL - 1] + "…"


def with_labels_that_fit(
    dots: Sequence[Dot],
    x: PlotAxis,
    y: PlotAxis,
    size: tuple[int, int],
    offsets: Callable[[Dot], Iterable[Offset]],
) -> list[Dot]:
    """Each label, in turn, takes the first of its offsets that is clear of the dots and the labels so far."""
    width, height = size
    spots = [(dot, across * width, (1 - up) * height) for dot, across, up in placed(dots, x, y)]
    # Where each thing starts and ends, how far down it is, and how near another may come.
    taken = [(left, left, top, _LINE_HEIGHT * 0.6) for _, left, top in spots]
    fitted = []
    for dot, left, top in spots:
        length = text_width(dot.label) + _GAP
        for offset in offsets(dot):
            start = left + _GAP if offset.side == "right" else left - _GAP - length
            end, middle = start + length, top + DROPS[offset.level]
            is_inside = start > 0 and end < width + _MARGIN and middle < height + 1
            if is_inside and not any(
                start < to and begin < end and abs(middle - at) < near for begin, to, at, near in taken
            ):
                taken.append((start, end, middle, _LINE_HEIGHT))
                fitted.append(dot._replace(offset=offset))
                break
        else:
            fitted.append(dot._replace(label=""))
    return fitted
