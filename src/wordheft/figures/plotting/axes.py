"""The axes of a plot. Every tick of every figure is worked out here."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import ceil, floor, log10

import numpy as np
from numpy.typing import ArrayLike

from wordheft.wording import readable

_DATE_STEPS = (
    *(("D", days) for days in (1, 2, 7, 14)),
    *(("M", months) for months in (1, 3, 6)),
    *(("Y", years) for years in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)),
)
# As a share of the axis: a round tick that comes nearer to the last value gives way to it.
_CLEAR_OF_THE_END = 0.1


@dataclass(frozen=True, eq=False)
class PlotAxis:
    """`start` is at the left or at the bottom, and may be the larger number."""

    start: float
    end: float
    title: str = ""
    # Each tick's value and its label.
    ticks: Mapping[float, str] = field(default_factory=dict)
    scale: Callable[[np.ndarray], np.ndarray] = np.asarray
    has_grid: bool = False
    # Whether the labels are turned on end.
    is_upright: bool = False

    @property
    def label_limit(self) -> int:
        """In pixels. A longer label is cut short."""
        return 190 if self.is_upright else 300

    def shares(self, values: ArrayLike) -> np.ndarray:
        """How far along the axis, from 0 to 1."""
        start, end = self._halved_ends
        return (self.scale(np.asarray(values, float)) / 2 - start) / (end - start)

    @cached_property
    def _halved_ends(self) -> list[float]:
        """Halved, since a formula may give numbers whose difference is too large for a float."""
        return [float(self.scale(np.asarray(end, float))) / 2 for end in (self.start, self.end)]

    @cached_property
    def placed_ticks(self) -> list[tuple[float, str]]:
        return list(zip(self.shares(list(self.ticks)).tolist(), self.ticks.values(), strict=True))


def _round_step(low: float, high: float, most: int) -> float:
    """1, 2 or 5 times a power of ten, such that `most` steps cover the range."""
    least = high / most - low / most
    power = 10.0 ** floor(log10(least))
    return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= least)


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [count * step for count in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


def _decades(low: float, high: float, most: int) -> list[float]:
    """1, 3, 10, 30 and so on, or only the powers of ten if those are too many."""
    powers = range(floor(log10(low)), floor(log10(high)) + 1)
    ones, threes = ([digit * 10.0**power for power in powers] for digit in (1, 3))
    both = [value for value in sorted(ones + threes) if low <= value <= high]
    return both if len(both) <= most else [value for value in both if value in ones]


def _labelled(values: Iterable[float]) -> dict[float, str]:
    return {value: readable(value, 6) for value in values}


def percent_tick(share: float) -> str:
    return f"{100 * share:g}%"


def amount_axis(title: str, values: ArrayLike, most: int = 5, *, room: float = 0) -> PlotAxis:
    """From one round number to another, around the values and 0. `room` is kept free at the end."""
    values = np.asarray(values, float)
    low, high = float(values.min(initial=0)), float(values.max(initial=0))
    if 1e-300 < high - low < 1e300:
        high += (high - low) * room
        step = _round_step(low, high, most)
        levels = _multiples(step, floor(low / step + 1e-9) * step, ceil(high / step - 1e-9) * step)
    else:
        levels = [low, high if high - low > 1e-300 else 1]
    return _axis_of_levels(title, *levels)


# In a drag the values change, but their axis seldom does, and what was painted of it is kept with it.
@lru_cache(maxsize=64)
def _axis_of_levels(title: str, *levels: float) -> PlotAxis:
    return PlotAxis(levels[0], levels[-1], title, _labelled(levels), has_grid=True)


def range_axis(
    title: str,
    low: float,
    high: float,
    most: int,
    *,
    is_whole: bool = True,
    write: Callable[[float], str] = readable,
) -> PlotAxis:
    """Exactly from `low` to `high`, with round ticks between them."""
    step = max(_round_step(low, high, most), is_whole)
    return PlotAxis(low, high, title, {tick: write(tick) for tick in _multiples(step, low, high)})


@lru_cache(maxsize=64)
def count_axis(title: str, highest: int, most: int, *, is_log: bool) -> PlotAxis:
    """The whole numbers from 1 to `highest`, with room for a bar at each."""
    if is_log:
        bare = PlotAxis(0.5, highest + 0.5, f"{title} (log scale)", scale=np.log)
        rounds = _decades(1, highest, most)
    else:
        bare = PlotAxis(0.5, highest + 0.5, title)
        rounds = _multiples(max(_round_step(0, highest, most), 1), 1, highest)
    if rounds[-1] != highest:
        rounds = [tick for tick in rounds if bare.shares(tick) < 1 - _CLEAR_OF_THE_END]
    return replace(bare, ticks=_labelled([1, *rounds, highest]))


def log_axis(title: str, start: float, end: float, highest: int, most: int) -> PlotAxis:
    """For whole numbers from 1 to `highest`."""
    powers = range(floor(log10(highest)) + 1)
    rounds = [value for power in powers for digit in (1, 2, 5) if (value := digit * 10**power) <= highest]
    choices = (range(1, highest + 1), rounds, _decades(1, highest, most))
    ticks = next((each for each in choices if len(each) <= min(most, 10)), choices[-1])
    return PlotAxis(start, end, f"{title} (log scale)", _labelled(ticks), np.log, has_grid=True)


def tally_axis(title: str, highest: int) -> PlotAxis:
    """For counts that run from 0 to very many."""
    ticks = [0, *_decades(10, highest, 0)] if highest >= 10 else [0, highest]
    return PlotAxis(0, highest, f"{title} (log scale)", _labelled(ticks), np.log1p, has_grid=True)


def rate_axis(title: str, zero: float, highest: float) -> PlotAxis:
    """Logarithmic, and yet with a place for a rate of 0, which is drawn at `zero`."""
    margin = (highest / zero) ** 0.02
    ticks = {zero: "0"} | _labelled(_decades(1.9 * zero, highest, 7))
    return PlotAxis(zero / margin, highest * margin, title, ticks, np.log, has_grid=True)


def name_axis(title: str, names: Sequence[str], *, runs_down: bool) -> PlotAxis:
    """The first name stands at 0, the second at 1, and so on."""
    ends = (-0.5, len(names) - 0.5)
    start, end = ends[::-1] if runs_down else ends
    return PlotAxis(start, end, title, dict(enumerate(names)), is_upright=not runs_down)


def as_numbers(times: ArrayLike) -> np.ndarray:
    """Dates as a date axis takes them. Numbers stay as they are."""
    times = np.asarray(times)
    return (times.astype("datetime64[s]") if times.dtype.kind == "M" else times).astype(float)


def date_axis(title: str, low: np.datetime64, high: np.datetime64, most: int) -> PlotAxis:
    for unit, step in _DATE_STEPS:
        first, last = (int(end.astype(f"datetime64[{unit}]").astype(np.int64)) for end in (low, high))
        if (last - first) / step <= most:
            break
    numbers = np.arange(first, last + 1)
    dates = numbers[(numbers + 1970 * (unit == "Y")) % step == 0].astype(f"datetime64[{unit}]")
    dates = dates[dates >= low]
    ticks = dict(zip(as_numbers(dates).tolist(), map(str, dates), strict=True))
    return PlotAxis(float(as_numbers(low)), float(as_numbers(high)), title, ticks)
