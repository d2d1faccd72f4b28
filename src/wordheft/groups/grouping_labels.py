"""The labels that documents can be compared by: their own, and their place in the corpus."""

from __future__ import annotations

import calendar
import re

import numpy as np
import pyarrow as pa

from wordheft.corpus.corpus import Corpus, Subcorpus
from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.corpus.labels.label import Label
from wordheft.memo import memoised

# Files are often named in the order of time, and the parts of a split text are in the order of the story.
DOCUMENT_NUMBER = "document number"
_YEARS, _LIKELY_YEARS = range(1000, 2201), range(1750, 2051)
_TIME_NAME = re.compile("year|jahr|jaar|ann[ée]e|año|anno|rok|год|dat[eu]|time|publi", re.IGNORECASE)
_BARE_ANSWERS = ("yes", "no", "true", "false", "none", "other", "high", "low")
_COUNTED = re.compile("(star|point|like|vote)s", re.IGNORECASE)
# A month, or some of its days.
_MONTH = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-0?(\d+) to \1-\2-0?(\d+))?")


def grouping_names(corpus: Corpus) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*corpus.label_names, DOCUMENT_NUMBER]))


def grouping_label(corpus: Corpus, name: str) -> Label:
    return (
        _numbers(corpus)
        if name == DOCUMENT_NUMBER and name not in corpus.label_names
        else label_of(corpus, name)
    )


def is_time(label: Label) -> bool:
    if label.kind != "number" or label.value_points is None:
        return label.kind == "date"
    known = label.value_points[~np.isnan(label.value_points)]
    # Many a key or price has four digits, so a name that does not say “year” needs likelier years.
    years = _YEARS if _TIME_NAME.search(label.name) else _LIKELY_YEARS
    return bool(len(known)) and not (known % 1).any() and int(known[0]) in years and int(known[-1]) in years


def counted_noun(label: Label) -> str:
    """“star”, if the label counts stars."""
    found = label.kind == "number" and _COUNTED.fullmatch(label.name)
    return found[1].lower() if found else ""


def spoken_name(label: Label, value: str) -> str:
    """A value or a bin as a reader would say it: “Democratic”, “Mar 2025”, “1 star” or “verified yes”."""
    if (noun := counted_noun(label)) and value[-1:].isdigit():
        return f"{value} {noun}{'s' * (value != '1')}"
    if label.kind == "date" and (month := _MONTH.fullmatch(value)):
        days = f"{month[3]}–{month[4]} " if month[3] else ""
        return f"{days}{calendar.month_abbr[int(month[2])]} {month[1]}"
    return with_label(label, value)


def with_label(label: Label, value: str) -> str:
    """“Democratic” and “1945” speak for themselves, but “5” and “yes” need their label."""
    needs_label = (
        (label.kind == "number" and not is_time(label)) or value.lower() in _BARE_ANSWERS or len(value) == 1
    )
    return f"{label.name} {value}" if needs_label else value


@memoised(1)
def _numbers(corpus: Corpus) -> Label:
    if isinstance(corpus, Subcorpus):
        return _numbers(corpus.whole).take(corpus.rows)
    places = np.arange(len(corpus), dtype=np.int32)
    written = pa.array(places + 1).cast(pa.large_string())
    return Label(DOCUMENT_NUMBER, "decimal-point", places, written, places + 1.0)
