"""The settings that a reader can reach: from each preset, every step of one slider at a time."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from wordheft.weighting.measures import Measure
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import Slider

Setting = TypeVar("Setting", Weighting, Measure)
# Every how many of the app's steps is drawn: from the author's setting, and from the other presets.
# At 0, those presets have no sliders.
_STRIDES = ((1, 1), (1, 2), (1, 5), (2, 5), (2, 10), (2, 0), (5, 0), (10, 0), (20, 0))


@dataclass(frozen=True)
class Steps(Generic[Setting]):
    # Each gets a frame. The author's own comes first.
    settings: list[Setting]
    # For the page's script: each preset's frame, and the frames along each of its sliders.
    presets: list[dict[str, Any]]
    slides_from_every_preset: bool


def steps_within(most: float, presets: Mapping[str, Setting], sliders: Sequence[Slider]) -> Steps[Setting]:
    """The finest steps that make at most so many frames, or else the coarsest."""
    for strides in _STRIDES:
        steps = _steps(presets, sliders, *strides)
        if len(steps.settings) <= most:
            break
    return steps


def _steps(
    presets: Mapping[str, Setting], sliders: Sequence[Slider], own_stride: int, other_stride: int
) -> Steps[Setting]:
    frames: dict[Setting, int] = {}

    def frame(setting: Setting) -> int:
        return frames.setdefault(setting, len(frames))

    def track(start: Setting, slider: Slider, stride: int) -> dict[str, Any]:
        # A slider of a few whole numbers keeps them all.
        values: list[float] = slider.steps[:: 1 if slider.step == 1 else stride]
        here = start.position(slider)
        if slider.stops:
            values = sorted({*values, here})
        # Uneven steps are spread evenly, so their places on the track are their numbers.
        places = list(range(len(values))) if slider.stops else values
        stops = [
            {"place": place, "text": f"{value:g}", "frame": frame(start.moved(slider, value))}
            for place, value in zip(places, values, strict=True)
        ]
        home = {"place": values.index(here) if slider.stops else here, "text": f"{here:g}"}
        return {"step": round(places[1] - places[0], 6), "stops": stops, "home": home}

    def described(name: str, start: Setting, stride: int) -> dict[str, Any]:
        own_frame = frame(start)
        tracks = [
            track(start, slider, stride) if stride and (slider.factor or slider in start.sliders()) else None
            for slider in sliders
        ]
        return {"name": name, "frame": own_frame, "tracks": tracks}

    starts = [
        described(name, start, other_stride if place else own_stride)
        for place, (name, start) in enumerate(presets.items())
    ]
    return Steps(list(frames), starts, bool(other_stride))
