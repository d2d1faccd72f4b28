"""A chart: a Vega-Lite spec that is built once, and the data that changes."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

import pandas as pd

Spec = dict[str, Any]
WORD_CLICK = "word_click"
PICTURE_WIDTH = 640


def spec_of(chart: Any) -> Spec:
    """An Altair chart without the stand-in data and default size that Altair adds."""
    spec = chart.to_dict(validate=False)
    for part in (spec, *spec.get("layer", ()), *spec.get("vconcat", ())):
        for key in ("data", "datasets", "config"):
            part.pop(key, None)
    return spec


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    spec: Spec
    data: pd.DataFrame
    # Lines under the title of a saved picture.
    subtitle: tuple[str, ...] = ()

    def _standalone(self) -> Spec:
        values = json.loads(self.data.to_json(orient="records", double_precision=15))
        title = {"text": self.title, "subtitle": list(self.subtitle), "anchor": "start", "offset": 12}
        return {
            "width": PICTURE_WIDTH,
            **self.spec,
            "title": title,
            "data": {"values": values},
            "padding": 12,
            "config": {"view": {"stroke": None}},
        }

    def svg(self) -> str:
        import vl_convert

        return vl_convert.vegalite_to_svg(self._standalone(), allowed_base_urls=[])

    def png(self) -> bytes:
        import vl_convert

        return vl_convert.vegalite_to_png(self._standalone(), scale=2, allowed_base_urls=[])
