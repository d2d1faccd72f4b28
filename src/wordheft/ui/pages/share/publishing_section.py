"""What most people take with them: the report, a chart and a table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from wordheft.errors import WordheftError
from wordheft.export.report.report_page import Report, report_of
from wordheft.figures import markup, small_multiples
from wordheft.figures.group_charts import AllGroupsChart
from wordheft.figures.keyword_list import keyword_plot
from wordheft.groups.group_choices import suggested_label
from wordheft.progress import Progress
from wordheft.project.project import titles_of
from wordheft.project.publishing import MOST_DOCUMENTS, USUAL_DOCUMENTS, offered_sliders
from wordheft.project.session import Session
from wordheft.ranking.keyword_lists import KeywordLists, corpus_lists
from wordheft.ranking.narration import weighting_name, why_empty
from wordheft.scoring.offered_sliders import idle_sliders
from wordheft.ui.controls import widgets
from wordheft.ui.controls.downloads import download, file_name, table_download
from wordheft.ui.controls.figure_controls import corpus_name_box, draw
from wordheft.ui.controls.group_pickers import label_pickers, shown_comparison
from wordheft.ui.controls.own_results import own_choices
from wordheft.ui.controls.picker import MOST_OPTIONS, document_picker
from wordheft.ui.controls.widgets import controlled, expander, is_open, row, say
from wordheft.ui.live.component import copyable
from wordheft.ui.pages.share import tag_section
from wordheft.wording import listed

_WORDS_A_MULTIPLE = 10


def show(session: Session) -> None:
    left, right = st.columns([2, 1], gap="large")
    # First, since to look at the groups there is to put them in the report.
    with left:
        _chart_and_table(session)
    with right:
        report = report_of(replace(session.project, groups=own_choices(session)), session.document_view)
        corpus_name_box(session, "share")
        _report(session, report)
        expander(session, "Choose what it holds", lambda: _report_choices(session, report))
        _methods(session, report)


def _methods(session: Session, report: Report) -> None:
    widgets.show(markup.heading("Methods, to cite"))
    for place, (result, method) in enumerate(report.methods().items()):
        with st.container(gap="xsmall"):
            say(result, "muted")
            copyable(f"method {place + 1}" if place else "the method", method)
    expander(session, "Details, to repeat it", lambda: copyable("the details", "\n\n".join(report.details())))


def _report(session: Session, report: Report) -> None:
    def make() -> str:
        # The step names a document, which st.progress would read as Markdown.
        page = report.html(lambda share, _: bar.progress(share, "Drawing every step of the sliders …"))  # type: ignore[arg-type]
        bar.empty()
        return page

    n_documents, comparison = len(session.counts.documents), report.compared.comparison
    held = [
        *["the five steps of Learn"] * report.choices.has_lesson,
        *([f"the groups by {comparison.label}"] if comparison else []),
        *["your themes"] * bool(report.themes),
        "each document’s keywords"
        if len(report.places) == n_documents
        else f"the keywords of {len(report.places)} of the {n_documents:,} documents",
    ]
    quotes = "a passage for each keyword" if report.choices.has_passages else "none of your texts"
    widgets.show(
        markup.heading("A page that you can send")
        + markup.paragraph(
            f"One file that opens in any browser, with no network. Its reader explores {listed(held)}. "
            f"It quotes {quotes}.",
            "muted",
        )
    )
    button, bar = st.container(), st.empty()
    with button:
        download("Report (HTML)", make, f"{file_name(report.title)}.html", "report")


def _report_choices(session: Session, report: Report) -> None:
    def change(**changes: Any) -> None:
        session.change("choose what the report holds", lambda project: project.with_report(**changes))

    _documents_chooser(session)
    has_groups = report.compared.comparison is not None
    picked = report.choices.sliders_for(session.weighting, has_groups)
    idle = idle_sliders(session.counts, session.weighting) - {slider.id for slider in picked}
    offered = offered_sliders(session.weighting, has_groups)
    labels = {slider.id: slider.label for slider in offered if slider.id not in idle}
    controlled(
        st.multiselect,
        "Sliders",
        "report-sliders",
        [slider.id for slider in picked],
        lambda ids: change(sliders=tuple(ids)),
        options=list(labels),
        format_func=lambda id: labels.get(id, id),
        placeholder="None",
        help="With many documents and sliders, the steps become coarser, so that the file stays small.",
    )
    controlled(
        st.checkbox,
        "Quote a passage for each keyword",
        "report-passages",
        report.choices.has_passages,
        lambda is_on: change(has_passages=is_on),
    )
    controlled(
        st.checkbox,
        "Begin with the lesson, as a handout",
        "report-lesson",
        report.choices.has_lesson,
        lambda is_on: change(has_lesson=is_on),
    )


def _documents_chooser(session: Session) -> None:
    names = session.counts.documents
    picked = [names[place] for place in session.project.report.chosen_places(session.counts.corpus)]

    def choose(new: list[str]) -> None:
        corpus = session.counts.corpus
        keys = tuple(map(corpus.key, corpus.find(new).values()))
        session.change("choose the documents to show", lambda project: project.with_report(documents=keys))

    controlled(
        st.multiselect,
        "Documents",
        "report-documents",
        picked,
        choose,
        options=list(dict.fromkeys([*names[:MOST_OPTIONS], *picked, session.document_name])),
        max_selections=MOST_DOCUMENTS,
        placeholder="All" if len(names) <= USUAL_DOCUMENTS else f"The first {USUAL_DOCUMENTS}, or choose",
        help="For the report, and for the chart of many documents. Among very many, narrow the corpus with "
        "the filter first, or open the document that you want."
        if len(names) > MOST_OPTIONS
        else "For the report, and for the chart of many documents.",
    )


def _chart_and_table(session: Session) -> None:
    views: dict[str, tuple[str, Callable[[Session], None]]] = {"one": ("One document", _one_document)}
    if len(session.counts.documents) > 1:
        views["many"] = ("Many documents", _many_documents)
        if session.project.groups.comparison or suggested_label(session.counts.corpus):
            views["groups"] = ("All groups", _all_groups)
    chart = session.view.choice("share", "chart")
    name = "tags" if is_open(session, "tags") else chart if chart in list(views) else "one"
    views["tags"] = (tag_section.title(session), tag_section.show)
    controlled(
        st.segmented_control,
        "Chart or table",
        "share-chart",
        name,
        lambda new: session.choose("share", tab="tags" if new == "tags" else "results", chart=new),
        options=list(views),
        format_func=lambda name: views[name][0],
        required=True,
        wrap=True,
    )
    try:
        views[name][1](session)
    except WordheftError as error:
        say(str(error), "problem")


def _table(
    session: Session, label: str, key: str, make: Callable[[Progress], pd.DataFrame], *more: str
) -> None:
    name = file_name(titles_of(session.project).keywords_of(session.counts), *more)
    table_download(session, label, make, f"{name}.csv", key)


def _document_tables(session: Session) -> None:
    def lists(progress: Progress) -> KeywordLists:
        counts, top, listing = session.counts, session.view.top, session.listing
        return corpus_lists(counts, session.weighting, top, listing, session.decisions, progress=progress)

    with row(gap="xsmall"):
        _table(
            session,
            "A row for each document (CSV)",
            "rows-csv",
            lambda progress: small_multiples.row_for_each_document(lists(progress)),
        )
        _table(
            session,
            "A row for each keyword (CSV)",
            "share-csv",
            lambda progress: lists(progress).table(),
            weighting_name(session.weighting),
        )


def _one_document(session: Session) -> None:
    with row(gap="xsmall"):
        document_picker(session)
    if len(lists := session.document_view.keywords(session.weighting)):
        draw("bars", keyword_plot(lists))
    else:
        say(why_empty(session.document_view, session.weighting), "problem")
    _document_tables(session)


def _many_documents(session: Session) -> None:
    counts, view = session.counts, session.document_view
    places = session.project.report.places_in(counts.corpus, session.document)
    title = titles_of(session.project).keywords_of(counts)
    if len(places) < len(counts.documents):
        say("To show others, pick them under “Choose what it holds”.", "muted")
    short = replace(view, top=min(view.top, _WORDS_A_MULTIPLE))
    with st.container(key="many"):
        draw("multiples", small_multiples.of_documents(title, short, places, session.weighting))
    _document_tables(session)


def _all_groups(session: Session) -> None:
    groups, top, comparison = session.project.groups, session.view.top, shown_comparison(session)
    with row(gap="xsmall"):
        label_pickers(session, comparison)
    chart = AllGroupsChart(session.counts, comparison, session.listing, groups, top)
    with st.container(key="many"):
        draw("multiples", chart)
    _table(
        session,
        "A row for each group (CSV)",
        "groups-csv",
        lambda _: small_multiples.row_for_each_group(chart.contrasts(), groups.measure, top),
        "by",
        comparison.label,
    )
