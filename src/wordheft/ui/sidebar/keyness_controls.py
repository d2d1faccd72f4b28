"""On the Groups page, the measure and its sliders stand where the weighting does."""

from __future__ import annotations

from functools import partial

import streamlit as st

from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.scoring.keyness import MEASURES, Measure
from wordheft.scoring.variants import Slider
from wordheft.ui.controls.group_pickers import change_groups
from wordheft.ui.controls.picker import top_picker
from wordheft.ui.controls.widgets import controlled
from wordheft.ui.live.sliders import project_sliders
from wordheft.ui.sidebar.weighting_controls import baseline_buttons, by_what_it_does


def _position(project: Project, slider: Slider) -> float | None:
    measure = project.groups.measure
    return measure.position(slider) if slider in measure.sliders() else None


def _moved(project: Project, slider: Slider, to: float) -> Project:
    return project.with_groups(measure=project.groups.measure.moved(slider, to))


def show(session: Session) -> None:
    def choose(name: str) -> None:
        session.change(
            f"choose the measure “{name}”",
            lambda project: project.with_groups(measure=project.groups.measure.changed(name=name)),
        )

    def pin() -> None:
        session.change(
            "pin the baseline", lambda project: project.with_groups(baseline=project.groups.measure)
        )

    measure = session.project.groups.measure
    controlled(
        st.selectbox,
        "Measure",
        "measure",
        measure.name,
        choose,
        options=list(MEASURES),
        format_func=lambda name: by_what_it_does(MEASURES[name].label, name),
    )
    project_sliders(session, "measure", measure.sliders(), _position, _moved)
    baseline, usual = session.project.groups.baseline, Measure()
    reset = partial(change_groups, session, "reset the measure", measure=usual, baseline=usual)
    baseline_buttons(pin if measure != baseline else None, None if measure == baseline == usual else reset)
    top_picker(session)
