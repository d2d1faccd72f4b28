"""What happened to a document's list between the baseline and another weighting, read from the two lists."""

from __future__ import annotations

from statistics import median_low

import numpy as np

from wordheft.ranking.narration import why_nothing_moved
from wordheft.ranking.ranking import Ranking
from wordheft.ranking.shifts import DocumentView
from wordheft.scoring.cells import Cells
from wordheft.scoring.presets import in_effect
from wordheft.scoring.scores import Scored
from wordheft.scoring.weighting import Weighting
from wordheft.wording import plural


def against_baseline(document_view: DocumentView, ranking: Ranking, baseline: Weighting) -> str:
    weighting = ranking.scored.weighting
    if in_effect(weighting) == in_effect(baseline):
        return "This is the baseline. Move a slider to see which words rise and fall."
    cells = Cells.of_document(document_view.counts, document_view.document)
    before = document_view.ranks(baseline, cells.terms)
    now = np.zeros_like(before)
    now[np.searchsorted(cells.terms, ranking.cells.terms)] = ranking.rank
    was_top, is_top = document_view.is_top(before), now > 0
    came, left = is_top & ~was_top, was_top & ~is_top

    def compared(these: np.ndarray, those: np.ndarray, others: str) -> str:
        traits = _traits(*(Scored(cells.chosen(np.flatnonzero(each)), weighting) for each in (these, those)))
        return traits and f"{'typically ' if these.sum() > 1 else ''}{traits} than {others}"

    if new := int(came.sum()):
        fact = f"{new} of the top {len(ranking)} {'is' if new == 1 else 'are'} new"
        how = compared(came, left, "what dropped out") if left.any() else ""
        return f"{fact}: {how}." if how else f"{fact}."
    if left.any():
        return (
            f"No word is new, but the list has lost {plural(int(left.sum()), 'word')} that the baseline has."
        )
    rose, fell = is_top & (now < before), is_top & (now > before)
    if not rose.any():
        return f"The order is the baseline's: {why_nothing_moved(baseline, weighting)}"
    fact = f"No word is new, but {int((rose | fell).sum())} changed places"
    how = compared(rose, fell, "what fell")
    return f"{fact}. What rose is {how}." if how else f"{fact}."


def _traits(these: Scored, those: Scored) -> str:
    """How the middle word of one set differs from that of the other."""
    traits = []
    for name, less, more in (("df", "rarer", "more widespread"), ("count", "less frequent", "more frequent")):
        own, other = (round(median_low(each[name].tolist())) for each in (these, those))
        if own != other:
            traits.append(f"{less if own < other else more} ({name} {own:,} against {other:,})")
    return " and ".join(traits)
