"""CSV and TSV, whatever separates their cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import TextIO

from wordheft.reading.content import Table
from wordheft.reading.limits import Budget, UnreadableError
from wordheft.reading.tables import HEAD_ROWS, Row, filled, header_row, table_from_rows

# The default of 131,072 is less than one long speech. This is the most that Windows accepts.
csv.field_size_limit(2**31 - 1)

_SEPARATORS = "\t;,|"  # the first wins a tie
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.I)
_NO_SEPARATOR = "\x1d"  # for a single column, whose commas belong to its text
_SAMPLE_CHARACTERS = 2_000_000


def parse(stream: TextIO, budget: Budget) -> list[Table]:
    hint = _EXCEL_HINT.match(next(_lines(stream), ""))

    def lines() -> Iterator[str]:
        return islice(_lines(stream), bool(hint), None)

    sample = [next(_lines(stream), ""), *stream.readlines(_SAMPLE_CHARACTERS)]
    separator = hint[1] if hint else max((*_SEPARATORS, _NO_SEPARATOR), key=lambda s: _fit(sample, s))
    try:
        return [table_from_rows(_rows(lines(), separator, strict=True), replace(budget), separator)]
    except csv.Error:
        return [table_from_rows(_loosely_quoted_rows(lines(), separator), budget, separator)]


def _lines(stream: TextIO) -> Iterator[str]:
    stream.seek(0)
    return chain([stream.readline().lstrip("\ufeff")], stream)


def _rows(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[Row]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(sample: list[str], separator: str) -> float:
    """The share of rows that are as wide as the header. Prose is full of commas, but not evenly so."""
    if separator == _NO_SEPARATOR:
        return 0.25
    head = list(islice(filter(filled, _rows(sample, separator)), HEAD_ROWS))
    start = header_row(head) if head else 0
    if not head or len(head[start]) < 2 or _is_cut_prose(head, start):
        return 0
    header, body = head[start], head[start + 1 :] or head
    agreeing = sum(1 if len(row) == len(header) else 0.4 * (len(row) > 1) for row in body)
    return agreeing / len(body) - 0.1 * bool(start) + 0.001 * min(len(header), 20)


def _is_cut_prose(head: list[Row], start: int) -> bool:
    """Whether what passes for the header is the first text of a single column, cut at its commas."""
    header = head[start]
    if len(header[0].split()) > 2 and header[-1].rstrip().endswith((".", "!")):
        return True
    if start == 0:
        return False
    widths = [len(row) for row in head[start + 1 :]]
    is_wordy = sum(len(cell.split()) for cell in header) > 2 * len(header)
    return 2 * widths.count(1) >= len(widths) or (
        is_wordy and 5 * widths.count(len(header)) < 4 * len(widths)
    )


def _loosely_quoted_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """For a file that breaks the rules of quoting, where one stray quote would swallow the rows after it."""
    if separator in ("\t", _NO_SEPARATOR):
        yield from csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE)
        return
    text, sep = "".join(lines), re.escape(separator)
    end = rf"{sep}|\n|\Z"
    # A quoted cell runs to the first quote that stands before a separator or a line end.
    cell = re.compile(rf' *"((?:[^"\\]++|""|\\"?|"(?! *(?:{end})))*+)" *({end})|([^{sep}\n]*+)({end})')
    row: Row = []
    for match in cell.finditer(text):
        quoted, plain = match[1], match[3]
        swallows_rows = quoted and "\n" in quoted and '"' in quoted.replace('""', "").replace('\\"', "")
        if swallows_rows or (plain and plain.lstrip().startswith('"') and plain.count('"') % 2):
            line = text.count("\n", 0, match.start()) + 1
            raise UnreadableError(f"a quotation mark on line {line:,} is never closed; close or remove it")
        row.append(plain if quoted is None else re.sub(r'["\\]"', '"', quoted))
        if (match[2] or match[4]) != separator:
            yield row
            row = []
