"""The server's side of the talk with the sliders. A move reruns as little of the app as it can."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic, time
from typing import Any

import streamlit as st

from wordheft.ui.bench import Bench
from wordheft.ui.live.component import component
from wordheft.ui.live.reel import Frames
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import Slider

PAGE = "page"
# While other visitors move their sliders this often, all are better served without reels.
_CROWDED_SECONDS = 0.5
_pulse = component("pulse")
_last_moves: dict[int, float] = {}


@dataclass
class Exchange:
    answered: dict[str, float] = field(default_factory=dict)
    held: Slider | None = None
    # Set by a page whose panels can be drawn without running it.
    frames: Frames | None = None
    # The key and the steps of the reel in the browser, from a move that is still to be answered.
    asked_with: tuple[str | None, list[str]] | None = None
    is_page_due: bool = False

    def answer(self, weighting: Weighting) -> dict[str, Any]:
        frames, slider, asked_with, self.asked_with = self.frames, self.held, self.asked_with, None
        reel: dict[str, Any] | None = None
        if frames and slider and (slider.factor or slider in weighting.sliders()):
            reel = {"key": frames.key(weighting, slider), "slider": slider.id, "frames": {}, "grows": False}
            if asked_with and not self._is_crowded():
                sent = asked_with[1] if asked_with[0] == reel["key"] else []
                reel["frames"] = frames.instalment(weighting, slider, sent)
                reel["grows"] = len(sent) + len(reel["frames"]) < len(slider.steps)
        frame = frames.draw(weighting) if frames and asked_with else None
        return {
            "madeAt": time(),
            "answered": self.answered,
            "hasFrames": frames is not None,
            "frame": frame,
            "reel": reel,
        }

    def _is_crowded(self) -> bool:
        global _last_moves
        now = monotonic()
        recent = {visitor: at for visitor, at in _last_moves.items() if now - at < _CROWDED_SECONDS}
        _last_moves = recent | {id(self): now}
        return len(_last_moves) > 2


def exchange() -> Exchange:
    return st.session_state.setdefault("exchange", Exchange())


def begin_run() -> None:
    state = exchange()
    state.is_page_due, state.asked_with = True, None


@st.fragment(key=PAGE)
def live_page(bench: Bench, show: Callable[[], Frames | None]) -> None:
    """The page, which a slider can rerun without the rest of the app."""
    state = exchange()
    if not state.is_page_due:
        # Any other control on the page may bear on the sidebar.
        st.rerun()
    state.frames = show()
    state.is_page_due = False
    _pulse(key="pulse", data={"answer": state.answer(bench.weighting), "hasWork": bench.has_work})
