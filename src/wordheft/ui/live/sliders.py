"""Streamlit's own slider reports only on release; this one reports as it moves."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.scoring.presets import preset_name, smart_code
from wordheft.scoring.variants import Slider
from wordheft.ui.live.component import component
from wordheft.ui.live.exchange import PAGE, exchange, send_further
from wordheft.ui.live.frames import HeldSlider, page_state

_sliders = component("phone", "sliders")
# The banks that a phone shows at the foot of the screen.
_DOCKED = ("main", "measure")
Moved = Callable[[dict[Slider, float], Mapping[str, Any]], None]


def _within(slider: Slider, position: float) -> float:
    return min(max(position, slider.low), slider.high)


def _bank(name: str, positions: Mapping[Slider, float | None], on_move: Moved, **more: Any) -> None:
    key, sliders = f"sliders-{name}", list(positions)

    def moved() -> None:
        message = st.session_state[key].move
        # Streamlit forgets the last move when the page turns, and then takes it for a new one.
        if message and message["token"] != exchange().answered.get(name):
            exchange().answered[name] = message["token"]
            told = message["changes"]
            on_move({each: _within(each, told[each.id]) for each in sliders if each.id in told}, message)

    parts = ("id", "label", "meaning", "low", "high", "step", "stops")
    described = [
        {part: getattr(slider, part) for part in parts} | {"value": value}
        for slider, value in positions.items()
    ]
    _sliders(key=key, data={"name": name, "sliders": described, **more}, on_move_change=moved)


def _shown_around_the_page(session: Session) -> object:
    weighting, baseline, groups = session.weighting, session.project.baseline, session.project.groups
    can_pin = weighting != baseline, groups.measure != groups.baseline
    return preset_name(weighting), smart_code(weighting), can_pin, session.kept_project is None


def project_sliders(
    session: Session,
    name: str,
    sliders: Sequence[Slider],
    position: Callable[[Project, Slider], float | None],
    moved: Callable[[Project, Slider, float], Project],
) -> None:
    """Sliders that change the project. `position` is None for one that a project does not have."""
    state, shown, is_resting = exchange(), _shown_around_the_page(session), True

    def move(slider: Slider, to: float, gesture: object) -> None:
        def update(project: Project) -> Project:
            return project if position(project, slider) is None else moved(project, slider, to)

        session.change(f"move {slider.label}", update, (slider.id, gesture))

    def on_move(changes: dict[Slider, float], message: Mapping[str, Any]) -> None:
        nonlocal is_resting
        # Streamlit takes a click that came with this move in the same run, and calls it back first.
        has_other_changes = bool(session.jobs) or page_state(session) != state.drawn_for
        is_resting = message["isResting"]
        for slider, to in changes.items():
            move(slider, to, message["gesture"])
        held = next((slider for slider in sliders if slider.id == message["held"]), None)
        state.held = HeldSlider(held, position, moved) if held else None
        if has_other_changes:
            st.rerun()
        session.jobs.run()
        state.drawn_for = page_state(session)
        if is_resting and _shown_around_the_page(session) != shown:
            st.rerun()
        elif state.frames and not (is_resting and state.has_outdated_controls(session.project)):
            state.asked_with = message["framesKey"], message["steps"]
        else:
            state.is_page_due = True
            st.rerun([name, PAGE])

    @st.fragment(key=name)
    def bank() -> None:
        # Where the page can be drawn as a frame, the answer comes with the sliders and nothing else runs.
        answers = state.answers(session, is_resting)
        positions = {slider: position(session.project, slider) for slider in sliders}
        _bank(name, positions, on_move, scrubs=True, isDocked=name in _DOCKED, answer=next(answers, None))
        send_further(name, answers)

    bank()


def weighting_sliders(session: Session, name: str, sliders: Sequence[Slider]) -> None:
    def position(project: Project, slider: Slider) -> float | None:
        weighting = project.weighting
        return weighting.position(slider) if slider.factor or slider in weighting.sliders() else None

    def moved(project: Project, slider: Slider, to: float) -> Project:
        return project.with_weighting(project.weighting.moved(slider, to))

    project_sliders(session, name, sliders, position, moved)


def view_sliders(session: Session, name: str, starts: Mapping[Slider, float]) -> dict[str, float]:
    """Sliders that belong to the view of one page. Returns their positions by id."""
    page = session.view.page

    def position(slider: Slider) -> float:
        chosen = session.view.choice(page, f"{name}-{slider.id}")
        return _within(slider, chosen) if type(chosen) in (int, float) else starts[slider]

    def on_move(changes: dict[Slider, float], _: object) -> None:
        session.choose(page, **{f"{name}-{slider.id}": to for slider, to in changes.items()})
        exchange().is_page_due = True

    _bank(name, {slider: position(slider) for slider in starts}, on_move)
    return {slider.id: position(slider) for slider in starts}
