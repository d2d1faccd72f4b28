"""Words or keyphrases."""

from __future__ import annotations

import streamlit as st

from wordheft.project.session import Session
from wordheft.ui.controls.widgets import controlled


def show(session: Session) -> None:
    def switch(on: bool) -> None:
        session.change(f"switch to {'keyphrases' if on else 'words'}", lambda project: project.in_mode(on))

    controlled(
        st.toggle,
        "Keyphrases",
        "keyphrases",
        session.project.lists_keyphrases,
        switch,
        help="Lists whole phrases such as *flood wall* in place of single words. "
        "Words and keyphrases each keep their own weighting.",
    )
