"""Work that takes long shows its progress and can be cancelled, whether it is a job or a page's own."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

import streamlit as st

from wordheft.figures import markup
from wordheft.memory import release_memory, return_freed_memory
from wordheft.progress import reported_to
from wordheft.project.jobs import CANCELLED
from wordheft.project.session import Session
from wordheft.ui.controls.widgets import row, say

_PROGRESS_EVERY_SECONDS = 0.15
# Until then, there is no Cancel button, and a page shows no progress.
PATIENCE_SECONDS = 0.7
# Not a widget, since one within a page could not stop the run. `messenger.js` passes its click on.
_CANCEL = '<div class="wh"><button class="wh-push wh-cancel">Cancel</button></div>'
_SHOWN_JOB, _CANCELLED_AT = "shown_job", "cancelled_at"


class _PageCancelled(BaseException):
    """Like Streamlit's own stop, it must get past every handler of errors."""


class _ProgressBox:
    """Each time that it is drawn, Streamlit stops the run if a click has come in."""

    def __init__(self, name: str) -> None:
        self._slot, self._name = st.empty(), name
        self._started = self._shown_at = perf_counter()
        self._parts: tuple[Any, Any] | None = None
        self._has_button = False

    @property
    def is_slow(self) -> bool:
        return perf_counter() - self._started > PATIENCE_SECONDS

    def report(self, share: float, step: str) -> None:
        if perf_counter() - self._shown_at > _PROGRESS_EVERY_SECONDS:
            self.draw(step, share)

    def draw(self, step: str, share: float | None = None) -> None:
        if not self._parts:
            box = self._slot.container(key=f"progress-{self._name}")
            self._parts = box.empty(), box.empty()
        (bar, button), value = self._parts, "" if share is None else f' value="{share:.3f}"'
        # Not st.progress, which would read a file's name as Markdown.
        bar.html(
            f'<label class="wh wh-progress" role="status">{markup.text(step)} …<progress{value}>'
            "</progress></label>"
        )
        if self.is_slow and not self._has_button:
            self._has_button = True
            button.html(_CANCEL)
        self._shown_at = perf_counter()

    def close(self) -> None:
        if self._parts:
            self._slot.empty()


def run_jobs(session: Session, is_cancelled: bool) -> None:
    """A click on Cancel is meant for the job that it has interrupted, or else for the page."""
    jobs, box, has_reported = session.jobs, _ProgressBox("job"), False
    interrupted = st.session_state.pop(_SHOWN_JOB, None)
    if is_cancelled and not jobs.cancel(interrupted):
        st.session_state[_CANCELLED_AT] = session.project, session.view
    if not jobs:
        return

    def progress(share: float, step: str) -> None:
        nonlocal has_reported
        has_reported, st.session_state[_SHOWN_JOB] = True, jobs.first
        box.report(share, step)

    box.draw("Working")
    jobs.notice = None
    jobs.run(progress)
    st.session_state.pop(_SHOWN_JOB, None)
    box.close()
    if has_reported:
        release_memory()


@contextmanager
def page_work(session: Session) -> Iterator[None]:
    """Until a choice changes, a cancelled page is drawn only as far as its long work."""
    box, state = _ProgressBox("page"), st.session_state
    if state.get(_CANCELLED_AT) != (session.project, session.view):
        state[_CANCELLED_AT] = None

    def progress(share: float, step: str) -> None:
        if box.is_slow:
            if state[_CANCELLED_AT]:
                raise _PageCancelled
            box.report(share, step)

    try:
        with reported_to(progress):
            yield
    except _PageCancelled:
        with row(vertical_alignment="center"):
            say(CANCELLED, "note")
            st.button("Work it out after all", on_click=state.pop, args=(_CANCELLED_AT,), type="tertiary")
    box.close()
    if box.is_slow:
        return_freed_memory()
