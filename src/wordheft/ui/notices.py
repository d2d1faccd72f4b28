"""The top of every page: the progress of a job, what became of it, and files that are awaited."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import Any

import streamlit as st

from wordheft.figures import markup
from wordheft.memo import release_memory
from wordheft.project.session import Session
from wordheft.ranking.retired_noun import MIGRATION_NOTE
from wordheft.ui.controls import reference_picker
from wordheft.ui.controls.widgets import row, say
from wordheft.ui.resuming import awaited_sentence, start_afresh

_PROGRESS_EVERY_SECONDS = 0.15


def run_jobs(session: Session, slot: Any) -> None:
    if not session.jobs:
        return
    shown_at, is_slow = perf_counter(), False

    def progress(share: float, step: str) -> None:
        nonlocal shown_at, is_slow
        is_slow = True
        if perf_counter() - shown_at > _PROGRESS_EVERY_SECONDS:
            shown_at = perf_counter()
            _progress_bar(slot, f' value="{share:.3f}"', step)

    _progress_bar(slot, "", "Working")
    session.jobs.notice = None
    session.jobs.run(progress)
    slot.empty()
    if is_slow:
        release_memory()


def _progress_bar(slot: Any, value: str, step: str) -> None:
    # Not st.progress, which would read a file's name as Markdown.
    slot.html(
        f'<label class="wh wh-progress" role="status">{markup.text(step)} …<progress{value}>'
        "</progress></label>"
    )


def show(session: Session) -> None:
    def close(then: Callable[[], None] | None = None) -> None:
        session.jobs.notice = None
        if then:
            then()

    if session.awaited:
        with row(vertical_alignment="center"):
            say(awaited_sentence(session), "note")
            if not session.awaited.is_link:
                st.button("Start afresh", key="awaited-afresh", on_click=start_afresh)
            st.button("Go on without", on_click=setattr, args=(session, "awaited", None), type="tertiary")
    if session.project.recipe.is_migrated and not session.knows_of_migration:
        with row(vertical_alignment="center"):
            say(MIGRATION_NOTE, "note")
            st.button("Got it", on_click=setattr, args=(session, "knows_of_migration", True), type="tertiary")
    reference_picker.problem(session)
    if notice := session.jobs.notice:
        with row(vertical_alignment="center"):
            say(notice.text, "problem" if notice.is_problem else "note")
            if notice.offer:
                st.button(notice.offer[0], key="notice-offer", on_click=close, args=(notice.offer[1],))
            st.button("Dismiss", on_click=close, type="tertiary")
