"""The page drawn ahead for the steps of the held slider, so that a drag need not wait for the server."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from time import perf_counter

from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import Slider

# The nearest steps come quickly, and the rest while the hand is busy with those. More instalments would
# be slower, since the browser pays for each run of the app.
_FIRST_SECONDS, _LATER_SECONDS = 0.08, 0.5

Frame = dict[str, str]


@dataclass(frozen=True)
class Frames:
    """How a page draws its panels for any weighting."""

    draw: Callable[[Weighting], Frame]
    # Everything besides the weighting on which the drawing depends.
    context: Hashable

    def key(self, weighting: Weighting, slider: Slider) -> str:
        """The same for as long as only this slider moves."""
        return str(hash((self.context, slider.id, repr(weighting.moved(slider, slider.low)))))

    def instalment(self, weighting: Weighting, slider: Slider, sent: Collection[str]) -> dict[str, Frame]:
        """The nearest steps that the page lacks, named as JavaScript writes their numbers."""
        drawn, deadline = {}, perf_counter() + (_LATER_SECONDS if sent else _FIRST_SECONDS)
        for step in sorted(slider.steps, key=lambda step: abs(step - weighting.position(slider))):
            if (name := f"{step + 0.0:g}") not in sent and perf_counter() < deadline:
                drawn[name] = self.draw(weighting.moved(slider, step))
        return drawn
