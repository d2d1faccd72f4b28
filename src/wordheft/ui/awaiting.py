"""What the app says while a link's settings, or those of temporary work, await their files."""

from __future__ import annotations

from functools import partial

import streamlit as st

from wordheft.figures import markup
from wordheft.project import opening
from wordheft.project.session import Session
from wordheft.ui.controls import add_texts, widgets
from wordheft.ui.controls.widgets import row, say


def notice(session: Session) -> None:
    if not (awaited := session.project.awaited):
        return
    wanted, files = awaited.files, session.project.files
    if files.items:
        source = "that the link was made on" if awaited.is_link else "that you had"
        outcome = session.waiting_reason or "So the results differ too."
        sentence = f"These files differ from those {source}. {wanted.difference(files)} {outcome}"
    elif awaited.is_link:
        sentence = (
            f"This link was made on “{wanted.label}”, which stays private and is not in the link. "
            f"To see the same view, drop in {wanted.names()}."
        )
    else:
        sentence = (
            "Your settings, word lists and decisions are back, but your files were not kept. "
            f"To carry on, drop in {wanted.names()}, or a saved project that holds them."
        )
    with row(vertical_alignment="center"):
        say(sentence, "note")
        st.button(
            "Go on with these" if files.items else "Go on without",
            on_click=session.jobs.add,
            args=(partial(opening.stop_waiting, session),),
            type="tertiary",
        )


def page(session: Session) -> None:
    """It stands in for a page, since there is no result to show."""
    widgets.show(markup.heading("Add the files"))
    add_texts.show(session)
