"""A chart: a Vega-Lite spec that is built once, and the data that changes."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from textwrap import wrap
from typing import Any

import pandas as pd

from wordheft.figures.pictures import paint
from wordheft.project.publishing import Caption

Spec = dict[str, Any]
WORD_CLICK = "word_click"
PICTURE_WIDTH = 640
NO_FONT = "Boxes stand for letters that the server has no font for; save the chart as SVG to see them."
_TITLE_STYLE = {
    "anchor": "start",
    "offset": 14,
    "fontSize": 17,
    "subtitleColor": "#555",
    "subtitlePadding": 6,
}
_TITLE_LETTERS, _NOTE_LETTERS = 70, 110


def spec_of(chart: Any) -> Spec:
    """An Altair chart without the stand-in data and default size that Altair adds."""
    spec = chart.to_dict(validate=False)
    for part in (spec, *spec.get("layer", ()), *spec.get("vconcat", ())):
        for key in ("data", "datasets", "config"):
            part.pop(key, None)
        _unstack(part)
    return spec


def _unstack(part: Spec) -> None:
    """Vega-Lite stacks bars unasked, and draws nothing if one is called “constructor” or “toString”."""
    if part.get("mark", {}).get("type") == "bar":
        for axis in ("x", "y"):
            if (encoding := part.get("encoding", {}).get(axis, {})).get("type") == "quantitative":
                encoding.setdefault("stack", None)


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    spec: Spec
    data: pd.DataFrame
    # Lines under the title of a saved picture.
    subtitle: tuple[str, ...] = ()

    def standalone(self) -> Spec:
        values = json.loads(self.data.to_json(orient="records", double_precision=15))
        title = {"text": self.title.split("\n"), "subtitle": list(self.subtitle), **_TITLE_STYLE}
        return {
            "width": PICTURE_WIDTH,
            **self.spec,
            "title": title,
            "data": {"values": values},
            "padding": 12,
            "config": {"view": {"stroke": None}},
        }

    def svg(self) -> str:
        return paint(self.standalone(), "svg").data.decode()

    def png(self) -> bytes:
        picture = paint(self.standalone(), "png")
        if picture.lacks_a_font:
            picture = paint(replace(self, subtitle=(*self.subtitle, NO_FONT)).standalone(), "png")
        return picture.data


def captioned(chart: Chart, caption: Caption, source: tuple[str, ...]) -> Chart:
    method = (*chart.subtitle, *(line for line in source if line not in chart.subtitle))
    lines = (*caption.note.splitlines(), *(method if caption.has_method else ()))
    return replace(
        chart,
        title="\n".join(wrap(caption.title or chart.title, _TITLE_LETTERS)),
        subtitle=tuple(part for line in lines for part in wrap(line, _NOTE_LETTERS)),
    )
