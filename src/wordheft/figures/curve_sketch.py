"""The home screen's idf curve, as plain SVG: it is drawn ahead for every step of a slider."""

from __future__ import annotations

import numpy as np

from wordheft.figures import markup
from wordheft.figures.point_labels import LabelRoom, across, df_meaning, marks
from wordheft.ranking.curves import LINEAR_UP_TO, Curve
from wordheft.ranking.ranking import Ranking

_WIDTH, _HEIGHT = 380, 206
_LEFT, _TOP, _ACROSS, _DOWN = 44, 20, 324, 150
_BOTTOM = _TOP + _DOWN


def _ticks(highest: int) -> list[int]:
    if highest > LINEAR_UP_TO:
        return [10**power for power in range(7) if 10**power * 3 <= highest] + [highest]
    step = 1 if highest <= 10 else 5 if highest <= 30 else 10
    return sorted({1, highest, *range(step, highest - step // 3, step)})


def curve_sketch(current: Curve, baseline: Curve, ranking: Ranking) -> str:
    points = current.points
    heights = {"baseline": baseline.at(points), "current": current.at(points)}
    lowest = -1 if min(line.min() for line in heights.values()) < 0 else 0

    def place(x: np.ndarray | list[int], y: np.ndarray | list[float]) -> list[tuple[float, float]]:
        left = _LEFT + across(current, np.asarray(x)) * _ACROSS
        down = _BOTTOM - (np.clip(y, lowest, 1) - lowest) / (1 - lowest) * _DOWN
        return list(zip(left.round(1).tolist(), down.round(1).tolist(), strict=True))

    parts = []
    levels = [lowest, (lowest + 1) / 2, 1]
    for level, (_, y) in zip(levels, place([1] * 3, levels), strict=True):
        parts.append(f'<path class="rule" d="M{_LEFT} {y}h{_ACROSS}"/>')
        parts.append(f'<text class="axis" x="{_LEFT - 8}" y="{y + 4}" text-anchor="end">{level:g}</text>')
    ticks = _ticks(int(points[-1]))
    for tick, (x, _) in zip(ticks, place(ticks, [0] * len(ticks)), strict=True):
        anchor = "end" if tick == ticks[-1] > 999 else "middle"
        parts.append(f'<text class="axis" x="{x}" y="{_BOTTOM + 15}" text-anchor="{anchor}">{tick:,}</text>')
    for order, (name, line) in enumerate(heights.items()):
        parts.append(
            f'<polyline class="{name}" points="{" ".join(f"{x},{y}" for x, y in place(points, line))}"/>'
        )
        start = _WIDTH - 82 - order * 76
        parts.append(
            f'<path class="{name}" d="M{start} -8h18"/><text class="axis" x="{start + 23}" y="-4">'
            f"{name}</text>"
        )

    marked = marks(current, ranking, 1 - lowest, LabelRoom(6 / _ACROSS, 13 / _DOWN)) if len(ranking) else []
    for mark, (x, y) in zip(
        marked, place([mark.x for mark in marked], [mark.y for mark in marked]), strict=True
    ):
        side = f'x="{x - 7}" text-anchor="end"' if mark.on_the_left else f'x="{x + 7}"'
        parts.append(
            f'<g data-action="word" data-value="{markup.text(mark.words[0])}">'
            f"<title>df {mark.x:,}: {markup.text(', '.join(mark.words))}</title>"
            f'<circle cx="{x}" cy="{y}" r="4"/><text {side} y="{y - 4}">{markup.text(mark.label)}</text></g>'
        )
    what = "score" if current.weighting.formula else "idf"
    parts.append(
        f'<text class="axis" x="{_LEFT + _ACROSS / 2}" y="{_HEIGHT - 4}" text-anchor="middle">'
        f"{df_meaning(current.weighting.df_threshold)}"
        f"{' (log scale)' * (points[-1] > LINEAR_UP_TO).item()}</text>"
        f'<text class="axis" transform="translate(10 {_TOP + _DOWN / 2}) rotate(-90)" text-anchor="middle">'
        f"{what}, scaled to 1</text>"
    )
    spoken = f"Curve of {what} against df, current and baseline, with the listed words marked"
    return (
        f'<svg class="wh-sketch" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{spoken}">'
        f"{''.join(parts)}</svg>"
    )
