"""The home screen."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from wordheft.export.result_files import spreadsheet
from wordheft.figures.burst_plot import burst_plot
from wordheft.figures.keyword_list import fact_columns, keyword_list, keyword_plot
from wordheft.groups.whole_set import is_many_short_rows
from wordheft.project.project_files import SAMPLES
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ranking.bursts import BY_BURST, NO_BURSTS, burst_against_score, burst_table
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ranking.narration import weighting_name
from wordheft.references.everyday import EVERYDAY, why_not_everyday
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls import leave_out_offer, left_out_line, reference_picker
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.figure_controls import draw, save_buttons
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.controls.picker import document_picker, top_picker
from wordheft.ui.controls.widgets import chosen, open_tab, row, say
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.keywords import (
    all_documents_section,
    document_section,
    experiments,
    keyphrase_switch,
    quality_section,
    whole_set_section,
)

_VIEWS = {"document": "This document", "all": "All documents", "set": "The whole set", "bursts": "Bursts"}


def _leads_with_experiments(session: Session) -> bool:
    """They are the way in for a newcomer. With their own files, people want their keywords first."""
    return (
        session.project.files.kind in SAMPLES
        and open_tab(session, _VIEWS, _usual_view(session)) == "document"
    )


def _usual_view(session: Session) -> str:
    # A single text with nothing to compare it with has no idf, so it opens on clustering.
    if session.counts.statistics.n_docs == 1:
        return "document" if session.project.lists_keyphrases else "bursts"
    # Judged before the filter, so that a new filter does not change the view.
    return "set" if is_many_short_rows(session.counts.whole) else "document"


def show(session: Session) -> Frames | None:
    if _leads_with_experiments(session):
        experiments.show(session)
    with row(gap="xsmall", vertical_alignment="center"):
        view = chosen(
            session,
            st.segmented_control,
            "View",
            "tab",
            _usual_view(session),
            options=list(_VIEWS),
            format_func=_VIEWS.get,
            required=True,
            label_visibility="collapsed",
        )
        if view != "set":
            document_picker(session, label_visibility="collapsed")
        top_picker(session, width=105, label_visibility="collapsed")
        keyphrase_switch.show(session)
    with st.container(key=f"view-{view}", gap="xsmall"):
        # One suggestion at a time.
        if leave_out_offer.on_offer(session):
            leave_out_offer.offer(session)
        elif view != "bursts":
            reference_picker.advice(session)
        views = {
            "document": _one_document,
            "all": all_documents_section.show,
            "set": whole_set_section.show,
            "bursts": _clustering,
        }
        frames = views[view](session)
    if view != "document":
        left_out_line.show_with_baseline(session)
    return frames


def _one_document(session: Session) -> Frames | None:
    page = LivePanels(session)
    own = document_section.show(session, page)
    quality_section.show(session, page)
    if not _leads_with_experiments(session):
        experiments.show(session)
    if not page.is_complete:
        return None
    return lambda project: page.frame(project) | own(project) | {"hint": experiments.hint(project)}


def _clustering(session: Session) -> None:
    document_view, is_single = session.document_view, session.counts.statistics.n_docs == 1
    how = (
        "A subject comes up in bunches, while filler words are spread evenly; the burst score measures that."
    )
    if is_single:
        say(
            "With one document, every word's idf is 0, so these words are ranked by how they cluster "
            f"instead. {how}",
            "note",
        )
    else:
        say(
            f"{how} It needs no corpus, so it finds a word that is central here although every "
            "document has it.",
            "note",
        )
    ranking = document_view.ranking(BY_BURST)
    with_names = replace(document_view, listing=left_out_line.with_names(session))
    left_out_line.show_names(session, lambda _: [with_names.ranking(BY_BURST)])
    left, right = st.columns(2, gap="medium")
    with left, st.container(key="keywords"):
        if len(ranking):
            lists, columns = KeywordLists(ranking), fact_columns(ranking, ["count"])
            panel("bursts", keyword_list(lists, columns, score_name="burst"))
            name = f"{file_name('bursts', session.document_name)}.csv"
            with row(vertical_alignment="center"):
                download("Download CSV", lambda: spreadsheet(burst_table(ranking)), name, "csv-bursts")
                save_buttons("bursts", keyword_plot(lists, f"Bursts in {session.document_name}", "burst"))
        else:
            say(NO_BURSTS, "problem")
        longest = int(session.counts.n_words.argmax())
        if len(ranking) < session.view.top and longest != session.document:
            say("A word needs four occurrences to cluster, so long documents show this best.", "muted")
            st.button("Open the longest document", on_click=session.look_at, args=(longest,))
    with right:
        if is_single:
            _ways_on(session)
        elif len(ranking):
            method = f"Words of {session.document_name}, scored by {weighting_name(session.weighting)}."
            draw("burst-chart", burst_plot(burst_against_score(document_view, session.weighting), method))


def _ways_on(session: Session) -> None:
    say("The sliders tune tf-idf, which compares documents. To use them, add more files or split this text.")
    if not why_not_everyday(session.counts.language):
        st.button(
            "Compare it with everyday language",
            on_click=reference_picker.choose,
            args=(session, EVERYDAY.name),
        )
    st.button("Split it into paragraphs", on_click=lambda: session.change_reading(split="paragraphs"))
    run = 2000 if session.counts.n_words[0] > 20_000 else 200
    if session.counts.n_words[0] > run:
        st.button(f"Split it into runs of {run:,} words", on_click=lambda: session.change_reading(split=run))

    def by_count() -> None:
        session.weigh(session.project.within_mode(Weighting(idf="none")))
        session.go(HOME, tab="document")

    st.button("Rank its words by count alone", on_click=by_count)
