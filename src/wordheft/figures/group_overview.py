"""The typical words of every group."""

from __future__ import annotations

from collections.abc import Iterable

from wordheft.figures import markup
from wordheft.figures.decision_buttons import hide_button
from wordheft.figures.tie_line import tie_line
from wordheft.groups.contrast import GroupRanking
from wordheft.groups.contrast_sentences import (
    is_too_small,
)


def group_overview(rankings: Iterable[GroupRanking], *, live: bool = True) -> str:
    """Each group's top words on a line. Without `live`, nothing is a button."""

    def chip(word: str) -> str:
        shown = markup.button(word, "hits", word) + hide_button(word) if live else markup.text(word)
        return f'<span class="wh-chip" dir="auto">{shown}</span>'

    def row(ranking: GroupRanking) -> tuple[str, str]:
        name = ranking.own.name
        size = str(ranking.own.size) + "; too small to tell" * is_too_small(ranking.own.size)
        return (
            f"<b>{markup.button(name, 'group', ranking.own.value) if live else markup.text(name)}</b>"
            f"{markup.paragraph(size, 'muted')}",
            " ".join(
                [*map(chip, ranking.above_tie.words), tie_line(ranking.tie, action="hits" * live)]
            ).strip()
            or "no typical word",
        )

    return markup.table(
        "Typical words of each group", ("group", "typical words, best first"), map(row, rankings)
    )
