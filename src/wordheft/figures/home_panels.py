"""The home screen's three panels for one weighting: the headline, the list and the two small charts."""

from __future__ import annotations

import numpy as np

from wordheft.figures import markup
from wordheft.figures.chart import Figure, worded_html
from wordheft.figures.curve_plots import CURVE_TITLES, idf_against_baseline
from wordheft.figures.keyword_list import column_key, fact_columns, keyword_list, shift_cells
from wordheft.figures.matrices import what_if_grid
from wordheft.project.publishing import Titles
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.narration import (
    against_baseline,
    describe_weighting,
    why_no_keywords,
    why_nothing_moved,
)
from wordheft.ranking.ranking import Ranking
from wordheft.ranking.what_if import imaginary_like
from wordheft.scoring.formula import formula_of
from wordheft.scoring.presets import in_effect
from wordheft.scoring.scores import score_document
from wordheft.scoring.typeset import as_html
from wordheft.scoring.weighting import Weighting

WHAT_IF_TITLE = "What if a word had this count and df?"


def formula_line(weighting: Weighting) -> str:
    typeset = as_html(formula_of(weighting).score)
    return f'<div class="wh-formula"><span class="math">score&nbsp;=</span> {typeset}</div>'


def headline(weighting: Weighting, sentence: str, faults: list[str]) -> str:
    problems = "".join(markup.paragraph(fault, "problem") for fault in faults)
    formula = (
        f"<div>{formula_line(weighting)}{markup.paragraph(describe_weighting(weighting), 'muted')}</div>"
    )
    return f'<div class="wh-headline">{formula}{markup.paragraph(sentence, "note")}{problems}</div>'


def small_charts(document_view: DocumentView, ranking: Ranking, baseline: Weighting) -> list[Figure]:
    """The idf curve, where there is one, and the what-if matrix."""
    weighting = ranking.scored.weighting
    imaginary = imaginary_like(document_view.counts, document_view.document, weighting.df_threshold)
    what_if = what_if_grid(WHAT_IF_TITLE, imaginary, weighting)
    if imaginary.n_docs == 1:
        return [what_if]
    return [idf_against_baseline(ranking, baseline, imaginary), what_if]


def _charts_panel(charts: list[Figure], titles: Titles) -> str:
    html = "".join(worded_html(chart, titles) for chart in charts)
    if len(charts) > 1:
        return html
    why = "Rarity is measured across documents, so one document has no idf curve."
    return markup.heading(CURVE_TITLES["df"]) + markup.paragraph(why, "muted") + html


def home_panels(
    document_view: DocumentView,
    weighting: Weighting,
    baseline: Weighting,
    titles: Titles,
    previous: Weighting | None = None,
) -> dict[str, str]:
    """With `previous`, the headline says why the change from that weighting moved nothing, if so."""
    ranking = document_view.ranking(weighting)
    terms = ranking.cells.terms
    if len(ranking):
        before = document_view.standing(baseline, terms)
        sentence = against_baseline(document_view, ranking, baseline)
        if (
            previous
            and in_effect(weighting) not in (in_effect(previous), in_effect(baseline))
            and len(own := ranking.above_tie)
            and np.array_equal(document_view.ranking(previous).above_tie.cells.terms, own.cells.terms)
        ):
            sentence = f"That moved nothing: {why_nothing_moved(previous, weighting)}"
        listed = keyword_list(ranking, {"shift": shift_cells(ranking, before), **fact_columns(ranking)})
        listed += column_key(ranking)
    else:
        sentence = "This document has no keywords to show."
        listed = markup.paragraph(
            why_no_keywords(document_view.counts, weighting, document_view.document, document_view.listing),
            "problem",
        )
    faults = score_document(document_view.counts, weighting, document_view.document).faults()
    return {
        "headline": headline(weighting, sentence, faults),
        "list": listed,
        "charts": _charts_panel(small_charts(document_view, ranking, baseline), titles),
    }
