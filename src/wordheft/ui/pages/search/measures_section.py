"""The measures over all judged queries, the ways to raise them, and which queries won and lost."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from wordheft.figures import markup
from wordheft.figures.search_quality import measure_table, wins_and_losses
from wordheft.files.names import find_name
from wordheft.progress import Progress
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ranking.narration import weighting_name
from wordheft.retrieval.evaluation import Evaluation, evaluation_of
from wordheft.retrieval.judged import Judged, judged_of
from wordheft.retrieval.metrics import METRICS, NDCG, Metric
from wordheft.scoring.presets import in_effect
from wordheft.text.languages.word_forms import has_stemmer
from wordheft.tuning.climbing import Setting
from wordheft.tuning.cross_validation import Tuned
from wordheft.tuning.query_tuner import tune_for_queries
from wordheft.ui.controls import tuning_button
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.controls.widgets import chosen, row
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.search import hits_section, landscape_section
from wordheft.ui.sidebar.weighting_controls import choose_preset

_VIEWS = {"wins": "Wins and losses", "landscape": "Landscape"}


def show(session: Session, page: LivePanels, judged: Judged) -> None:
    if not judged.can_be_measured:
        panel("measures", markup.heading("How good is the search?") + _way_in(session, judged))
        with row():
            _usual_choices(session)
            _clear_marks(session)
        return
    evaluation = evaluation_of(session.counts, judged)
    page.panel("measures", lambda project: _measures(evaluation, judged, project))

    actions, verdict = row(vertical_alignment="center"), st.container()
    with row(vertical_alignment="center"):
        view = chosen(
            session,
            st.segmented_control,
            "View of the queries",
            "queries-view",
            "wins",
            options=list(_VIEWS),
            format_func=_VIEWS.get,
            label_visibility="collapsed",
        )
        measure = METRICS[
            chosen(
                session,
                st.selectbox,
                "The measure to show and to tune for",
                "measure",
                NDCG.id,
                options=list(METRICS),
                format_func=lambda id: f"by {METRICS[id].label}",
                label_visibility="collapsed",
                width=160,
            )
        ]
    with actions:
        tuning_button.show(session, measure.id, lambda progress: _tune(session, measure, progress))
        _usual_choices(session)
        _clear_marks(session)
    with verdict:
        tuning_button.verdict(session, page, measure.id)
    if view == "landscape":
        page.is_complete = False
        landscape_section.show(session, evaluation, measure)
    else:
        page.panel(
            "wins",
            lambda project: _wins(evaluation, measure, project),
            query=lambda click: hits_section.ask(session, click["value"]),
        )


def _way_in(session: Session, judged: Judged) -> str:
    if session.counts.corpus.query_set.judgements_file:
        return markup.paragraph(judged.why_not_measured(), "problem")
    return markup.paragraph(
        "Mark the good hits of a few queries, or add files of queries and judgements to your documents. "
        "Four measures then appear here, and follow the sliders.",
        "note",
    )


def _usual_choices(session: Session) -> None:
    """What search engines do as a rule, each for as long as it is not done here."""
    counts, words = session.counts, session.words
    if session.weighting.tf != "bm25" or session.weighting.formula:
        st.button("Use BM25", type="tertiary", on_click=choose_preset, args=(session, "bm25"))
    if not (words.stem or words.lemmas) and has_stemmer(counts.language):
        st.button("Merge word forms", type="tertiary", on_click=lambda: session.change_words(stem=True))
    columns = tuple(dict.fromkeys(name for file in counts.corpus.files for name in file.text_columns))
    if columns and (title := find_name("title", counts.corpus.label_names)):
        st.button(
            "Search titles too",
            type="tertiary",
            on_click=lambda: session.change_reading(text_columns=(title, *columns)),
        )


def _clear_marks(session: Session) -> None:
    if session.project.marked_queries:
        clear = ("clear the marks on hits", lambda project: replace(project, marked_queries=()))
        st.button("Clear the marks", type="tertiary", on_click=session.change, args=clear)


def _tune(session: Session, measure: Metric, progress: Progress) -> Tuned:
    project, counts = session.project, session.counts
    judged, start = (
        judged_of(counts.corpus, project.marked_queries),
        Setting(project.weighting, project.listing),
    )
    return tune_for_queries(counts, start, judged, measure, progress=progress)


def _measures(evaluation: Evaluation, judged: Judged, project: Project) -> str:
    faults = (*judged.mismatches(), *evaluation.faults(project.weighting))
    is_baseline = in_effect(project.weighting) == in_effect(project.baseline)
    before = None if is_baseline else evaluation.means(project.baseline)
    return (
        measure_table(evaluation.means(project.weighting), before)
        + markup.paragraph(f"{judged.tally()} The baseline is {weighting_name(project.baseline)}.", "muted")
        + "".join(markup.paragraph(fault, "problem") for fault in faults)
    )


def _wins(evaluation: Evaluation, measure: Metric, project: Project) -> str:
    now, before = (
        evaluation.per_query(weighting)[measure.id] for weighting in (project.weighting, project.baseline)
    )
    return wins_and_losses(evaluation.queries, measure, now, before)
