"""One label: its distinct values, which document has which, and what they mean as numbers or dates."""

from __future__ import annotations

from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.corpus.labels.dates import Span, span_of, write_date
from wordheft.corpus.labels.numbers import read_numbers, write_number
from wordheft.corpus.labels.scales import scale_points
from wordheft.errors import WordheftError
from wordheft.wording import plural, quoted

Kind = Literal["text", "number", "date"]

# How a label can be told to be read, and how each way is put to the user.
LABEL_FORMATS = {
    "text": "text",
    "decimal-point": "numbers such as 1,945.5",
    "decimal-comma": "numbers such as 1.945,5",
    "day-first": "dates, day before month",
    "month-first": "dates, month before day",
    "excel-date": "dates, as Excel's day numbers",
    "unix-time": "dates, as seconds since 1970",
}
_MOST_VALUES_COMPARED = 5000
_DAY_AND_MONTH = r"^\D*\d\d?[-/. ]\d\d?[-/. ]\d"


@dataclass(frozen=True)
class Question:
    """A value that reads in two ways, where no other value of its label tells which is meant."""

    label: str
    example: str
    readings: tuple[tuple[str, str], ...]  # a format, and what the example then means

    def __str__(self) -> str:
        meanings = " or ".join(meaning for _, meaning in self.readings)
        return f"In the label “{self.label}”, “{self.example}” can mean {meanings}"


class AmbiguousLabelError(WordheftError):
    def __init__(self, question: Question) -> None:
        self.question = question
        (first, _), (second, _) = question.readings
        super().__init__(
            f"{question}; say which on the Corpus page, or with --label-format "
            f"'{question.label}={first}' or '{question.label}={second}' (label_formats in Python)."
        )


def folded_values(values: pa.Array) -> pa.Array:
    """Labels are typed by hand: SPD, spd and SPD. are one party."""
    lower = pc.replace_substring(pc.utf8_lower(pc.utf8_normalize(values, "NFKC")), "ß", "ss")
    spaced = pc.utf8_trim_whitespace(pc.replace_substring_regex(lower, r"\s\s+|[\t\n]", " "))
    bare = pc.utf8_rtrim(spaced, ".")
    return pc.if_else(pc.equal(bare, ""), spaced, bare)


