"""“Find the best setting” and its verdict, for keywords and for queries alike."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from wordheft.progress import Progress
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.tuning.climbing import Setting
from wordheft.tuning.cross_validation import Tuned
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.controls.widgets import say


def show(session: Session, search: str, tune: Callable[[Progress], Tuned]) -> None:
    """`search` names what is tuned for. Its verdict is remembered until the project changes."""

    def work(progress: Progress) -> None:
        if not session.remembered(search):
            tuned = tune(progress)
            session.apply("find the best setting", _set_to(session.project, tuned.setting), progress)
            session.remember(search, tuned)

    st.button("Find the best setting", on_click=session.jobs.add, args=(work,))


def verdict(session: Session, page: LivePanels, search: str) -> None:
    if tuned := session.remembered(search):
        page.is_complete = False
        say(tuned.verdict, "note")
        if tuned.unproven:
            change = ("try the unproven setting", lambda project: _set_to(project, tuned.unproven))
            st.button("Try that anyway", on_click=session.change, args=change)


def _set_to(project: Project, setting: Setting) -> Project:
    return project.with_recipe(replace(project.recipe, weighting=setting.weighting, listing=setting.listing))
