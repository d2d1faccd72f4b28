"""A corpus's labels by name. Each is recognised as numbers, dates or text when it is first asked for."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.corpus.corpus import Corpus, Subcorpus
from wordheft.corpus.labels.dates import from_excel, from_unix, read_dates
from wordheft.corpus.labels.label import LABEL_FORMATS, Label, Question, folded_values
from wordheft.corpus.labels.numbers import read_numbers, write_number
from wordheft.corpus.labels.scales import MOST_POINTS, ScalePoint, scale_points, wordings_by_number
from wordheft.errors import WordheftError
from wordheft.files.names import find_name, find_titled
from wordheft.files.transcripts.turns import TURN_LABELS
from wordheft.memo import memoised
from wordheft.wording import quoted

NO_LABELS = "labels come from a table's other columns, from subfolders, or from a table that names the files"
# A few values such as “c. 1850” do not turn a column of years into text.
_LEAST_SHARE = 0.8
_SAMPLE_VALUES = 200
# Surveys give these a code, as in “99 - Don't know”, which is no point on the scale.
_NO_ANSWER = (
    r"(?i)^[^\pL]*(?:n/?a|(?:i )?do(?:n.?t| not) know|not applicable|no answer|refused"
    r"|prefer not to (?:say|answer))[^\pL]*$"
)
_MISSING = (
    rf"{_NO_ANSWER}|^(?:#n/a|#[a-z/0]+[!?]|-?inf|"
    r"n\.\s?[ad]\.|k\.\s?a\.|nan|nat|null|none|unknown|undated|missing|[-–—?.]+|not sure|no opinion)$"
)
_DATE_NAME = re.compile(
    r"date|datum|fecha|timestamp|created|published|posted|(?:^|[\W_])(?:data|day|time|ts|utc)(?:$|[\W_])",
    re.I,
)
_DOTTED_MONTH = r"^(?:0?[1-9]|1[0-2])\.(?:19|20)\d\d$"
_EXCEL_DAYS = (10_000, 80_000)  # 1927 to 2119
_UNIX_TIMES = (1e8, 1e13)
_NUMBER_FORMATS = ("decimal-point", "decimal-comma")
_DATE_FORMATS = ("day-first", "month-first")


class WholeTranscriptsError(WordheftError):
    """A label was asked for that only the turns of a transcript have."""


def label_name(corpus: Corpus, wanted: str) -> str:
    names = corpus.label_names
    if name := find_name(str(wanted), names):
        return name
    questions = dict(pair for file in corpus.files for pair in file.questions)
    if name := find_titled(str(wanted), names, questions):
        return name
    if is_label_of_turns(corpus, str(wanted)):
        raise WholeTranscriptsError(
            f"A whole transcript has no “{wanted}”; make each turn a document, "
            "on the Corpus page or with --turns (turns=True in Python)."
        )
    hint = f"choose from {quoted(names)}" if names else f"these documents have none, as {NO_LABELS}"
    raise WordheftError(f"There is no label “{wanted}”; {hint}.")


def is_label_of_turns(corpus: Corpus, wanted: str) -> bool:
    """Whether the corpus lacks this label only because its transcripts are whole."""
    if not find_name(wanted, TURN_LABELS) or find_name(wanted, corpus.label_names):
        return False
    in_turns = any(origin.table.is_transcript for origin in corpus.origins or ())
    return not in_turns and any(file.is_transcript for file in corpus.files)


def label_of(corpus: Corpus, name: str) -> Label:
    return _typed(corpus, label_name(corpus, name))


@memoised(20_000)
def _typed(corpus: Corpus, name: str) -> Label:
    if isinstance(corpus, Subcorpus):
        return _typed(corpus.whole, name).take(corpus.rows)
    column = pa.table({name: corpus.metadata[name]})[name].cast(pa.large_string())
    label = recognise(name, column.combine_chunks().fill_null(""), corpus.label_formats.get(name))
    is_settled = name in corpus.decimal_labels and label.format == "decimal-point"
    return replace(label, question=None) if is_settled else label


@dataclass(frozen=True)
class _Reading:
    format: str
    points: np.ndarray | None = None
    question: Question | None = None


def recognise(name: str, column: pa.Array, format: str | None = None) -> Label:
    """A column of cells as a label, in the given format or else in the one that its values show."""
    encoded = pc.if_else(pc.equal(column, ""), None, column).dictionary_encode()
    written, codes = encoded.dictionary, encoded.indices.fill_null(-1).to_numpy()
    if not len(written):
        return Label(name, "text", codes, written)
    sizes = np.bincount(codes + 1)[1:]
    reading = _as_told(name, written, format) if format else _guessed(name, written, sizes)
    merged = _merged(written, reading.points)
    # Of the spellings of one value, the commonest stands for all.
    by_size = np.lexsort((-sizes, merged))
    chosen = by_size[np.flatnonzero(np.diff(merged[by_size], prepend=-1))]
    points = None if reading.points is None else reading.points[chosen]
    codes = np.append(merged, -1).astype(np.int32)[codes]
    return Label(name, reading.format, codes, written.take(chosen), points, reading.question)


def _merged(written: pa.Array, points: np.ndarray | None) -> np.ndarray:
    """Each spelling's place among the distinct values: numbers or dates in order, and then text."""
    places = np.zeros(len(written), np.int64)
    is_text = np.ones(len(written), bool) if points is None else np.isnan(points)
    if points is not None and not is_text.all():
        keys = points[~is_text]
        if points.dtype.kind == "f":
            # 1945.0 is 1945, but version 1.10 is not version 1.1.
            lengths = pc.binary_length(written).to_numpy()[~is_text]
            keys = keys + 1j * (np.where(keys % 1, lengths, 0) + _wording_places(written)[~is_text])
        places[~is_text] = np.unique(keys, return_inverse=True)[1]
    if is_text.any():
        meant = folded_values(written.filter(is_text))
        ranks = pc.rank(meant, tiebreaker="dense").to_numpy()
        if len(meant) <= 10_000:
            # Padded digits put “Wave 2” before “Wave 10”.
            padded = pc.replace_substring_regex(meant, r"\d+", r"00000000\0")
            natural = pc.rank(pc.replace_substring_regex(padded, r"0*(\d{9,})", r"\1"), tiebreaker="dense")
            ranks = np.unique(natural.to_numpy() * (len(meant) + 1) + ranks, return_inverse=True)[1] + 1
        places[is_text] = ranks.astype(np.int64) + (-1 if is_text.all() else places.max())
    return places


