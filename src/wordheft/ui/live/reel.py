"""The page drawn ahead for every step of the held slider, so that a drag need not wait for the server."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock
from time import perf_counter
from typing import Any

import streamlit as st

from wordheft.ui.live.component import component
from wordheft.weighting.scheme import Scheme
from wordheft.weighting.variants import Slider

# Steps that are not drawn in this time are left to round trips.
_BUDGET_SECONDS = 0.35
# One reel at a time: on a busy server, the others are better served by plain round trips.
_drawing = Lock()
_pulse = component("pulse")


@dataclass(frozen=True)
class Frames:
    """How a page draws its panels for any weighting."""

    draw: Callable[[Scheme], dict[str, str]]
    # Everything besides the weighting on which the drawing depends.
    context: Hashable


@dataclass
class Exchange:
    """What the sliders in the page last said."""

    answered: dict[str, float] = field(default_factory=dict)
    held: Slider | None = None
    reel_in_page: str | None = None
    is_asking: bool = False


def exchange() -> Exchange:
    return st.session_state.setdefault("exchange", Exchange())


def _reel(frames: Frames, scheme: Scheme, slider: Slider) -> dict[str, dict[str, str]] | None:
    if not _drawing.acquire(blocking=False):
        return None
    try:
        drawn, deadline = {}, perf_counter() + _BUDGET_SECONDS
        for step in sorted(slider.steps, key=lambda step: abs(step - scheme.position(slider))):
            drawn[f"{step + 0.0:g}"] = frames.draw(scheme.moved(slider, step))
            if perf_counter() > deadline:
                break
        return drawn
    finally:
        _drawing.release()


def pulse(scheme: Scheme, frames: Frames | None, has_work: bool) -> None:
    """Comes last in a run: answers the sliders, and sends a reel if the page lacks it.

    With `has_work`, the browser asks before a reload, which would lose it.
    """
    state = exchange()
    slider, is_asking, state.is_asking = state.held, state.is_asking, False
    data: dict[str, Any] = {
        "answered": state.answered,
        "hasFrames": frames is not None,
        "reelKey": None,
        "hasWork": has_work,
    }
    if frames and slider and (slider.factor or slider in scheme.sliders()):
        key = data["reelKey"] = str(hash((frames.context, slider.id, repr(scheme.moved(slider, slider.low)))))
        if is_asking and key != state.reel_in_page and (drawn := _reel(frames, scheme, slider)):
            data["reel"] = {"key": key, "slider": slider.id, "frames": drawn}
    _pulse(key="pulse", data=data)
