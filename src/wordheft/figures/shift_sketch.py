"""Two lists of words side by side, with a line for each move, as plain SVG that is cheap to draw ahead."""

from __future__ import annotations

from collections.abc import Sequence

from wordheft.figures import markup
from wordheft.figures.point_labels import shortened

_WIDTH, _LEFT, _RIGHT, _LINE = 380, 150, 230, 15


def shift_sketch(before: Sequence[str], after: Sequence[str]) -> str:
    """The line of a word that is in one list only runs to the foot of the other."""
    foot = max(len(before), len(after)) + 1
    old, new = ({word: rank for rank, word in enumerate(words, 1)} for words in (before, after))
    lines = dict.fromkeys(("same", "fall", "rise"), "")
    for word in old | new:
        start, end = old.get(word, foot), new.get(word, foot)
        move = "same" if start == end else "rise" if end < start else "fall"
        lines[move] += f"M{_LEFT} {_height(start) - 4}L{_RIGHT} {_height(end) - 4}"

    def column(title: str, words: Sequence[str], x: int, anchor: str) -> str:
        labels = "".join(
            f'<text y="{_height(rank)}">{markup.text(shortened(word))}</text>'
            for rank, word in enumerate(words, 1)
        )
        return (
            f'<g transform="translate({x})" text-anchor="{anchor}">'
            f'<text class="axis" y="{_height(0)}">{title}</text>{labels}'
            f'<text class="axis" y="{_height(foot)}">further down</text></g>'
        )

    return (
        f'<svg class="wh-sketch wh-shifts" viewBox="0 0 {_WIDTH} {_height(foot) + 4}" role="img" '
        'aria-label="Each word’s move from the baseline to the current setting">'
        + "".join(f'<path class="{move}" d="{path}"/>' for move, path in lines.items())
        + column("baseline", before, _LEFT - 6, "end")
        + column("current", after, _RIGHT + 6, "start")
        + "</svg>"
    )


def _height(rank: int) -> int:
    return (rank + 1) * _LINE - 3
