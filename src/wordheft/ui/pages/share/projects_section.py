"""Saving the project as a file, where the work lies, and all of this browser's projects."""

from __future__ import annotations

import math
from functools import partial

import streamlit as st

from wordheft.project import opening
from wordheft.project.session import Session
from wordheft.ui.controls import project_list
from wordheft.ui.controls.downloads import save_project_button
from wordheft.ui.controls.widgets import page_of, row, say
from wordheft.ui.keeping import how_work_is_kept, projects, serves_others

_PROJECTS_A_PAGE = 10


def head(session: Session) -> None:
    with row(vertical_alignment="center"):
        if session.waiting_reason is None:
            save_project_button(session, type="primary")
            say("One file with your texts, settings, word lists and decisions, to take elsewhere.", "muted")
        project_list.clear_button(session)
    say(f"{how_work_is_kept()} {_where_it_lies(session.browser)}", "muted")


def _where_it_lies(browser: str) -> str:
    if not (folder := projects().folder):
        return ""
    # Visitors need not know the server's folders.
    place = "" if serves_others() else f" in {folder.of(browser)}"
    room = folder.room(browser)
    size = f"{room / 1e6:,.1f} MB" if room >= 1e6 else f"{math.ceil(room / 1e3)} kB"
    return f"It takes {size}{place}."


def recent(session: Session) -> None:
    summaries = list(projects().summaries(session.browser).items())
    with st.container(key="recent", gap="xsmall"):
        listing = st.container(gap="xsmall")
        shown = summaries[page_of(len(summaries), _PROJECTS_A_PAGE, "projects-page", "Projects")]
        with listing:
            project_list.rows(session, dict(shown))
    if not summaries:
        say("A project appears here as soon as you add a text or change a setting.")
    if session.kept_project:
        st.button(
            "New project", on_click=session.jobs.add, args=(partial(opening.start_new_project, session),)
        )
