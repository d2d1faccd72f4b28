"""CSV and TSV, whatever separates their cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from wordheft.reading.content import Table
from wordheft.reading.limits import Budget, UnreadableError
from wordheft.reading.tables import HEAD_ROWS, Row, filled, header_row, table_from_rows

# The default of 131,072 is less than one long speech. This is the most that Windows accepts.
csv.field_size_limit(2**31 - 1)

_SEPARATORS = "\t;,|"  # the first wins a tie
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', re.I)
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_NO_SEPARATOR = "\x1d"  # for a single column, whose commas belong to its text
_SAMPLE_CHARACTERS = 5_000_000


def parse(text: str, budget: Budget) -> list[Table]:
    hint = _EXCEL_HINT.match(text)
    text = text[hint.end() :] if hint else text
    sample = text[:_SAMPLE_CHARACTERS]
    separator = hint[1] if hint else max((*_SEPARATORS, _NO_SEPARATOR), key=lambda s: _fit(sample, s))
    try:
        return [table_from_rows(_rows(text, separator, strict=True), replace(budget), separator)]
    except csv.Error:
        return [table_from_rows(_loosely_quoted_rows(text, separator), budget, separator)]


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))  # io.StringIO would hold four bytes a character


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[Row]:
    return csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(sample: str, separator: str) -> float:
    """The share of rows that are as wide as the header. Prose is full of commas, but not evenly so."""
    if separator == _NO_SEPARATOR:
        return 0.25
    head = list(islice(filter(filled, _rows(sample, separator)), HEAD_ROWS))
    start = header_row(head) if head else 0
    if not head or len(head[start]) < 2:
        return 0 if head else 1
    header, body = head[start], head[start + 1 :] or head
    # Under a one-cell line, a row of sentence parts is the first text of a single column, not a header.
    if start and sum(len(cell.split()) for cell in header) > 2 * len(header) and _is_cut_prose(head[start:]):
        return 0
    agreeing = sum(1 if len(row) == len(header) else 0.4 * (len(row) > 1) for row in body)
    return agreeing / len(body) + 0.001 * min(len(header), 20)


def _is_cut_prose(rows: list[Row]) -> bool:
    return len({len(row) for row in rows}) > 1 or rows[0][-1].rstrip().endswith((".", "!"))


def _loosely_quoted_rows(text: str, separator: str) -> Iterator[Row]:
    """For a file that breaks the rules of quoting, where one stray quote would swallow the rows after it."""
    if separator in ("\t", _NO_SEPARATOR):
        yield from csv.reader(_lines(text), delimiter=separator, quoting=csv.QUOTE_NONE)
        return
    sep = re.escape(separator)
    # A quoted cell runs to the first quote that stands before a separator or a line end.
    cell = re.compile(
        rf' *"((?:[^"]++|""|\\"|"(?! *(?:{sep}|[\r\n]|\Z)))*+)" *({sep}|\r\n?|\n|\Z)|([^{sep}\r\n]*+)({sep}|\r\n?|\n|\Z)'
    )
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
