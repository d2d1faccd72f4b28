"""The home screen's three panels for one weighting: the headline, the list and the two small charts."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from wordheft.figures import markup
from wordheft.figures.chart import Figure, worded_html
from wordheft.figures.curve_plots import CURVE_TITLES, idf_against_baseline
from wordheft.figures.grid import Grid
from wordheft.figures.keyword_list import (
    column_key,
    fact_columns,
    keyword_list,
    shift_cells,
)
from wordheft.figures.matrices import what_if_grid
from wordheft.project.publishing import Titles
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.narration import (
    against_baseline,
    describe_weighting,
    how_chosen,
    why_empty,
    why_nothing_moved,
)
from wordheft.ranking.what_if import ImaginaryCorpus, imaginary_like
from wordheft.scoring.formula import formula_of
from wordheft.scoring.presets import in_effect
from wordheft.scoring.scores import score_document
from wordheft.scoring.typeset import as_html
from wordheft.scoring.weighting import Weighting
from wordheft.wording import plural

_KEY_NAMES = {
    "K": "keep",
    "X": "reject",
    "R": "rename",
    "A": "add",
    "D": "done",
    "O": "only the kept",
    "N": "next",
    "Ctrl+Z": "undo",
}
_KEYS = '<p class="wh-text muted wh-keys">{}</p>'.format(
    " ".join(f"<span><kbd>{key}</kbd> {name}</span>" for key, name in _KEY_NAMES.items())
)


def formula_line(weighting: Weighting) -> str:
    typeset = as_html(formula_of(weighting).score)
    return f'<div class="wh-formula"><span class="math">score&nbsp;=</span> {typeset}</div>'


def headline(reason: str, weighting: Weighting, shows_maths: bool, change: str, faults: list[str]) -> str:
    """How the lists were chosen, beside what has changed in them."""
    how = markup.paragraph(reason, "reason")
    if shows_maths:
        how = formula_line(weighting) + markup.paragraph(describe_weighting(weighting), "muted")
    problems = "".join(markup.paragraph(fault, "problem") for fault in faults)
    kind = "wh-headline" + " maths" * shows_maths
    return f'<div class="{kind}"><div>{how}</div>{markup.paragraph(change, "note")}{problems}</div>'


def headline_panel(
    view: DocumentView,
    weighting: Weighting,
    baseline: Weighting,
    shows_maths: bool,
    previous: Weighting | None = None,
    told: str = "",
) -> str:
    """With `previous`, it says why the change from that weighting moved nothing, if so."""
    faults = score_document(view.counts, weighting, view.document).faults()
    reason = how_chosen(view.counts, weighting, bool(view.own_decisions), "this document")
    change = told or _what_moved(view, weighting, baseline, previous)
    return headline(reason if len(view.keywords(weighting)) else "", weighting, shows_maths, change, faults)


def _what_moved(
    view: DocumentView, weighting: Weighting, baseline: Weighting, previous: Weighting | None
) -> str:
    lists = view.keywords(weighting)
    if view.is_done:
        return "This list is done. The sliders can change its order, but not its words."
    if not len(lists.ranking):
        return (
            "This document has no keywords to show."
            if not len(lists)
            else "No word of this list has a score."
        )
    if (
        previous
        and in_effect(weighting) not in (in_effect(previous), in_effect(baseline))
        and len(own := lists.ranking.above_tie)
        and np.array_equal(view.keywords(previous).ranking.above_tie.cells.terms, own.cells.terms)
    ):
        return f"That moved nothing: {why_nothing_moved(previous, weighting)}"
    return against_baseline(view, lists.ranking, baseline)


def list_panel(
    view: DocumentView, weighting: Weighting, baseline: Weighting, shows_maths: bool, is_deciding: bool
) -> str:
    """Whoever decides sees every row that a table would have, and fewer numbers."""
    lists = view.keywords(weighting)
    ranking = lists.ranking
    if not len(lists):
        return markup.paragraph(why_empty(view, weighting), "problem")
    own = ranking.above_tie
    shifts = shift_cells(own, view.keyword_standing(baseline, own.cells.terms)) + [""] * (
        len(ranking) - len(own)
    )
    facts = ("count", "df") if is_deciding else ("count", "df", "tf", "idf")
    listed = keyword_list(
        lists,
        {"shift": shifts, **fact_columns(ranking, facts * shows_maths)},
        score_name="score" * shows_maths,
        decides=True,
        opens_tie=is_deciding,
    )
    if is_deciding:
        return listed + _KEYS
    # A list that is all one tie has no rows, and so no buttons.
    if not len(own):
        return listed + markup.button("Choose among them", "beside", "text", kind="push")
    return listed + (column_key(ranking) if shows_maths else "")


def small_charts(view: DocumentView, weighting: Weighting, baseline: Weighting) -> list[Figure]:
    """The idf curve, where there is one, and the what-if matrix."""
    imaginary = imaginary_like(view.counts, view.document, weighting.df_threshold)
    what_if = _plain_what_if(imaginary.three_by_three(), weighting)
    if imaginary.n_docs == 1:
        return [what_if]
    return [idf_against_baseline(view.keywords(weighting).ranking, baseline, imaginary), what_if]


def _plain_what_if(imaginary: ImaginaryCorpus, weighting: Weighting) -> Grid:
    grid = what_if_grid("What if a word were used more, or were rarer?", imaginary, weighting)
    has_changes = imaginary.changes(weighting) is not None
    return replace(
        grid,
        corner="used here →",
        rows=[f"in {plural(df, 'document')}" for df in imaginary.dfs],
        columns=[plural(count, "time") for count in imaginary.counts],
        note="How its score would differ from the outlined one." if has_changes else grid.note,
        known_as="What if a word had this count and df?",
    )


def charts_panel(view: DocumentView, weighting: Weighting, baseline: Weighting, titles: Titles) -> str:
    charts = small_charts(view, weighting, baseline)
    html = "".join(worded_html(chart, titles) for chart in charts)
    if len(charts) > 1:
        return html
    why = "Rarity is measured across documents, so one document has no idf curve."
    return markup.heading(CURVE_TITLES["df"]) + markup.paragraph(why, "muted") + html
