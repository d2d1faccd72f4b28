"""A live part of the report: its controls, its first frame as plain HTML, and all its frames packed."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from wordheft.charts import markup
from wordheft.progress import Progress
from wordheft.sharing.report.steps import Setting, Steps
from wordheft.weighting.variants import Slider

# The HTML of the panels, by their names.
Frame = dict[str, str]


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
    steps: Steps[Setting]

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
