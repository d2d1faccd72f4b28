"""A measure at every pair of positions of two sliders."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wordheft.progress import Progress, silent
from wordheft.retrieval.evaluation import Evaluation
from wordheft.retrieval.measures import Measure
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import BEYOND, SLIDERS, Slider

_MOST_POSITIONS = 11


@dataclass(frozen=True, eq=False)
class Landscape:
    measure: Measure
    down: Slider
    across: Slider
    rows: list[float]
    columns: list[float]
    values: np.ndarray


def axis_choices(weighting: Weighting) -> list[Slider]:
    """The sliders that have a say in this weighting, with k1 and b first."""
    first = (SLIDERS["k1"], SLIDERS["b"])
    return sorted([*weighting.sliders(), *BEYOND], key=lambda slider: slider not in first)


def positions_of(slider: Slider) -> list[float]:
    """Evenly spaced steps from end to end, and the slider's usual position among them."""
    steps = slider.steps
    stride = -(-(len(steps) - 1) // (_MOST_POSITIONS - 1))
    positions = sorted({*steps[::stride], steps[-1]})
    usual = Weighting().position(slider) if slider.id in SLIDERS else 1
    positions[int(np.abs(np.subtract(positions, usual)).argmin())] = usual
    return positions


def landscape(
    evaluation: Evaluation,
    weighting: Weighting,
    measure: Measure,
    down: Slider,
    across: Slider,
    progress: Progress = silent,
) -> Landscape:
    """The positions do not depend on the weighting's own, so moving these two sliders costs nothing."""
    rows, columns = positions_of(down), positions_of(across)
    values = np.empty((len(rows), len(columns)))
    for at, row in enumerate(rows):
        progress(at / len(rows), "Running the queries")
        in_row = weighting.moved(down, row)
        values[at] = [evaluation.only(measure, in_row.moved(across, column)).mean() for column in columns]
    progress(1, "Ran the queries")
    return Landscape(measure, down, across, rows, columns, values)
