"""The settings that bear on the open page."""

from __future__ import annotations

from wordheft.project.session import Session
from wordheft.ui.controls import reference_picker
from wordheft.ui.controls.widgets import expander
from wordheft.ui.sidebar import keyness_controls, weighting_controls, word_controls


def show(session: Session) -> None:
    if session.view.page == "learn":
        return
    word_controls.show_main(session)
    if session.view.page != "groups":
        weighting_controls.show(session)
    elif session.view.choice("groups", "tab") != "themes":
        keyness_controls.show(session)
        reference_picker.show(session)
    expander(session, "More word options", lambda: word_controls.show_more(session))
