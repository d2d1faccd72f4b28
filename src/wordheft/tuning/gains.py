"""How sure a gain is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Gain:
    """A mean gain, give or take `margin` for its 95% interval."""

    mean: float
    margin: float

    @classmethod
    def of(cls, gains: np.ndarray) -> Gain:
        from scipy.special import stdtrit

        margin = stdtrit(len(gains) - 1, 0.975) * gains.std(ddof=1) / np.sqrt(len(gains))
        return cls(float(gains.mean()), float(margin))

    @property
    def is_sure(self) -> bool:
        return self.mean > self.margin

    def __str__(self) -> str:
        return f"{100 * abs(self.mean):.1f} points, give or take {100 * self.margin:.1f}"
