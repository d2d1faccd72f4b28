"""The page drawn ahead for the steps of the held slider, so that a drag need not wait for the server."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from time import perf_counter

from wordheft.project.project import Project
from wordheft.weighting.variants import Slider

# The nearest steps come quickly, and the rest while the hand is busy with those. More instalments would
# be slower, since the browser pays for each run of the app.
_FIRST_SECONDS, _LATER_SECONDS = 0.08, 0.5

# The HTML of a page's panels, by their names.
Frame = dict[str, str]
# How a page draws them for the project, wherever its sliders are.
Frames = Callable[[Project], Frame]


@dataclass(frozen=True)
class Held:
    """The slider in hand, and how it bears on a project."""

    slider: Slider
    position: Callable[[Project, Slider], float | None]
    moved: Callable[[Project, Slider, float], Project]

    def instalment(self, frames: Frames, project: Project, sent: Collection[str]) -> dict[str, Frame]:
        """The nearest steps that the page lacks, named as JavaScript writes their numbers."""
        drawn, deadline = {}, perf_counter() + (_LATER_SECONDS if sent else _FIRST_SECONDS)
        here = self.position(project, self.slider) or 0
        for step in sorted(self.slider.steps, key=lambda step: abs(step - here)):
            if (name := f"{step + 0.0:g}") not in sent and perf_counter() < deadline:
                drawn[name] = frames(self.moved(project, self.slider, step))
        return drawn
