"""A measure at every pair of positions of two sliders."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wordheft.errors import WordheftError
from wordheft.progress import Progress, silent
from wordheft.retrieval.evaluation import Evaluation
from wordheft.retrieval.metrics import Metric
from wordheft.scoring.presets import preset
from wordheft.scoring.variants import BEYOND, SLIDERS, Slider
from wordheft.scoring.weighting import Weighting

_MOST_POSITIONS = 11


@dataclass(frozen=True, eq=False)
class Landscape:
    base: Weighting
    measure: Metric
    down: Slider
    across: Slider
    rows: list[float]
    columns: list[float]
    values: np.ndarray

    def weighting_at(self, down: float, across: float) -> Weighting:
        return self.base.moved(self.down, down).moved(self.across, across)

    def place_of(self, weighting: Weighting) -> tuple[float, float] | None:
        """None for a weighting that differs from the base in more than these two sliders."""
        if weighting.formula != self.base.formula:
            return None
        place = weighting.position(self.down), weighting.position(self.across)
        return place if self.weighting_at(*place) == weighting else None


def axis_choices(weighting: Weighting) -> list[Slider]:
    """k1 and b, and then the sliders that have a say in this weighting."""
    return list(dict.fromkeys([SLIDERS["k1"], SLIDERS["b"], *weighting.sliders(), *BEYOND]))


def base_weighting(weighting: Weighting, down: Slider, across: Slider) -> Weighting:
    """What a landscape is drawn for: the weighting less these sliders, or BM25 if one has no say in it."""
    base = weighting if {down, across} <= {*weighting.sliders(), *BEYOND} else preset("bm25")
    if not {down, across} <= {*base.sliders(), *BEYOND}:
        raise WordheftError("Your formula has no k1 or b; choose two of its own sliders.")
    return base.moved(down, _usual(down)).moved(across, _usual(across))


def _usual(slider: Slider) -> float:
    return Weighting().position(slider) if slider.id in SLIDERS else 1


def positions_of(slider: Slider) -> list[float]:
    """Evenly spaced steps from end to end, and the slider's usual position among them."""
    steps = slider.steps
    stride = -(-(len(steps) - 1) // (_MOST_POSITIONS - 1))
    positions = sorted({*steps[::stride], steps[-1]})
    usual = _usual(slider)
    positions[int(np.abs(np.subtract(positions, usual)).argmin())] = usual
    return positions


def landscape(
    evaluation: Evaluation,
    base: Weighting,
    measure: Metric,
    down: Slider,
    across: Slider,
    progress: Progress = silent,
) -> Landscape:
    rows, columns = positions_of(down), positions_of(across)
    values = np.empty((len(rows), len(columns)))
    for at, row in enumerate(rows):
        progress(at / len(rows), "Running the queries")
        in_row = base.moved(down, row)
        values[at] = [evaluation.only(measure, in_row.moved(across, column)).mean() for column in columns]
    progress(1, "Ran the queries")
    return Landscape(base, measure, down, across, rows, columns, values)
