"""What a weighting makes of df alone, or of count alone."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.ranking.what_if import ImaginaryCorpus
from wordheft.scoring.formula import formula_of
from wordheft.scoring.weighting import Weighting

Axis = Literal["df", "count"]
# Up to here an axis has a point at every whole number; beyond, it is logarithmic.
LINEAR_UP_TO = 60


def axis_points(highest: int) -> np.ndarray:
    if highest <= LINEAR_UP_TO:
        return np.arange(1, highest + 1)
    return np.unique(np.geomspace(1, highest, LINEAR_UP_TO).round().astype(int))


@dataclass(frozen=True)
class Curve:
    """idf against df, or tf against count, with its weight applied.

    A typed formula has no such parts, so its whole score is drawn, with the rest held at the reference word.
    """

    weighting: Weighting
    imaginary: ImaginaryCorpus
    axis: Axis
    scaled: bool

    @cached_property
    def points(self) -> np.ndarray:
        return axis_points(self.imaginary.n_docs if self.axis == "df" else self.imaginary.max_count)

    @cached_property
    def unit(self) -> float:
        """idf is scaled to 1 at df = 1, and tf at the largest count: both are where the curve is highest."""
        return float(np.abs(self._as_is(self.points)).max()) or 1.0 if self.scaled else 1.0

    def at(self, points: Any) -> np.ndarray:
        return self._as_is(points) / self.unit

    def _as_is(self, points: Any) -> np.ndarray:
        formula, (count, df) = formula_of(self.weighting), self.imaginary.reference
        if self.axis == "df":
            return self.imaginary.value(
                formula.before_norm if self.weighting.formula else formula.weighted_idf, count, points
            )
        return self.imaginary.value(
            formula.before_norm if self.weighting.formula else formula.weighted_tf, points, df
        )


@memoised(4)
def df_histogram(counts: Counts, df_threshold: int) -> pd.DataFrame:
    return _histogram(counts.statistics.df(df_threshold), counts.statistics.n_docs)


def count_histogram(counts: Counts, document: int) -> pd.DataFrame:
    in_document = counts.matrix[document].data
    return _histogram(in_document, int(in_document.max(initial=1)))


def _histogram(values: np.ndarray, highest: int) -> pd.DataFrame:
    """How many terms have each value, in the bins of the curve's axis."""
    starts = axis_points(highest)
    terms = np.bincount(np.searchsorted(starts, values, side="right") - 1, minlength=len(starts))
    return pd.DataFrame({"low": starts, "high": np.append(starts[1:] - 1, highest), "terms": terms})
