"""Panels and figures that follow the sliders without a new run of their page."""

from __future__ import annotations

from collections.abc import Callable

import streamlit as st

from wordheft.figures.chart import Figure, worded_html
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ui.controls.figure_controls import save_buttons
from wordheft.ui.live.exchange import Click, rerun_when_changed
from wordheft.ui.live.frames import Frame
from wordheft.ui.live.panels import panel


class LivePanels:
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
        *,
        has_buttons: bool = True,
        **actions: Callable[[Click], None],
    ) -> None:
        """With buttons to save it. Where there is nothing to show, `draw` gives HTML that says why."""
        self._panels[name] = lambda project: _worded(draw(project), project)
        project = self._session.project
        figure = draw(project)
        with st.container(gap=None):
            panel(name, _worded(figure, project), **actions)
            if has_buttons and not isinstance(figure, str):
                save_buttons(name, figure)
        rerun_when_changed(lambda project: isinstance(draw(project), str), isinstance(figure, str))


def _worded(figure: Figure | str, project: Project) -> str:
    return figure if isinstance(figure, str) else worded_html(figure, project.titles)
