"""A report as one HTML file that needs no network."""

from __future__ import annotations

import base64

import numpy as np

from wordheft.analysis.groups.choices import GroupChoices
from wordheft.analysis.narration import describe, weighting_name, why_no_keywords
from wordheft.analysis.ranking import rank_cells
from wordheft.analysis.shifts import DocumentView
from wordheft.analysis.what_if import imaginary_like
from wordheft.charts import markup
from wordheft.charts.chart import Chart
from wordheft.charts.home_panels import small_charts
from wordheft.charts.keyword_list import fact_columns, key, keyword_list, overview, shift_cells
from wordheft.errors import WordheftError
from wordheft.reading import ReadOptions
from wordheft.sharing.group_results import GroupResults
from wordheft.sharing.methods import methods
from wordheft.sharing.recipe import Recipe, write_recipe
from wordheft.weighting.cells import Cells
from wordheft.weighting.formula import formula_of
from wordheft.weighting.settings import Weighting
from wordheft.weighting.typeset import as_html

MOST_DOCUMENTS = 500
_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><style>
body {{ font: 15px system-ui, sans-serif; color: #20242c; max-width: 52rem; }}
body {{ margin: 2rem auto; padding: 0 1rem; }}
section {{ margin: 1.8rem 0; }} img {{ max-width: 100%; }}
{style}</style></head><body><main class="wh"><h1>{title}</h1>{sections}</main></body></html>
"""


def _picture(chart: Chart) -> str:
    try:
        encoded = base64.b64encode(chart.svg().encode()).decode()
    except WordheftError:
        return markup.paragraph(f"The chart “{chart.title}” could not be drawn.", "muted")
    return f'<img alt="{markup.text(chart.title)}" src="data:image/svg+xml;base64,{encoded}">'


def _chosen_document(
    corpus_label: str, document_view: DocumentView, weighting: Weighting, baseline: Weighting
) -> list[str]:
    from wordheft.charts.rank_charts import bar_chart

    ranking, title = (
        document_view.ranking(weighting),
        f"Keywords of {document_view.counts.documents[document_view.document]}",
    )
    if not len(ranking):
        return [
            markup.heading(title)
            + markup.paragraph(
                why_no_keywords(
                    document_view.counts, weighting, document_view.document, document_view.listing
                )
            )
        ]
    imaginary = imaginary_like(document_view.counts, document_view.document, weighting.df_threshold)
    columns, legend = fact_columns(ranking), key(ranking.scored)
    if weighting != baseline:
        shifts = shift_cells(ranking, document_view.ranks(baseline, ranking.cells.terms), document_view.top)
        columns, legend = (
            {"shift": shifts, **columns},
            f"{legend} Shifts are against {weighting_name(baseline)}.",
        )
    return [
        markup.heading(title)
        + keyword_list(ranking, columns, word_html=markup.text, buttons=None)
        + markup.paragraph(legend, "muted"),
        _picture(bar_chart(corpus_label, ranking)),
        small_charts(ranking, baseline, imaginary),
    ]


def report(
    corpus_label: str,
    document_view: DocumentView,
    weighting: Weighting,
    baseline: Weighting,
    reading: ReadOptions,
    groups: GroupChoices | None = None,
) -> str:
    counts = document_view.counts
    shown = np.arange(min(len(counts.documents), MOST_DOCUMENTS))
    which = "every document" if len(shown) == len(counts.documents) else f"the first {len(shown)} documents"
    ranking = rank_cells(
        Cells.of_documents(counts, shown), weighting, document_view.top, document_view.listing
    )
    reference = counts.reference.name if counts.reference else None
    recipe = write_recipe(Recipe(counts.options, weighting, document_view.listing, reference))
    compared = GroupResults(counts, groups or GroupChoices(), document_view.listing, document_view.top)
    sections = [
        *(markup.paragraph(f"Filtered to {each}.", "note") for each in counts.corpus.filters),
        *compared.report_sections(),
        f"<p>score = {as_html(formula_of(weighting).score)}</p>{markup.paragraph(describe(weighting))}",
        *_chosen_document(corpus_label, document_view, weighting, baseline),
        markup.heading(f"Top words of {which}") + overview(ranking, shown.tolist(), live=False),
        markup.heading("Methods")
        + markup.paragraph(methods(counts, weighting, document_view.listing, reading))
        + markup.paragraph(compared.methods()),
        "<details><summary>The recipe, to repeat this</summary>"
        f'<pre class="wh-text">{markup.text(recipe)}</pre></details>',
    ]
    body = "".join(f"<section>{section}</section>" for section in sections)
    return _PAGE.format(title=markup.text(f"Keywords: {corpus_label}"), style=markup.STYLE, sections=body)
