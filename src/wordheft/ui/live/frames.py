"""The page drawn ahead for the steps of the held slider, so that a drag need not wait for the server."""

from __future__ import annotations

import json
import zlib
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import gcd
from threading import Lock
from time import perf_counter
from typing import TypedDict
from uuid import uuid4
from weakref import WeakValueDictionary

from wordheft.counts.counts import Counts
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.scoring.variants import Slider

# A few steps come quickly, and the rest while the hand is busy with those. More batches would
# be slower, since the browser pays for each run of the app.
_FIRST_SECONDS, _LATER_SECONDS = 0.08, 0.15
_NEXT_STEPS = 3
_QUICK_LEVEL = 3

# The HTML of a page's panels, by their names.
Frame = dict[str, str]
# How a page draws them. The result may depend on nothing but the project, its counts and the view.
Frames = Callable[[Project], Frame]


class FrameBatch(TypedDict):
    steps: list[str]
    packed: str


@dataclass(frozen=True)
class HeldSlider:
    """The slider in hand, and how it bears on a project."""

    slider: Slider
    position: Callable[[Project, Slider], float | None]
    moved: Callable[[Project, Slider, float], Project]


@dataclass(eq=False)
class SliderSteps:
    """The frames that have been drawn along one slider. They hold while nothing else changes."""

    key: str = field(default_factory=lambda: uuid4().hex)
    drawn: dict[float, Frame] = field(default_factory=dict)
    # Each is packed once, however many visitors are sent it.
    batches: list[FrameBatch] = field(default_factory=list)
    _drawing: Lock = field(default_factory=Lock)

    def frame(self, held: HeldSlider, frames: Frames, project: Project) -> Frame:
        here = held.position(project, held.slider)
        if here is None or here not in held.slider.steps:
            return frames(project)
        if here not in self.drawn:
            self.drawn[here] = frames(project)
        return self.drawn[here]

    def draw_ahead(self, held: HeldSlider, frames: Frames, project: Project) -> bool:
        """Adds a batch of steps, unless another visitor is at it. True if more remain."""
        if not self._drawing.acquire(blocking=False):
            return False
        try:
            packed = {name for batch in self.batches for name in batch["steps"]}
            in_turn = _in_turn(held.slider.steps, held.position(project, held.slider) or 0)
            missing = [step for step in in_turn if _name(step) not in packed]
            drawn, deadline = {}, perf_counter() + (_LATER_SECONDS if packed else _FIRST_SECONDS)
            for step in missing:
                drawn[_name(step)] = self.frame(held, frames, held.moved(project, held.slider, step))
                if perf_counter() > deadline:
                    break
            if drawn:
                self.batches.append({"steps": list(drawn), "packed": _packed(drawn)})
            return len(drawn) < len(missing)
        finally:
            self._drawing.release()


def _in_turn(steps: Sequence[float], here: float) -> list[float]:
    """The next few for a slow hand. For a quick one, every eighth, fourth and second, and then the rest."""
    nearest = sorted(range(len(steps)), key=lambda place: abs(steps[place] - here))
    spread = sorted(nearest[_NEXT_STEPS:], key=lambda place: -gcd(place, 8))
    return [steps[place] for place in (*nearest[:_NEXT_STEPS], *spread)]


def _name(step: float) -> str:
    """As JavaScript writes the number."""
    return f"{step + 0.0:g}"


def _packed(frames: dict[str, Frame]) -> str:
    """Neighbouring frames differ little, so deflate leaves hardly more than what changed."""
    return b64encode(zlib.compress(json.dumps(frames).encode(), _QUICK_LEVEL)).decode()


# An entry lasts only while a visitor holds its steps, and each holds one.
_in_use: WeakValueDictionary[tuple[Counts, str, Project, str], SliderSteps] = WeakValueDictionary()


def page_state(session: Session) -> tuple[Project, str]:
    """Besides the counts, all that a page's frames depend on."""
    view = session.view
    return session.project, repr((view.of_page(view.page), session.shows_maths))


def steps_of(session: Session, held: HeldSlider) -> SliderSteps:
    """Visitors share frames only if they have the very same counts, and an equal project and view."""
    slider, (project, view) = held.slider, page_state(session)
    at_its_start = held.moved(project, slider, slider.low)
    return _in_use.setdefault((session.counts, slider.id, at_its_start, view), SliderSteps())
