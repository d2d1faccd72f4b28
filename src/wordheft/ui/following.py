"""Panels and figures that follow the sliders without a new run of their page."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

import streamlit as st

from wordheft.charts import markup
from wordheft.charts.chart import Chart
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.figures import save_buttons
from wordheft.ui.live import panel, rerun_when_changed
from wordheft.ui.live.exchange import Click
from wordheft.ui.live.frames import Frame


class Figure(Protocol):
    """HTML on the page, and a chart when it is saved."""

    @property
    def title(self) -> str: ...

    def html(self) -> str: ...

    def chart(self) -> Chart: ...


class Following:
    """Puts panels on a page and remembers how to draw each for any project. The page returns its `frame`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._panels: dict[str, Callable[[Project], str]] = {}
        # Unless something else on the page speaks of the weighting, so that a move must run it anew.
        self.is_complete = True

    def frame(self, project: Project) -> Frame:
        return {name: draw(project) for name, draw in self._panels.items()}

    def panel(self, name: str, draw: Callable[[Project], str], **actions: Callable[[Click], None]) -> None:
        self._panels[name] = draw
        panel(name, draw(self._session.project), **actions)

    def figure(
        self,
        name: str,
        draw: Callable[[Project], Figure | str],
        is_imaginary: bool = False,
        **actions: Callable[[Click], None],
    ) -> None:
        """With buttons to save it. Where there is nothing to show, `draw` gives HTML that says why."""
        self._panels[name] = lambda project: _worded(draw(project), project)
        project = self._session.project
        figure = draw(project)
        with st.container(gap=None):
            panel(name, _worded(figure, project), **actions)
            if not isinstance(figure, str):
                save_buttons(name, figure.title, figure.chart, is_imaginary)
        rerun_when_changed(lambda project: isinstance(draw(project), str), isinstance(figure, str))


def _worded(figure: Figure | str, project: Project) -> str:
    if isinstance(figure, str):
        return figure
    caption = project.titles.caption(figure.title)
    note = caption.note and markup.paragraph(caption.note, "muted")
    worded = markup.heading(caption.title or figure.title) + note
    return figure.html().replace(markup.heading(figure.title), worded, 1)
