"""Streamlit's own slider reports only on release; this one reports as it moves."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from wordheft.ui.bench import Bench
from wordheft.ui.live.component import component
from wordheft.ui.live.reel import exchange
from wordheft.weighting.variants import Slider

_sliders = component("sliders")


def _bank(
    name: str, positions: Mapping[Slider, float], move: Callable[[Slider, float], None], scrubs: bool
) -> None:
    key, by_id = f"sliders-{name}", {slider.id: slider for slider in positions}

    def moved() -> None:
        message = st.session_state[key].move
        if not message:
            return
        for slider_id, position in message["changes"].items():
            if slider := by_id.get(slider_id):
                move(slider, min(max(position, slider.low), slider.high))
        state = exchange()
        state.answered[name] = message["token"]
        if scrubs:
            state.held, state.reel_in_page, state.is_asking = (
                by_id.get(message["held"]),
                message["reel"],
                True,
            )

    described = [
        {part: getattr(slider, part) for part in ("id", "label", "meaning", "low", "high", "step")}
        | {"value": position}
        for slider, position in positions.items()
    ]
    _sliders(key=key, data={"name": name, "sliders": described, "scrubs": scrubs}, on_move_change=moved)


def scheme_sliders(bench: Bench, name: str, sliders: Sequence[Slider]) -> None:
    def move(slider: Slider, position: float) -> None:
        if slider.factor or slider in bench.scheme.sliders():
            bench.scheme, bench.previous = bench.scheme.moved(slider, position), None

    _bank(name, {slider: bench.scheme.position(slider) for slider in sliders}, move, scrubs=True)


def own_sliders(name: str, starts: Mapping[Slider, float]) -> dict[str, float]:
    """Sliders that belong to one page. Returns their positions by id."""
    positions = st.session_state.setdefault(
        f"positions-{name}", {slider.id: start for slider, start in starts.items()}
    )
    shown = {slider: positions[slider.id] for slider in starts}
    _bank(name, shown, lambda slider, position: positions.update({slider.id: position}), scrubs=False)
    return positions