@dataclass(frozen=True, eq=False, repr=False)
class Label:
    name: str
    format: str  # a key of LABEL_FORMATS
    codes: np.ndarray  # each document's place among the values; -1 where it has none
    written: pa.Array  # the values, in order
    value_points: np.ndarray | None = None  # each value as a number or a date; NaN or NaT where it is neither
    question: Question | None = None

    def __repr__(self) -> str:
        return f"<Label “{self.name}” of {len(self.written):,} {self.kind} values>"

    @property
    def kind(self) -> Kind:
        if self.value_points is None:
            return "text"
        return "date" if self.value_points.dtype.kind == "M" else "number"

    @cached_property
    def values(self) -> tuple[str, ...]:
        return tuple(self.written.to_pylist())

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.codes + 1, minlength=len(self.written) + 1)[1:]

    @cached_property
    def points(self) -> np.ndarray | None:
        """Each document's number or date."""
        if self.value_points is None:
            return None
        return np.append(self.value_points, np.array([None], self.value_points.dtype))[self.codes]

    def settled_points(self) -> np.ndarray:
        """The values' numbers or dates, for a use whose result depends on them."""
        if self.question:
            raise AmbiguousLabelError(self.question)
        if self.value_points is None:
            raise WordheftError(
                f"The label “{self.name}” holds text, such as {quoted(self.written[:3].to_pylist())}, "
                "and not numbers or dates; choose among its values, or take another label."
            )
        return self.value_points

    def unplaced(self, documents: np.ndarray) -> str:
        """Counts these documents, which lack a value or one that can be read, and shows what they have."""
        codes = self.codes[documents]
        values = self.written.take(np.unique(codes[codes >= 0])[:_MOST_VALUES_COMPARED]).to_pylist()
        if not values:
            return f"{plural(len(codes), 'document')} with no {self.name}"
        blank = "blank or " * bool((codes < 0).any())
        examples = quoted((value if len(value) <= 40 else f"{value[:40]}…" for value in values), 3)
        return f"{plural(len(codes), 'document')} whose {self.name} is {blank}no {self.kind} ({examples})"

    def take(self, rows: np.ndarray) -> Label:
        """The label of some documents, read as it was for all of them."""
        codes = self.codes[rows]
        present = np.flatnonzero(np.bincount(codes + 1, minlength=1)[1:])
        places = np.full(len(self.written) + 1, -1, np.int32)
        places[present] = np.arange(len(present))
        points = None if self.value_points is None else self.value_points[present]
        return replace(self, codes=places[codes], written=self.written.take(present), value_points=points)

    def span_of(self, typed: str) -> tuple[Any, Any]:
        """From where up to where a typed number or date reaches, the end left out."""
        self.settled_points()
        if span := self._span_or_none(typed):
            return span
        example = "a date, such as 2021-03-04 or 2021" if self.kind == "date" else "a number, such as 1945"
        raise WordheftError(f"“{typed}” cannot be compared with the label “{self.name}”; give {example}.")

    def _span_or_none(self, typed: str) -> tuple[Any, Any] | None:
        typed = str(typed).strip()
        if self.kind == "date":
            return self._date_span(typed)
        comma = self.format == "decimal-comma"
        for number in (read_numbers(pa.array([typed]), mark)[0] for mark in (comma, not comma)):
            if not np.isnan(number):
                return float(number), np.nextafter(number, np.inf)
        point = scale_points({0: typed}, has_bare_numbers=False).get(0)
        return point and (point.number, np.nextafter(point.number, np.inf))

    def _date_span(self, typed: str) -> Span | None:
        """A typed day and month are in the order of the label's own, if those have one."""
        day_first, month_first = span_of(typed, False), span_of(typed, True)
        if day_first == month_first or not (day_first and month_first):
            return day_first
        if self.format == "month-first":
            return month_first
        if pc.any(pc.match_substring_regex(self.written, _DAY_AND_MONTH)).as_py():
            return day_first
        raise WordheftError(
            f"“{typed}” does not show whether the day or the month comes first; "
            f"write {write_date(day_first[0])} or {write_date(month_first[0])}."
        )

    def point_of(self, typed: str) -> Any:
        return self.span_of(typed)[0]

    def write(self, point: Any) -> str:
        """A number or date, spelled so that `point_of` reads it back."""
        if self.kind == "date":
            return write_date(np.datetime64(point))
        return write_number(point, self.format == "decimal-comma")

    def matching(self, typed: str) -> np.ndarray:
        """Whether each value is the typed one, or lies within a typed year, month or day."""
        span = None if self.value_points is None else self._span_or_none(typed)
        # Version 1.10 is not version 1.1, but 5 is “5 - Excellent” too.
        if span is None or self.question or (self.kind == "number" and not str(typed).strip().isdecimal()):
            same = self._spelled(typed)
            if span is None or same.any():
                return same
        points = self.settled_points()
        return (points >= span[0]) & (points < span[1])

    def _spelled(self, typed: str) -> np.ndarray:
        wanted = folded_values(pa.array([str(typed)], self.written.type))[0]
        return pc.equal(self._meant, wanted).to_numpy(zero_copy_only=False)

    def code_of(self, typed: str) -> int:
        same = self._spelled(typed)
        codes = np.flatnonzero(same if same.any() and self.kind == "number" else self.matching(typed))
        if len(codes) == 1:
            return int(codes[0])
        if len(codes):
            raise WordheftError(
                f"“{typed}” covers {len(codes):,} values of the label “{self.name}”; put them into bins."
            )
        raise self.no_such_value(typed)

    def no_such_value(self, typed: str) -> WordheftError:
        commonest = np.argsort(-self.sizes, kind="stable")[:_MOST_VALUES_COMPARED]
        values = self.written.take(commonest).to_pylist()
        wanted = str(typed).casefold()
        near = [value for value in values if wanted in value.casefold()][:3]
        near = near or get_close_matches(str(typed), values) if self.kind == "text" else []
        hint = f"did you mean {quoted(near)}?" if near else f"its commonest values are {quoted(values[:8])}."
        return WordheftError(
            f"No document has “{typed}” as its “{self.name}”; {hint if values else 'that label is blank.'}"
        )

    @cached_property
    def _meant(self) -> pa.Array:
        return folded_values(self.written)
