"""Each word's move from the baseline to the current setting: lines on the page, a chart when saved."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordheft.figures import markup
from wordheft.figures.chart import Chart
from wordheft.figures.point_labels import shortened
from wordheft.ranking.shifts import RankMatrix

_LINE = 26


class Slope(NamedTuple):
    word: str
    move: str
    # The label and the line number at each end.
    left: str
    right: str
    before: float
    after: float


@dataclass(frozen=True)
class SlopeFigure:
    # It has one column, the current setting.
    moves: RankMatrix
    top: int
    starred: Collection[str]
    title: str = "Ranks from the baseline to the current setting"

    def _places(self, ranks: np.ndarray) -> list[float]:
        """Words outside the top stand in order below a line."""
        is_top = (ranks > 0) & (ranks <= self.top)
        order = np.argsort(np.argsort(np.where(ranks > 0, ranks, np.inf), kind="stable")) + 1
        return np.where(is_top, ranks, order + self.top + 0.5 - is_top.sum()).tolist()

    def slopes(self) -> list[Slope]:
        baseline, current = self.moves.baseline, self.moves.ranks[:, 0]
        ends = zip(self._places(baseline), self._places(current), strict=True)
        slopes = []
        for word, before, after, places in zip(
            self.moves.words, baseline.tolist(), current.tolist(), ends, strict=True
        ):
            has_risen = after and (after < before or not before)
            move = "same" if before == after else "rise" if has_risen else "fall"
            right = f"{after or '–'} {markup.shift_text(after, before)} {'★ ' * (word in self.starred)}{word}"
            slopes.append(Slope(word, move, f"{shortened(word)} {before or '–'}", right, *places))
        return slopes

    def html(self) -> str:
        slopes, lines, labels = self.slopes(), dict.fromkeys(("same", "fall", "rise"), ""), []
        height = (max(self.top + 1, *(max(slope.before, slope.after) for slope in slopes)) + 1) * _LINE
        for word, move, left, right, before, after in slopes:
            lines[move] += f"M0 {(before + 0.5) * _LINE:g}L1 {(after + 0.5) * _LINE:g}"
            click = f'data-action="word" data-value="{markup.text(word)}"'
            labels.append(
                f'<span class="before" style="top:{before * _LINE:g}px" {click}>{markup.text(left)}</span>'
                f'<span class="after" style="top:{after * _LINE:g}px" {click}>{markup.text(right)}</span>'
            )
        paths = "".join(f'<path class="{move}" d="{path}"/>' for move, path in lines.items())
        return (
            markup.heading(self.title)
            + markup.paragraph(f"Below the dashed line is outside the top {self.top}.", "muted")
            + f'<div class="wh-slopes" style="height:{height:g}px" role="img" aria-label="{self.title}">'
            f'<b class="before">baseline</b><b class="after">current</b>'
            f'<hr style="top:{(self.top + 1.25) * _LINE:g}px">'
            f'<svg viewBox="0 0 1 {height:g}" preserveAspectRatio="none">{paths}</svg>{"".join(labels)}</div>'
        )

    def chart(self) -> Chart:
        from wordheft.figures.rank_charts import slope_chart

        return slope_chart(self.title, self.slopes(), self.top)
