"""Numbers and dates in bins: decades, quarters, months, or steps of any width."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wordheft.corpus.labels.dates import SECONDS, span_of
from wordheft.corpus.labels.label import Label
from wordheft.corpus.labels.numbers import write_number
from wordheft.errors import WordheftError
from wordheft.files.names import find_name
from wordheft.memo import memoised
from wordheft.wording import quoted

_YEARS = {"century": 100, "decade": 10, "year": 1}
_DAYS = {"century": 36_524, "decade": 3652, "year": 365, "quarter": 91, "month": 30, "week": 7, "day": 1}
_BEST_NUMBER_OF_BINS, _MOST_BINS = 16, 400
_SECOND = np.timedelta64(1, "s")


@dataclass(frozen=True, eq=False)
class Bins:
    """The bins that hold documents, in order. Without a width, each value is a bin."""

    label: Label
    bin: str | None
    # Each whole bin, as in 2020–2029. A filter does not change these, so choices are stored by them.
    values: tuple[str, ...]
    codes: np.ndarray  # each document's bin; -1 where it has none
    starts: np.ndarray | None
    ends: np.ndarray | None  # left out of the bin

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.codes + 1, minlength=len(self.values) + 1)[1:]

    @cached_property
    def _known(self) -> np.ndarray:
        points = self.label.settled_points()
        return points[~np.isnan(points)]

    @cached_property
    def _end_of_last_date(self) -> np.datetime64:
        """A date that is written as a month lasts to the end of that month."""
        last = self._known[-1]
        span = span_of(self.label.written[len(self._known) - 1].as_py(), self.label.format == "month-first")
        return span[1] if span and span[0] == last else last + _SECOND

    @cached_property
    def reach(self) -> tuple[np.ndarray, np.ndarray]:
        """The first and the last value that each bin can hold, within those that the documents have."""
        starts, ends = np.asarray(self.starts), np.asarray(self.ends)
        if self.bin is None:
            return starts, ends
        if self.label.kind == "date":
            unit = _largest_unit_within(self._end_of_last_date - self._known[-1])
            ends = (ends - _SECOND).astype(unit).astype(SECONDS)
        elif _are_whole(self._known, ends - starts):
            ends = ends - 1
        firsts = np.maximum(starts, self._known[0])
        return firsts, np.maximum(firsts, np.minimum(ends, self._known[-1]))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """As they are shown. The first and the last reach no further than the documents: 2020–2026."""
        if self.bin is None or not self.values:
            return self.values
        name = self._name_of_dates if self.label.kind == "date" else self._name_of_numbers
        names = list(self.values)
        names[0], names[-1] = name(0), name(len(names) - 1)
        return tuple(names)

    def _name_of_numbers(self, place: int) -> str:
        first, last = (ends[place] for ends in self.reach)
        if _are_whole(self._known, np.asarray(self.ends) - self.starts):
            return _run(first, last)
        to = " to " if place == len(self.values) - 1 else " to under "
        return to.join(dict.fromkeys(map(write_number, (first, last))))

    def _name_of_dates(self, place: int) -> str:
        """A part of a decade is told in years, of a year in months, and of a month in days."""
        start, end = np.asarray(self.starts)[place], np.asarray(self.ends)[place]
        days = (end - start) // np.timedelta64(1, "D")
        unit = f"datetime64[{'Y' if days > 366 else 'M' if days > 31 else 'D'}]"
        whole = np.array([start, end - _SECOND]).astype(unit)
        part = np.clip(whole, *np.array([self._known[0], self._end_of_last_date - _SECOND]).astype(unit))
        if (part == whole).all():
            return self.values[place]
        return ("–" if days > 366 else " to ").join(dict.fromkeys(map(str, part)))

    def code_of(self, typed: str) -> int:
        """The bin of this name, or the one that holds this number or date."""
        if self.bin is None:
            return self.label.code_of(typed)
        typed = str(typed).strip()
        if (code := self._codes_by_name.get(typed.replace("–", "-"))) is not None:
            return code
        point = self.label.point_of(typed.removesuffix("s"))
        holding = np.flatnonzero((self.starts <= point) & (point < self.ends))
        if not len(holding):
            raise WordheftError(
                f"No document's “{self.label.name}” falls into the bin of “{typed}”; "
                f"choose from {quoted(self.values, 12)}."
            )
        return int(holding[0])

    @cached_property
    def _codes_by_name(self) -> dict[str, int]:
        return {
            name.replace("–", "-"): code
            for names in (self.names, self.values)
            for code, name in enumerate(names)
        }


def _are_whole(*numbers: Any) -> bool:
    return not any(np.any(each % 1) for each in numbers)


def _run(first: float, last: float) -> str:
    return (" to " if first < 0 else "–").join(dict.fromkeys(map(write_number, (first, last))))


def start_in(name: str) -> str:
    """Of a bin's name: 1910 for 1910–1919."""
    return name.partition("–")[0].partition(" to ")[0]


def _largest_unit_within(length: np.timedelta64) -> str:
    days = length // np.timedelta64(1, "D")
    return f"datetime64[{'Y' if days >= 365 else 'M' if days >= 28 else 'D' if days else 's'}]"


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
    if _are_whole(numbers, width):
        names = [_run(start, start + width - 1) for start in starts]
    else:
        names = [f"{write_number(a)} to under {write_number(b)}" for a, b in zip(starts, ends, strict=True)]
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
