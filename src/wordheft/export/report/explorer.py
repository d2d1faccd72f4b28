"""A live part of the report: its controls, the settings that they reach, and a frame for each setting."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from wordheft.figures import markup
from wordheft.progress import Progress
from wordheft.scoring.keyness import Measure
from wordheft.scoring.variants import Slider
from wordheft.scoring.weighting import Weighting

Setting = TypeVar("Setting", Weighting, Measure)
# Every how many of the app's steps is drawn: from the author's setting, and from the other presets.
# At 0, those presets have no sliders.
_STRIDES = ((1, 1), (1, 2), (1, 5), (2, 5), (2, 10), (2, 0), (5, 0), (10, 0), (20, 0))
# The HTML of the panels, by their names.
Frame = dict[str, str]


@dataclass(frozen=True)
class ReportSteps(Generic[Setting]):
    # Each gets a frame. The author's own comes first.
    settings: list[Setting]
    # For the page's script: each preset's frame, and the frames along each of its sliders.
    presets: list[dict[str, Any]]
    slides_from_every_preset: bool


def steps_within(
    most: float, presets: Mapping[str, Setting], sliders: Sequence[Slider]
) -> ReportSteps[Setting]:
    """The finest steps that make at most so many frames, or else the coarsest."""
    for strides in _STRIDES:
        steps = _steps(presets, sliders, *strides)
        if len(steps.settings) <= most:
            break
    return steps


def _steps(
    presets: Mapping[str, Setting], sliders: Sequence[Slider], own_stride: int, other_stride: int
) -> ReportSteps[Setting]:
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
    return ReportSteps(list(frames), starts, bool(other_stride))


@dataclass(frozen=True)
class Subject(Generic[Setting]):
    """A document, or a group against another."""

    name: str
    frame: Callable[[Setting], Frame]
    # HTML that no slider changes.
    fixed: str = ""


@dataclass(frozen=True)
class Explorer(Generic[Setting]):
    # What the two lists are called, such as “Document” and “Preset”.
    subject_label: str
    preset_label: str
    subjects: Sequence[Subject[Setting]]
    opening: int
    sliders: Sequence[Slider]
    steps: ReportSteps[Setting]

    def html(self, progress: Progress) -> str:
        packed = []
        for place, subject in enumerate(self.subjects):
            progress(place / len(self.subjects), f"Drawing every step for {subject.name}")
            packed.append(_packed([subject.frame(setting) for setting in self.steps.settings], subject.fixed))
        # A “<” could end the script element.
        data = json.dumps({"presets": self.steps.presets, "subjects": packed}).replace("<", "\\u003c")
        opening = self.subjects[self.opening]
        first = opening.frame(self.steps.settings[0]) | {"fixed": opening.fixed}
        panels = "".join(f'<div data-panel="{name}">{html}</div>' for name, html in first.items())
        return (
            f'<div class="explorer">{self._controls()}<div class="panels">{panels}</div>'
            f'<script type="application/json">{data}</script></div>'
        )

    def _controls(self) -> str:
        """Hidden until the script has made them work."""
        subjects = _list(self.subject_label, "subject", [each.name for each in self.subjects], self.opening)
        presets = _list(self.preset_label, "preset", [each["name"] for each in self.steps.presets], 0)
        sliders = "".join(
            f'<div class="slider"><b>{markup.text(slider.label)}</b><span class="value"></span>'
            f'<input type="range" aria-label="{markup.text(slider.label)}">'
            f"<small>{markup.text(slider.meaning)}</small></div>"
            for slider in self.sliders
        )
        rule = "One slider moves at a time: when you take another, the first goes back."
        if not self.steps.slides_from_every_preset:
            rule += " They move only from the author’s setting."
        return (
            f'<form class="controls" autocomplete="off" hidden>{subjects}{presets}{sliders}'
            f'<p class="muted">{rule if self.sliders else ""} '
            '<button type="button" name="back">Back to the author’s setting</button></p></form>'
        )


def _list(label: str, name: str, options: Sequence[str], chosen: int) -> str:
    items = "".join(
        f"<option{' selected' * (place == chosen)}>{markup.text(option)}</option>"
        for place, option in enumerate(options)
    )
    return f'<label><b>{label}</b><select name="{name}" aria-label="{label}">{items}</select></label>'


def _packed(frames: Sequence[Frame], fixed: str) -> str:
    """Panel by panel, so that each lies next to its near twin and deflate keeps only what changed."""
    panels = {name: [frame[name] for frame in frames] for name in frames[0]} | {"fixed": [fixed]}
    return base64.b64encode(zlib.compress(json.dumps(panels).encode())).decode()
