"""Numbers and dates in bins: decades, quarters, months, or steps of any width."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordheft.corpus.labels.dates import SECONDS
from wordheft.corpus.labels.label import Label
from wordheft.corpus.labels.numbers import write_number
from wordheft.errors import WordheftError
from wordheft.files.names import find_name
from wordheft.memo import memoised
from wordheft.wording import quoted

_YEARS = {"century": 100, "decade": 10, "year": 1}
_DAYS = {"century": 36_524, "decade": 3652, "year": 365, "quarter": 91, "month": 30, "week": 7, "day": 1}
_BEST_NUMBER_OF_BINS, _MOST_BINS = 16, 400


@dataclass(frozen=True, eq=False)
class Bins:
    """The bins that hold documents, in order. Without a width, each value is a bin."""

    label: Label
    bin: str | None
    values: tuple[str, ...]
    codes: np.ndarray  # each document's bin; -1 where it has none
    starts: np.ndarray | None
    ends: np.ndarray | None  # left out of the bin

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.codes + 1, minlength=len(self.values) + 1)[1:]

    def code_of(self, typed: str) -> int:
        """The bin of this name, or the one that holds this number or date."""
        if self.bin is None:
            return self.label.code_of(typed)
        typed = str(typed).strip()
        if typed in self.values or (typed := typed.replace("–", "-")) in self._plain_values:
            return self._plain_values.index(typed.replace("–", "-"))
        point = self.label.point_of(typed.removesuffix("s"))
        holding = np.flatnonzero((self.starts <= point) & (point < self.ends))
        if not len(holding):
            raise WordheftError(
                f"No document's “{self.label.name}” falls into the bin of “{typed}”; "
                f"choose from {quoted(self.values, 12)}."
            )
        return int(holding[0])

    @cached_property
    def _plain_values(self) -> list[str]:
        return [value.replace("–", "-") for value in self.values]


def bins_of(label: Label, bin: str | float | None = None) -> Bins:
    """`bin` is a width, in years for dates, or century, decade, year, quarter, month, week or day."""
    return _bins(label, None if bin is None else str(bin).strip().lower())


@memoised(4)
def _bins(label: Label, bin: str | None) -> Bins:
    if bin is None:
        return Bins(label, None, label.values, label.codes, label.value_points, label.value_points)
    points = label.settled_points()
    known = ~np.isnan(points)
    unit = find_name(bin.removesuffix("s"), list(_DAYS))
    if label.kind == "date" and unit and unit not in _YEARS:
        places, names, starts, ends = _within_years(points[known], unit)
    elif label.kind == "date":
        years = points[known].astype("datetime64[Y]").astype(np.int64) + 1970
        places, names, *bounds = _steps(years, _width(label, bin, unit))
        starts, ends = (
            (bound - 1970).astype(int).astype("datetime64[Y]").astype(SECONDS) for bound in bounds
        )
    else:
        places, names, starts, ends = _steps(points[known], _width(label, bin, unit))
    of_value = np.full(len(points) + 1, -1, np.int32)
    of_value[:-1][known] = places
    return Bins(label, bin, tuple(names), of_value[label.codes], starts, ends)


def _width(label: Label, bin: str, unit: str | None) -> float:
    try:
        width = _YEARS[unit] if unit else float(bin.replace(",", "."))
    except (KeyError, ValueError):
        width = math.nan
    if label.kind == "date" and not (1 <= width <= 10_000 and width % 1 == 0):
        way_out = f"give a number of years, or one of {', '.join(_DAYS)}"
    elif not 1e-9 <= width <= 1e15:
        way_out = "it holds numbers, so give a width above 0, such as 10"
    else:
        return width
    raise WordheftError(f"The label “{label.name}” cannot be put into bins of “{bin}”; {way_out}.")


_Binned = tuple[np.ndarray, list[str], np.ndarray, np.ndarray]  # places, names, starts and ends


def _steps(numbers: np.ndarray, width: float) -> _Binned:
    # Rounded, since 0.3 / 0.1 falls just short of 3.
    steps, places = np.unique(np.floor(np.round(numbers / width, 9)), return_inverse=True)
    starts, ends = np.round(steps * width, 12), np.round((steps + 1) * width, 12)
    if width % 1 or (numbers % 1).any():
        names = [f"{write_number(a)} to under {write_number(b)}" for a, b in zip(starts, ends, strict=True)]
    elif width == 1:
        names = list(map(write_number, starts))
    else:
        names = [f"{write_number(a)}{' to ' if a < 0 else '–'}{write_number(a + width - 1)}" for a in starts]
    return places, names, starts, ends


def _within_years(moments: np.ndarray, unit: str) -> _Binned:
    by_month = unit in ("quarter", "month")
    periods = moments.astype("datetime64[M]" if by_month else "datetime64[D]")
    step = np.timedelta64(1, "M") if by_month else np.timedelta64(1, "D")
    length = {"quarter": 3, "week": 7}.get(unit, 1)
    # Day 0 was a Thursday, and a week starts on Monday.
    periods = periods - (periods.astype(np.int64) + 3 * (unit == "week")) % length * step
    starts, places = np.unique(periods, return_inverse=True)
    if unit == "quarter":
        names = [f"{start.year} Q{(start.month + 2) // 3}" for start in starts.tolist()]
    else:
        names = [f"week of {start}" if unit == "week" else str(start) for start in starts]
    return places, names, starts.astype(SECONDS), (starts + length * step).astype(SECONDS)


def bin_choices(label: Label) -> list[str]:
    """The bins that give a readable number of groups, the best first."""
    if label.value_points is None:
        return []
    known = label.value_points[~np.isnan(label.value_points)]
    if len(known) < 2 or known[0] == known[-1]:
        return []
    if label.kind == "date":
        reach, widths = (known[-1] - known[0]) / np.timedelta64(1, "D"), dict[str, float](_DAYS)
    else:
        reach = known[-1] - known[0]
        power = math.floor(math.log10(reach))
        steps = [step * 10.0**exponent for exponent in range(power - 3, power + 1) for step in (1, 2, 5)]
        is_whole = not (known % 1).any()
        widths = {write_number(step): step for step in steps if step >= (1 if is_whole else 1e-9)}
        if is_whole and known[0] >= 1000 and known[-1] <= 2200:
            widths = {"century": 100, "50": 50, "20": 20, "decade": 10, "5": 5, "year": 1}
    fitting = [bin for bin, width in widths.items() if 1 <= reach / width <= _MOST_BINS]

    def distance(bin: str) -> float:
        # A named period is easier to talk about than a run of 20 years.
        return abs(math.log(reach / widths[bin] / _BEST_NUMBER_OF_BINS)) + 0.5 * (bin not in _DAYS)

    return sorted(fitting, key=distance)
