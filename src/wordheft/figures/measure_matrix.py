"""One side's words by all the measures: the rank-shift matrix of a contrast."""

from __future__ import annotations

import numpy as np

from wordheft.counts.lookup.term_names import term_names
from wordheft.figures import markup
from wordheft.figures.grid import Grid
from wordheft.figures.matrices import rank_cell
from wordheft.groups.contrast import Contrast
from wordheft.scoring.keyness import MEASURES, Measure

_LEADERS = 3
NOTE = (
    "Each cell is a rank, with its rise ▲ or fall ▼ from the baseline. The rows are the current and the "
    f"baseline’s top words, and every measure’s first {_LEADERS}. ★ stays on top under every measure."
)


def measure_grid(contrast: Contrast, measure: Measure, baseline: Measure, top: int) -> Grid:
    """The columns share the current positions of the sliders."""
    measures = [measure.changed(name=name).in_effect for name in MEASURES]
    lists = [(baseline, top), (measure, top), *((each, _LEADERS) for each in measures)]
    found = np.concatenate([contrast.ranking(each, length).terms for each, length in lists])
    terms = np.array(list(dict.fromkeys(found.tolist())), np.intp)
    before = contrast.ranks(baseline, terms)
    ranks = np.column_stack([contrast.ranks(each, terms) for each in measures])
    order = np.argsort(np.where(before > 0, before, np.inf), kind="stable")
    words, before, ranks = term_names(contrast.counts).shown(terms[order]), before[order], ranks[order]
    stays = np.asarray(((ranks > 0) & (ranks <= top)).all(axis=1))
    return Grid(
        f"{contrast.own.name} against {contrast.other.name}",
        "word",
        words,
        list(MEASURES),
        [
            [rank_cell(rank, was) for rank in row]
            for row, was in zip(ranks.tolist(), before.tolist(), strict=True)
        ],
        row_html=lambda word: markup.button(word, "hits", word),
        starred=frozenset(word for word, is_starred in zip(words, stays, strict=True) if is_starred),
    )
