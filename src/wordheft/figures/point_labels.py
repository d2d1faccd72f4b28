"""Words marked on a chart, with as many labels as fit."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wordheft.ranking.curves import LINEAR_UP_TO, Curve
from wordheft.ranking.ranking import Ranking

_LONGEST_LABEL = 20


class MarkedWord(NamedTuple):
    x: int
    y: float
    words: list[str]
    # Empty where it would run into another.
    label: str
    on_the_left: bool


@dataclass
class LabelRoom:
    """Gives out room for labels until they would touch. Sizes and places are shares of the chart."""

    letter_width: float
    line_height: float
    taken: list[tuple[float, float, float]] = field(default_factory=list)

    def width(self, label: str) -> float:
        # Chinese and Japanese characters are twice as wide.
        return (len(label) + sum(letter > "\u2e80" for letter in label) + 2) * self.letter_width

    def claim(self, label: str, x: float, y: float, on_the_left: bool) -> bool:
        start = x - self.width(label) * on_the_left
        end = start + self.width(label)
        if any(start < to and begin < end and abs(y - at) < self.line_height for begin, to, at in self.taken):
            return False
        self.taken.append((start, end, y))
        return True


def shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_LABEL else word[: _LONGEST_LABEL - 1] + "…"


def across(curve: Curve, points: np.ndarray) -> np.ndarray:
    """How far along the axis, from 0 to 1."""
    highest = max(int(curve.points[-1]), 2)
    return np.log(points) / np.log(highest) if highest > LINEAR_UP_TO else (points - 1) / (highest - 1)


def marks(curve: Curve, ranking: Ranking, span: float, room: LabelRoom) -> list[MarkedWord]:
    """`span` is the height of the chart in the curve's own units."""
    words: dict[int, list[str]] = {}
    for x, word in zip(ranking.scored[curve.axis].tolist(), ranking.words, strict=True):
        words.setdefault(x, []).append(word)
    xs = np.array(list(words))
    found = []
    for x, place, y in zip(words, across(curve, xs).tolist(), curve.at(xs).tolist(), strict=True):
        first, *others = words[x]
        label = shortened(first)
        label += f" & {len(others)} more" if others else ""
        # Right of a rising curve a label goes underneath, and at the very bottom there is no room for that.
        is_low = curve.axis == "count" and y / span < 2 * room.line_height and place > room.width(label)
        left = is_low or place + room.width(label) > 1
        found.append(
            MarkedWord(x, y, words[x], label if room.claim(label, place, y / span, left) else "", left)
        )
    return found


def df_meaning(df_threshold: int) -> str:
    return "df: documents that hold the word" + f" at least {df_threshold} times" * (df_threshold > 1)
