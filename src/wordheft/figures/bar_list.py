"""Words with a bar each. A page lays the bars into a table or a list, and a saved picture into a plot."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import floor, log10
from textwrap import wrap

import numpy as np

from wordheft.figures import colours
from wordheft.figures.plotting.axes import amount_axis, name_axis
from wordheft.figures.plotting.plot import Plot
from wordheft.figures.plotting.shapes import Annotation, Annotations, Rectangles, Shape, Subplot
from wordheft.figures.tie_line import tie_label
from wordheft.ranking.ties import Tie
from wordheft.wording import readable

ROW_HEIGHT = 22  # pixels
# Of a bar that lies behind its word. The style sheets say the same.
_PALE = 0.4
# What the words of a tie may take up in a narrow list.
_LINE_LETTERS = 30


@dataclass(frozen=True, eq=False)
class BarList:
    words: Sequence[str]
    lengths: Sequence[float]
    colour: str = colours.CURRENT
    # With one, the last bar stands for all its words.
    tie: Tie | None = None
    # The rows of words that have no score.
    unscored: range = range(0)

    @classmethod
    def folded(
        cls, words: Sequence[str], lengths: Sequence[float], tie: Tie | None, label: str = ""
    ) -> BarList:
        if not tie:
            return cls(words, lengths)
        return cls([*words[: tie.rank - 1], label or tie_label(tie)], lengths[: tie.rank], tie=tie)

    @property
    def ranked(self) -> Sequence[str]:
        """The words that have a bar of their own."""
        return self.words[:-1] if self.tie else self.words

    @property
    def n_rows(self) -> int:
        return len(self.words) + len(self._tied_lines())

    def _tied_words(self) -> str:
        """A picture cannot be opened, so where the whole list is one tie it names some of the words."""
        if not self.tie or self.ranked:
            return ""
        named = self.tie.words[: self.tie.n_places]
        return f"{', '.join(named)} and {len(self.tie) - len(named):,} more"

    def _tied_lines(self) -> list[str]:
        return wrap(self._tied_words(), _LINE_LETTERS, break_on_hyphens=False)

    @property
    def longest(self) -> float:
        return max(map(abs, self.lengths), default=0) or 1

    def shares(self, longest: float | None = None) -> list[float]:
        """Lists that stand side by side may share their `longest`."""
        longest = longest or self.longest
        return [abs(length) / longest for length in self.lengths]

    def row_heads(self, word_html: Callable[[str], str], longest: float | None = None) -> list[str]:
        """For a table: each word's cell, with its bar behind it. A tie has none."""
        return [
            f'<th scope="row" style="background-size:{share:.1%} 78%">{word_html(word)}</th>'
            for word, share in zip(self.ranked, self.shares(longest), strict=False)
        ]

    def _bars(self, ends: Sequence[float], opacity: float) -> list[Shape]:
        """That of a tie is paler."""
        rows, own = np.arange(len(self.words)), len(self.ranked)
        return [
            Rectangles(0, rows[part] - 0.42, ends[part], rows[part] + 0.42, self.colour, strength)
            for part, strength in ((slice(own), opacity), (slice(own, None), opacity * _PALE))
            if len(rows[part])
        ]

    def behind_words(self, ends: Sequence[float]) -> list[Shape]:
        """For a plot with a row at each whole number: pale bars from 0 to `ends`, with the words on them."""
        words = [Annotation(0, row, word) for row, word in enumerate([*self.words, *self._tied_lines()])]
        return [*self._bars(ends, _PALE), Annotations(words)]

    def plot(self, title: str, measure: str, *method: str) -> Plot:
        """With the words on an axis, and a number at the end of each bar."""
        x = amount_axis(measure, self.lengths, 8, room=0.06)
        numbers = [
            Annotation(max(length, 0), row, "no score" if row in self.unscored else number)
            for row, (length, number) in enumerate(zip(self.lengths, for_readers(self.lengths), strict=True))
        ]
        shapes = [*self._bars(self.lengths, 1), Annotations(numbers)]
        y = name_axis("", self.words, runs_down=True)
        spoken = ", ".join(f"{word} {each.text}" for word, each in zip(self.words, numbers, strict=True))
        subplot = Subplot(replace(x, has_grid=False), y, shapes, 640, ROW_HEIGHT * len(self.words))
        note = self._tied_words() and f"Tied: {self._tied_words()}."
        return Plot(title, [subplot], note=note, method=method, spoken=spoken)


def for_readers(scores: Sequence[float]) -> list[str]:
    """With as many decimals as give the largest three digits. One that would then read as 0 keeps a digit."""
    largest = max(map(abs, scores), default=0)
    if not 1e-3 <= largest < 1e9:
        return [readable(score, 2) for score in scores]
    decimals = 0 if all(score == round(score) for score in scores) else max(2 - floor(log10(largest)), 0)
    return [
        f"{score:,.{decimals}f}".replace("-", "−") if round(score, decimals) else readable(score, 1)
        for score in scores
    ]
