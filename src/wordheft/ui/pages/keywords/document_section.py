"""One document's list, to be decided on, beside its text or the charts of the formula."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import streamlit as st

from wordheft.figures.chart import Figure
from wordheft.figures.decision_buttons import decisions_line
from wordheft.figures.home_panels import charts_panel, headline_panel, list_panel, small_charts
from wordheft.figures.keyword_list import keyword_plot
from wordheft.project.deciding import LONGEST_KEYWORD
from wordheft.project.history import History
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls import left_out_line
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.live.frames import Frame, Frames
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.keywords import experiments, quality_section, review, text_section
from wordheft.ui.pages.keywords.news_note import announced
from wordheft.ui.pages.keywords.pulling import pull
from wordheft.ui.pages.keywords.saving_menu import ViewToSave


def show(session: Session) -> tuple[ViewToSave, Frames | None]:
    view, shown, is_deciding = session.document_view, session.project, review.is_deciding(session)
    page, maths = LivePanels(session), session.shows_maths
    before, told = _before_the_last_choice(session.history), announced(session)
    headline = headline_panel(view, shown.weighting, shown.baseline, maths, before, told)
    panel("headline", f'<div class="wh-news">{headline}</div>' if told else headline)
    if maths and not is_deciding:
        # A style, since under another key the list would be mounted anew and lose the focus.
        st.html("<style>.st-key-view-document { --list-width: 37.5rem; }</style>")
    left, right = st.columns([8, 5], gap="medium")
    with left, st.container(gap=None):
        with st.container(key="keywords"):
            page.panel(
                "list",
                lambda project: list_panel(view, project.weighting, project.baseline, maths, is_deciding),
                find=partial(text_section.find, session),
                beside=partial(review.put_beside, session),
                pull=partial(pull, session),
            )
        adding = f'<div class="wh-under">{_adding_box(view.document)}{review.only_kept_button(session)}</div>'
        decided = decisions_line(view.decisions, view.document)
        panel("decisions", adding + decided, only_kept=partial(review.finish, session))
        with_names = replace(view, listing=left_out_line.with_names(session))
        names = left_out_line.show_names(
            session, lambda project: [with_names.keywords(project.weighting).ranking]
        )
        left_out_line.show_with_baseline(session)
    with right, st.container(gap=None):
        review.bar(session)
        if review.shows_text(session):
            text_section.show(session, page)
        else:
            page.panel(
                "charts",
                lambda project: charts_panel(view, project.weighting, project.baseline, project.titles),
            )
        experiments.show(session)
    quality_section.show(session, page)

    def frames(project: Project) -> Frame:
        headline = headline_panel(view, project.weighting, project.baseline, maths)
        return page.frame(project) | names(project) | {"headline": headline}

    return _to_save(session), frames if page.is_complete else None


def _before_the_last_choice(history: History) -> Weighting | None:
    """The weighting before a variant or a preset was chosen, to say why that choice moved nothing."""
    if not history.past or history.past[-1].gesture is not None:
        return None
    before = history.past[-1].project
    return before.weighting if before.with_weighting(history.project.weighting) == history.project else None


def _adding_box(document: int) -> str:
    # The browser turns down what is too long while it is still in the box.
    each = f"[^;,]{{0,{LONGEST_KEYWORD}}}"
    return (
        f'<form class="wh-add" data-document="{document}"><input type="text" dir="auto" autocomplete="off" '
        f'aria-label="Add a keyword" placeholder="Add a keyword" pattern="{each}([;,]{each})*" '
        f'title="Up to {LONGEST_KEYWORD} characters each, with commas between several">'
        '<button class="wh-push">Add</button></form>'
    )


def _to_save(session: Session) -> ViewToSave:
    view, project = session.document_view, session.project
    lists = view.keywords(project.weighting)

    def figures() -> list[Figure]:
        beside = [] if review.shows_text(session) else small_charts(view, project.weighting, project.baseline)
        return [keyword_plot(lists), *beside] if len(lists) else beside

    return ViewToSave(f"keywords {session.document_name}", lambda _: lists.table(), figures)