def _wording_places(written: pa.Array) -> np.ndarray:
    """“5 - Excellent” is the value 5, but “1 - Apples” and “1 - Pears” stay two values."""
    places = np.zeros(len(written))
    if pc.any(pc.match_substring_regex(written, r"\pL")).as_py():
        points = _on_a_scale(written, *_bare_numbers(written))
        wordings = wordings_by_number(points)
        for place, (number, wording) in points.items():
            if wording and len(wordings[number]) > 1:
                places[place] = 1 + wordings[number].index(wording)
    return places


def _bare_numbers(written: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    return read_numbers(written, decimal_comma=False), read_numbers(written, decimal_comma=True)


def _on_a_scale(written: pa.Array, first: np.ndarray, second: np.ndarray) -> dict[int, ScalePoint]:
    is_bare = ~(np.isnan(first) & np.isnan(second))
    others = np.flatnonzero(~is_bare & ~np.array(pc.match_substring_regex(written, _NO_ANSWER)))
    texts = dict(zip(others.tolist(), written.take(others).to_pylist(), strict=True))
    return scale_points(texts, has_bare_numbers=bool(is_bare.any()))


def _read(
    written: pa.Array, formats: tuple[str, str], is_told: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    if formats == _DATE_FORMATS:
        return read_dates(written)
    first, second = map(np.array, _bare_numbers(written))
    points = _on_a_scale(written, first, second)
    if is_told or len(wordings_by_number(points)) <= MOST_POINTS:
        first[list(points)] = second[list(points)] = [point.number for point in points.values()]
    return first, second


def _as_told(name: str, written: pa.Array, format: str) -> _Reading:
    if format == "text":
        return _Reading(format)
    pair = _DATE_FORMATS if format in _DATE_FORMATS else _NUMBER_FORMATS
    first, second = _read(written, pair, is_told=True)
    if format == pair[1]:
        first, second = second, first
    points = np.where(np.isnan(first), second, first)
    if format not in pair:
        points = from_excel(points) if format == "excel-date" else from_unix(points)
    if np.isnan(points).all():
        raise WordheftError(
            f"The label “{name}” holds values such as “{written[0]}”, which cannot be read as "
            f"{LABEL_FORMATS[format]}; choose another format."
        )
    return _Reading(format, points)


def _guessed(name: str, written: pa.Array, sizes: np.ndarray) -> _Reading:
    # A quick way out, since a survey may have hundreds of columns.
    if not re.search(r"\d", "".join(written[:_SAMPLE_VALUES].to_pylist())):
        return _Reading("text")
    numbers = _in_either(name, written, sizes, _NUMBER_FORMATS)
    if numbers and numbers.points is not None:
        known = numbers.points[~np.isnan(numbers.points)]
        low, high = known.min(), known.max()
        if _DATE_NAME.search(name) and not numbers.question:
            if _EXCEL_DAYS[0] <= low and high <= _EXCEL_DAYS[1]:
                return _Reading("excel-date", from_excel(numbers.points))
            if _UNIX_TIMES[0] <= low and high <= _UNIX_TIMES[1]:
                return _Reading("unix-time", from_unix(numbers.points))
            if low >= 1500_01_01 and high <= 2199_12_31:
                return _in_either(name, written, sizes, _DATE_FORMATS) or numbers
        are_months = pc.all(
            pc.match_substring_regex(written.filter(~np.isnan(numbers.points)), _DOTTED_MONTH)
        )
        if are_months.as_py():
            return _in_either(name, written, sizes, _DATE_FORMATS) or numbers
        if not np.isnan(numbers.points).any():
            return numbers
    dates = _in_either(name, written, sizes, _DATE_FORMATS)
    # Years pass for both, so the reading that leaves fewer values out wins.
    return min(filter(None, (numbers, dates)), key=_unread, default=_Reading("text"))


def _unread(reading: _Reading) -> int:
    return int(pd.isna(reading.points).sum())


def _in_either(name: str, written: pa.Array, sizes: np.ndarray, formats: tuple[str, str]) -> _Reading | None:
    """A value that fits one format only is read in it, and tells how to read those that fit both."""
    if len(written) > _SAMPLE_VALUES:
        sample = written.take(np.linspace(0, len(written) - 1, _SAMPLE_VALUES, dtype=int))
        if np.isnan(_read(sample, formats)).all(axis=0).mean() > 0.5:
            return None
    first, second = _read(written, formats)
    fits_first, fits_second = ~np.isnan(first), ~np.isnan(second)
    fits = fits_first | fits_second
    is_missing = pc.match_substring_regex(written.filter(~fits), _MISSING).to_numpy(zero_copy_only=False)
    fitting, other = sizes[fits].sum(), sizes[~fits][~is_missing].sum()
    if not fitting or fitting < _LEAST_SHARE * (fitting + other):
        return None
    only_first, only_second = sizes[fits & ~fits_second].sum(), sizes[fits & ~fits_first].sum()
    doubtful = np.flatnonzero(fits_first & fits_second & (first != second))
    question = None
    if len(doubtful) and bool(only_first) == bool(only_second):
        place = int(doubtful[0])
        meanings = _meaning(first[place]), _meaning(second[place])
        question = Question(name, written[place].as_py(), tuple(zip(formats, meanings, strict=True)))
    if only_second > only_first:
        return _Reading(formats[1], np.where(fits_second, second, first), question)
    return _Reading(formats[0], np.where(fits_first, first, second), question)


def _meaning(point: np.datetime64 | float) -> str:
    if isinstance(point, np.datetime64):
        day = point.astype("datetime64[D]").item()
        return f"{day.day} {day:%B} {day.year}"
    return write_number(point) if point % 1 == 0 and abs(point) >= 1000 else f"about {round(point)}"
