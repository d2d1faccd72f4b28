"""One document's list, to be decided on, beside its text or the charts of the formula."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import streamlit as st

from wordheft.export.result_files import spreadsheet
from wordheft.figures import markup
from wordheft.figures.decision_buttons import decisions_line
from wordheft.figures.home_panels import charts_panel, headline_panel, list_panel, small_charts
from wordheft.figures.keyword_list import keyword_plot
from wordheft.figures.marked_text import marked_text
from wordheft.project import deciding
from wordheft.project.history import History
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ranking.keyword_places import parted_text
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls import left_out_line
from wordheft.ui.controls.downloads import download, file_name
from wordheft.ui.controls.figure_controls import save_buttons, save_menu
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.controls.widgets import row
from wordheft.ui.live.decision_clicks import decide
from wordheft.ui.live.exchange import Click
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.keywords.pulling import pull, pull_note

_BESIDE = {"formula": "Formula", "text": "Text"}


def _beside(session: Session) -> str:
    """Whoever has begun to decide needs the text."""
    choice = session.view.choice(HOME, "beside")
    return choice if choice in list(_BESIDE) else "text" if session.decisions else "formula"


def _is_deciding(session: Session) -> bool:
    return _beside(session) == "text" or bool(session.decisions)


def show(session: Session, page: LivePanels) -> Frames:
    view, shown, is_deciding = session.document_view, session.project, _is_deciding(session)
    before, told = _before_the_last_choice(session.history), pull_note(session)
    headline = headline_panel(view, shown.weighting, shown.baseline, before, told)
    panel("headline", f'<div class="wh-pulled">{headline}</div>' if told else headline)
    left, right = st.columns([8, 5], gap="medium")
    with left, st.container(gap=None):
        with st.container(key="keywords"):
            page.panel(
                "list",
                lambda project: list_panel(view, project.weighting, project.baseline, is_deciding),
                find=partial(_find, session),
                pull=partial(pull, session),
            )
        panel("decisions", _adding_box(view.document) + decisions_line(view.decisions, view.document))
        with_names = replace(view, listing=left_out_line.with_names(session))
        names = left_out_line.show_names(
            session, lambda project: [with_names.keywords(project.weighting).ranking]
        )
        left_out_line.show_with_baseline(session)
    with right, st.container(gap=None):
        _bar(session)
        if _beside(session) == "text":
            _text(session, page)
        else:
            save_menu("charts", lambda: small_charts(view, shown.weighting, shown.baseline))
            page.panel(
                "charts",
                lambda project: charts_panel(view, project.weighting, project.baseline, project.titles),
            )
        _saving(session)
    return lambda project: (
        names(project) | {"headline": headline_panel(view, project.weighting, project.baseline)}
    )


def _before_the_last_choice(history: History) -> Weighting | None:
    """The weighting before a variant or a preset was chosen, to say why that choice moved nothing."""
    if not history.past or history.past[-1].gesture is not None:
        return None
    before = history.past[-1].project
    return before.weighting if before.with_weighting(history.project.weighting) == history.project else None


def _adding_box(document: int) -> str:
    return (
        f'<form class="wh-add" data-document="{document}"><input type="text" dir="auto" autocomplete="off" '
        'aria-label="Add a keyword" placeholder="Add a keyword"><button class="wh-push">Add</button></form>'
    )


def _bar(session: Session) -> None:
    """The choice of what stands beside the list, and the way through the documents."""
    view, beside = session.document_view, _beside(session)
    tabs = (
        markup.button(label, "beside", name, kind="tab", pressed=name == beside)
        for name, label in _BESIDE.items()
    )
    n_documents, way = len(view.counts.documents), ""
    if _is_deciding(session):
        steps = (
            markup.button(sign, "step", step, spoken=f"{name} document", kind="turn")
            for sign, step, name in (("‹", -1, "Previous"), ("›", 1, "Next"))
        )
        label, action = ("Reopen", "reopen") if view.is_done else ("Done", "done")
        way = (
            f'<span role="status">{len(view.decisions.done):,} of {n_documents:,} done</span>{"".join(steps)}'
        )
        way = way * (n_documents > 1) + markup.button(label, action, "", kind="push", document=view.document)
    panel(
        "beside",
        f'<div class="wh-beside"><span>{"".join(tabs)}</span>{way}</div>',
        beside=lambda click: session.choose(HOME, beside=click["value"]),
        step=lambda click: session.look_at(
            (session.document + int(click["value"])) % len(session.counts.documents)
        ),
        done=partial(_finish, session),
        reopen=lambda click: decide(
            session,
            click,
            "reopen a list",
            lambda project, view, key: deciding.reopened(project, view.counts, key),
        ),
    )


def _finish(session: Session, click: Click) -> None:
    """Goes on to the next document that is not done, and after the last to all the lists."""
    decide(session, click, "finish a list", lambda project, view, _: deciding.finishing(project, view))
    document, n_documents = int(click["document"]), len(session.counts.documents)
    onward = ((document + step) % n_documents for step in range(1, n_documents))
    done = session.decisions.done
    if (following := next((each for each in onward if each not in done), None)) is not None:
        session.look_at(following)
    elif n_documents > 1:
        session.choose(HOME, tab="all")


def _open_part(session: Session) -> int:
    """Another document opens at its beginning."""
    match session.view.choice(HOME, "part"):
        case [session.document, int(part)] if 0 <= part < len(parted_text(session.counts, session.document)):
            return part
    return 0


def _find(session: Session, click: Click) -> None:
    after = _open_part(session) if _beside(session) == "text" else -1
    part = parted_text(session.counts, session.document).next_part_with(click["value"], after)
    if part is None:
        session.tell(f"“{click['value']}” does not occur in this text.")
    else:
        session.choose(HOME, beside="text", part=[session.document, part])


def _text(session: Session, page: LivePanels) -> None:
    view, part = session.document_view, _open_part(session)
    parted = parted_text(view.counts, view.document)

    def text(project: Project) -> str:
        return marked_text(
            parted, part, (each.word for each in view.keywords(project.weighting).of(view.document))
        )

    page.panel(
        "text", text, part=lambda click: session.choose(HOME, part=[view.document, int(click["value"])])
    )


def _saving(session: Session) -> None:
    lists = session.document_view.keywords(session.weighting)
    with row("save-keywords", horizontal_alignment="right"):
        name = f"{file_name('keywords', session.document_name)}.csv"
        download("Download CSV", lambda: spreadsheet(lists.table()), name, "csv", type="tertiary")
        if len(lists):
            save_buttons("list", keyword_plot(lists))
