"""The top of every page: what became of a job, and how the work is kept."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from wordheft.memory import why_no_memory
from wordheft.project.jobs import OUT_OF_MEMORY
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ranking.retired_noun import MIGRATION_NOTE
from wordheft.ui import awaiting
from wordheft.ui.controls import project_list, reference_picker, uploads
from wordheft.ui.controls.downloads import save_project_button
from wordheft.ui.controls.widgets import row, say
from wordheft.ui.keeping import projects
from wordheft.ui.resuming import this_tab

_WAYS_TO = {HOME: "See the keywords", "corpus": "Open the Corpus page"}


@contextmanager
def lack_of_memory_said() -> Iterator[None]:
    """Streamlit would show an error of its own in place of the page."""
    try:
        yield
    except MemoryError as error:
        say(why_no_memory(error, OUT_OF_MEMORY), "problem")


def show(session: Session) -> None:
    def close(then: Callable[[], None] | None = None) -> None:
        session.jobs.notice = None
        if then:
            then()

    this_tab().shown_news = session.news
    _keeping(session)
    awaiting.notice(session)
    if session.project.recipe.is_migrated and not session.knows_of_migration:
        with row(vertical_alignment="center"):
            say(MIGRATION_NOTE, "note")
            st.button("Got it", on_click=setattr, args=(session, "knows_of_migration", True), type="tertiary")
    reference_picker.problem(session)
    uploads.question(session)
    if notice := session.jobs.notice:
        with row(vertical_alignment="center"):
            say(notice.text, "problem" if notice.is_problem else "note")
            if notice.offer:
                st.button(notice.offer[0], key="notice-offer", on_click=close, args=(notice.offer[1],))
            elif notice.page not in ("", session.view.page):
                go = partial(session.go, notice.page)
                st.button(_WAYS_TO[notice.page], key="notice-offer", on_click=close, args=(go,))
            st.button("Dismiss", on_click=close, type="tertiary")
    if session.view.page != "share":
        project_list.offer(session)


def _keeping(session: Session) -> None:
    kept, has_own_button = session.kept_project, session.view.page == "share"
    problem = kept and kept.problem
    if problem or not (projects().folder or has_own_button):
        with row("keeping", vertical_alignment="center"):
            say(problem or "Work on this server is temporary.", "problem" if problem else "muted")
            if kept and not has_own_button and session.waiting_reason is None:
                save_project_button(session, type="tertiary")
    if kept and session.is_outdated:
        with row(vertical_alignment="center"):
            say("This project has been changed in another tab. A change here would go into a copy.", "note")
            st.button("Show the latest", on_click=project_list.open_later, args=(session, kept.id))
    elif kept and kept.is_copy_untold:
        with row(vertical_alignment="center"):
            say(
                "This project had been changed in another tab, so your changes here are kept in a copy. "
                "Both are among the recent projects, on the Share page.",
                "note",
            )
            st.button("OK", on_click=setattr, args=(kept, "is_copy_untold", False), type="tertiary")
