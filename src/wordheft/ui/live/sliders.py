"""Streamlit's own slider reports only on release; this one reports as it moves."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from wordheft.ui.bench import Bench
from wordheft.ui.live.component import component
from wordheft.ui.live.exchange import PAGE, exchange
from wordheft.weighting.presets import preset_name
from wordheft.weighting.variants import Slider

_sliders = component("sliders")
Moved = Callable[[dict[Slider, float], Mapping[str, Any]], None]


def _bank(name: str, positions: Mapping[Slider, float], on_move: Moved, **more: Any) -> None:
    key = f"sliders-{name}"

    def moved() -> None:
        if message := st.session_state[key].move:
            exchange().answered[name] = message["token"]
            changes = {
                slider: min(max(message["changes"][slider.id], slider.low), slider.high)
                for slider in positions
                if slider.id in message["changes"]
            }
            on_move(changes, message)

    parts = ("id", "label", "meaning", "low", "high", "step")
    described = [
        {part: getattr(slider, part) for part in parts} | {"value": value}
        for slider, value in positions.items()
    ]
    _sliders(key=key, data={"name": name, "sliders": described, **more}, on_move_change=moved)


def weighting_sliders(bench: Bench, name: str, sliders: Sequence[Slider]) -> None:
    state, preset_shown = exchange(), preset_name(bench.weighting)

    def moved(changes: dict[Slider, float], message: Mapping[str, Any]) -> None:
        for slider, position in changes.items():
            if slider.factor or slider in bench.weighting.sliders():
                bench.weighting, bench.previous = bench.weighting.moved(slider, position), None
        state.held = next((slider for slider in sliders if slider.id == message["held"]), None)
        if message["isResting"] and preset_name(bench.weighting) != preset_shown:
            st.rerun()
        elif state.frames:
            state.asked_with = message["reel"], message["steps"]
        else:
            state.is_page_due = True
            st.rerun([name, PAGE])

    @st.fragment(key=name)
    def bank() -> None:
        # Where the page can be drawn as a frame, the answer comes with the sliders and nothing else runs.
        answer = state.answer(bench.weighting) if state.asked_with else None
        _bank(
            name,
            {slider: bench.weighting.position(slider) for slider in sliders},
            moved,
            scrubs=True,
            answer=answer,
        )

    bank()


def own_sliders(name: str, starts: Mapping[Slider, float]) -> dict[str, float]:
    """Sliders that belong to one page. Returns their positions by id."""
    positions = st.session_state.setdefault(
        f"positions-{name}", {slider.id: start for slider, start in starts.items()}
    )

    def moved(changes: dict[Slider, float], _: object) -> None:
        positions.update({slider.id: position for slider, position in changes.items()})
        exchange().is_page_due = True

    _bank(name, {slider: positions[slider.id] for slider in starts}, moved)
    return positions
