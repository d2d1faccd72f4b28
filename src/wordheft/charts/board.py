"""The home screen's three panels for one weighting: the headline, the list and the two small charts."""

from __future__ import annotations

import numpy as np

from wordheft.analysis.curves import Curve
from wordheft.analysis.narration import against_baseline, describe, why_no_keywords, why_nothing_moved
from wordheft.analysis.ranking import Ranking
from wordheft.analysis.shifts import Lens
from wordheft.analysis.what_if import World, world_of
from wordheft.charts import markup
from wordheft.charts.curve_sketch import curve_sketch
from wordheft.charts.keyword_list import KEY, fact_columns, keyword_list, shift_cells
from wordheft.charts.matrices import what_if_grid
from wordheft.weighting.formula import formula_of
from wordheft.weighting.scheme import Scheme
from wordheft.weighting.scoring import score_document
from wordheft.weighting.typeset import as_html

CURVE_TITLE = "What rarity is worth"
WHAT_IF_TITLE = "What if a word had this count and df?"


def formula_line(scheme: Scheme) -> str:
    typeset = as_html(formula_of(scheme).score)
    return f'<div class="wh-formula"><span class="math">score&nbsp;=</span> {typeset}</div>'


def headline(scheme: Scheme, sentence: str, faults: list[str]) -> str:
    problems = "".join(markup.paragraph(fault, "problem") for fault in faults)
    formula = f"<div>{formula_line(scheme)}{markup.paragraph(describe(scheme), 'muted')}</div>"
    return f'<div class="wh-headline">{formula}{markup.paragraph(sentence, "note")}{problems}</div>'


def _small_charts(ranking: Ranking, baseline: Scheme, world: World) -> str:
    scheme = ranking.scored.scheme
    if world.n_docs == 1:
        curve = markup.paragraph(
            "Rarity is measured across documents, so one document has no idf curve.", "muted"
        )
    else:
        curve = curve_sketch(Curve(scheme, world, "df", True), Curve(baseline, world, "df", True), ranking)
    return markup.heading(CURVE_TITLE) + curve + what_if_grid(WHAT_IF_TITLE, world, scheme).html()


def board(lens: Lens, scheme: Scheme, baseline: Scheme, previous: Scheme | None = None) -> dict[str, str]:
    """With `previous`, the headline says why the change from that weighting moved nothing, if so."""
    ranking, world = lens.ranking(scheme), world_of(lens.counts, lens.document, scheme.df_threshold)
    terms = ranking.cells.terms
    if len(ranking):
        before = lens.ranks(baseline, terms)
        sentence = against_baseline(ranking, before, baseline, world, lens.top)
        if (
            previous
            and scheme not in (previous, baseline)
            and np.array_equal(lens.ranking(previous).cells.terms, terms)
        ):
            sentence = f"That moved nothing: {why_nothing_moved(previous, scheme)}"
        listed = keyword_list(
            ranking, {"shift": shift_cells(ranking, before, lens.top), **fact_columns(ranking)}
        )
        listed += markup.paragraph(KEY, "muted")
    else:
        sentence = "This document has no keywords under this weighting."
        listed = markup.paragraph(
            why_no_keywords(lens.counts, scheme, lens.document, lens.listing), "problem"
        )
    faults = score_document(lens.counts, scheme, lens.document).faults()
    return {
        "headline": headline(scheme, sentence, faults),
        "list": listed,
        "charts": _small_charts(ranking, baseline, world),
    }
