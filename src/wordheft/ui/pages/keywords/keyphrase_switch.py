"""Single words or keyphrases."""

from __future__ import annotations

import streamlit as st

from wordheft.project.keyphrase_mode import lists_keyphrases, with_keyphrases, with_single_words
from wordheft.project.session import Session
from wordheft.ui.controls.widgets import controlled


def show(session: Session) -> None:
    def switch(on: bool) -> None:
        if on:
            session.change("switch to keyphrases", with_keyphrases)
        else:
            session.change(
                "switch to single words",
                lambda project: with_single_words(project, session.history.projects()),
            )

    controlled(
        st.toggle,
        "Keyphrases",
        "keyphrases",
        lists_keyphrases(session.project),
        switch,
        help="Lists whole phrases such as *flood wall* in place of single words, "
        "by a weighting made for them. The sliders still work.",
    )
