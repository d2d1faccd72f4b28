"""The words that fell and rose at a cut, side by side."""

from __future__ import annotations

from collections.abc import Callable

from wordheft.figures import markup
from wordheft.figures.two_sides import two_sides
from wordheft.groups.contrast import Contrast
from wordheft.groups.contrast_sentences import chance_sentence, contrast_method
from wordheft.scoring.keyness import Measure

_NOT_YET_JUDGED = "Let go of the cut to see which words are beyond chance."


def mover_headings(before: Contrast) -> tuple[str, str]:
    return f"Fallers: {before.own.name}", f"Risers: {before.other.name}"


def movers(
    after: Contrast,
    measure: Measure,
    baseline: Measure,
    top: int,
    *,
    buttons: Callable[[str], str] | None = None,
    judged: bool = True,
) -> str:
    before, titles = after.swapped, mover_headings(after.swapped)
    verdict = chance_sentence(before, measure, top) if judged else _NOT_YET_JUDGED
    return (
        markup.paragraph(verdict, "verdict")
        + two_sides(before, measure, baseline, top, titles=titles, buttons=buttons, judged=judged)
        + markup.paragraph(contrast_method(before, measure), "muted")
    )
