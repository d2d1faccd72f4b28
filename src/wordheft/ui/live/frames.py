"""The page drawn ahead for the steps of the held slider, so that a drag need not wait for the server."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from time import perf_counter
from uuid import uuid4
from weakref import WeakValueDictionary

from wordheft.counting import Counts
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.weighting.variants import Slider

# The nearest steps come quickly, and the rest while the hand is busy with those. More instalments would
# be slower, since the browser pays for each run of the app.
_FIRST_SECONDS, _LATER_SECONDS = 0.08, 0.5

# The HTML of a page's panels, by their names.
Frame = dict[str, str]
# How a page draws them. The result may depend on nothing but the project, its counts and the view.
Frames = Callable[[Project], Frame]


@dataclass(frozen=True)
class Held:
    """The slider in hand, and how it bears on a project."""

    slider: Slider
    position: Callable[[Project, Slider], float | None]
    moved: Callable[[Project, Slider, float], Project]


@dataclass(eq=False)
class Steps:
    """The frames that have been drawn along one slider. They hold while nothing else changes."""

    key: str = field(default_factory=lambda: uuid4().hex)
    drawn: dict[float, Frame] = field(default_factory=dict)

    def frame(self, held: Held, frames: Frames, project: Project) -> Frame:
        here = held.position(project, held.slider)
        if here is None or here not in held.slider.steps:
            return frames(project)
        if here not in self.drawn:
            self.drawn[here] = frames(project)
        return self.drawn[here]

    def instalment(
        self, held: Held, frames: Frames, project: Project, sent: Collection[str], may_draw: bool
    ) -> dict[str, Frame]:
        """The nearest steps that the page lacks, named as JavaScript writes their numbers."""
        instalment, deadline = {}, perf_counter() + (_LATER_SECONDS if sent else _FIRST_SECONDS)
        here = held.position(project, held.slider) or 0
        for step in sorted(held.slider.steps, key=lambda step: abs(step - here)):
            name = f"{step + 0.0:g}"
            if name not in sent and (step in self.drawn or (may_draw and perf_counter() < deadline)):
                instalment[name] = self.frame(held, frames, held.moved(project, held.slider, step))
        return instalment


# An entry lasts only while a visitor holds its steps, and each holds one.
_in_use: WeakValueDictionary[tuple[Counts, str, Project, str], Steps] = WeakValueDictionary()


def steps_of(session: Session, held: Held) -> Steps:
    """Visitors share frames only if they have the very same counts, and an equal project and view."""
    slider, view = held.slider, session.view
    at_its_start = held.moved(session.project, slider, slider.low)
    key = (session.counts, slider.id, at_its_start, repr(view.of_page(view.page)))
    return _in_use.setdefault(key, Steps())
