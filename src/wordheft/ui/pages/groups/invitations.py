"""Lines on other pages that lead to Groups, for as long as the corpus calls for them."""

from __future__ import annotations

import streamlit as st

from wordheft.figures import markup
from wordheft.groups.contrast_sentences import joined_note
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ui.controls import leave_out_offer, widgets
from wordheft.ui.controls.group_pickers import compare_by
from wordheft.ui.controls.widgets import row, say
from wordheft.ui.live.decision_clicks import STARTED_THEME, place_of


def show(session: Session) -> None:
    project, page = session.project, session.view.page
    _started_theme(session)
    joined_by = project.reading.group_by
    if joined_by and (note := joined_note(session.counts, joined_by)):
        if page in (HOME, "corpus", "groups"):
            _joined(session, joined_by, note)
    elif page == "groups":
        leave_out_offer.offer_for_groups(session)


def show_themes(session: Session) -> None:
    session.go("groups", tab="themes", documents=None)


def _started_theme(session: Session) -> None:
    """It floats, so that the list under the pointer stands still."""
    place, sentence = session.remembered(STARTED_THEME) or (None, "")
    if place != place_of(session) or place == ("groups", "themes"):
        session.remember(STARTED_THEME, None)
        return
    with row("started-theme", vertical_alignment="center"):
        widgets.show(f'<div role="status">{markup.paragraph(sentence)}</div>')
        st.button("Show the themes", type="primary", on_click=show_themes, args=(session,))
        st.button("Close", on_click=session.remember, args=(STARTED_THEME, None), type="tertiary")


def _joined(session: Session, label: str, note: str) -> None:
    def compare() -> None:
        session.change_reading(group_by=None)
        compare_by(session, label)
        session.go("groups", tab="sides")

    with row(vertical_alignment="center"):
        say(note, "note")
        st.button("Compare them as groups", on_click=compare)
