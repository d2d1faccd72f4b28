"""CSV and TSV, whatever separates their cells, and even where their quotes break the rules."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import TextIO

from wordheft.files.content import Row, Table
from wordheft.files.limits import Budget
from wordheft.files.tables.headers import HEAD_ROWS, filled, header_row
from wordheft.files.tables.rows import table_from_rows

# Of the lines that a quoted cell runs over, so many are looked at.
_LINES_JUDGED = 20
_LONG_STRETCH = 2000


# The default of 131,072 is less than one long speech. This is the most that Windows accepts.
csv.field_size_limit(2**31 - 1)

_SEPARATORS = "\t;,|"  # the first wins a tie
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.I)
_NO_SEPARATOR = "\x1d"  # for a single column, whose commas belong to its text
_SAMPLE_CHARACTERS = 2_000_000
_MOST_TITLE_LINES = 4


def parse(stream: TextIO, budget: Budget) -> list[Table]:
    hint = _EXCEL_HINT.match(next(_lines(stream), ""))

    def lines() -> Iterator[str]:
        return islice(_lines(stream), bool(hint), None)

    sample = [next(_lines(stream), ""), *stream.readlines(_SAMPLE_CHARACTERS)]
    separator = hint[1] if hint else max((*_SEPARATORS, _NO_SEPARATOR), key=lambda s: _fit(sample, s))
    head = list(islice(filter(filled, _rows(islice(sample, bool(hint), None), separator)), HEAD_ROWS))
    quotes = Quotes(separator, len(head[header_row(head)]) if head else 1)
    try:
        return [table_from_rows(_well_quoted_rows(lines(), quotes), replace(budget), separator)]
    except csv.Error:
        table = table_from_rows(quotes.rows("".join(lines())), budget, separator)
    if quotes.stray_lines:
        first, more = quotes.stray_lines[0] + bool(hint), len(quotes.stray_lines) - 1
        where = f"line {first:,}" + f" and {more:,} more" * bool(more)
        table = replace(table, notes=(*table.notes, f"a stray quotation mark on {where} is read as text"))
    return [table]


def _well_quoted_rows(lines: Iterable[str], quotes: Quotes) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=quotes.separator, skipinitialspace=True, strict=True)
    line = 0
    for row in reader:
        if reader.line_num > line + 1 and quotes.swallows_rows(row):
            raise csv.Error("a quoted cell holds rows")
        line = reader.line_num
        yield row


def _lines(stream: TextIO) -> Iterator[str]:
    stream.seek(0)
    return chain([stream.readline().lstrip("\ufeff")], stream)


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _fit(sample: list[str], separator: str) -> float:
    """The share of rows that are as wide as the header. Prose is full of commas, but not evenly so."""
    if separator == _NO_SEPARATOR:
        return 0.25
    try:
        return _share_fitting(csv.reader(sample, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # a stray quote would make one row of all that follows
        unquoted = csv.reader(sample, delimiter=separator, quoting=csv.QUOTE_NONE)
        return max(_share_fitting(_rows(sample, separator)), _share_fitting(unquoted) - 0.01) - 0.04


def _share_fitting(rows: Iterable[Row]) -> float:
    head = list(islice(filter(filled, rows), HEAD_ROWS))
    start = header_row(head) if head else 0
    if not head or len(head[start]) < 2 or _is_cut_prose(head, start):
        return 0
    header, body = head[start], head[start + 1 :] or head
    agreeing = sum(1 if len(row) == len(header) else 0.4 * (len(row) > 1) for row in body)
    # Below a title, the first list of authors or references could pass for a header, but for its words.
    doubt = 0.1 * bool(start) * (1 + _is_wordy(header))
    return agreeing / len(body) - doubt + 0.001 * min(len(header), 20)


def _is_wordy(header: Row) -> bool:
    return sum(len(cell.split()) for cell in header) > 2 * len(header)


def _is_cut_prose(head: list[Row], start: int) -> bool:
    """Whether what passes for the header is the first text of a single column, cut at its commas."""
    header = head[start]
    if len(header[0].split()) > 2 and header[-1].rstrip().endswith((".", "!")):
        return True
    if start == 0:
        return False
    widths = [len(row) for row in head[start + 1 :]]
    return 2 * widths.count(1) >= len(widths) or (
        _is_wordy(header) and 5 * widths.count(len(header)) < 4 * len(widths)
    )


def looks_like_table(start: list[str], whole: Callable[[], str]) -> bool:
    """Whether a text is a table from its header to its end. Prose has tabs and commas too, but unevenly."""
    lines = list(islice(filter(str.strip, start[:HEAD_ROWS]), _MOST_TITLE_LINES))
    top = "".join(lines)
    for separator in [each for each in _SEPARATORS if each in top]:
        headers = (line.split(separator) for line in lines if separator in line)
        if widths := [len(cells) for cells in headers if _is_header(cells, separator)]:
            rows = list(filter(filled, Quotes(separator, widths[0]).rows(whole()[:_SAMPLE_CHARACTERS])))
            header, *body = rows[header_row(rows[:HEAD_ROWS]) :]
            width = len(header) - (not header[-1].strip())
            # A row may end in a separator; between commas, a wider one is cut prose.
            fitting = sum(width <= len(row) <= width + 1 and not filled(row[width:]) for row in body)
            filling = sum(filled(row) > 1 for row in body)
            is_enough = len(body) >= (1 if width > 3 else 2) and 2 * filling >= len(body)
            if _is_header(header, separator) and is_enough and fitting >= 0.9 * len(body):
                return True
    return False


def _is_header(cells: Row, separator: str) -> bool:
    """Several short names that differ, and no sentence."""
    if separator != "\t" and any(cell.startswith(" ") for cell in cells):
        return False
    names = [cell.strip(' "') for cell in cells if cell.strip()]
    if len(names) < 2 or len(set(names)) < len(names) or any(not re.search(r"[^\W\d]", n) for n in names):
        return False
    wordy = [name for name in names if len(name.split()) > 4 or name.endswith((".", "!", ":"))]
    return 2 * len(wordy) < len(names) or all(name.endswith("?") for name in wordy)


@dataclass
class Quotes:
    """Reads rows whose quotes break the rules, where one stray quote would swallow the rows after it."""

    separator: str
    width: int  # of the header
    stray_lines: list[int] = field(default_factory=list)

    def swallows_rows(self, row: Row) -> bool:
        """Whether a cell's lines are really rows, which two stray quotes happen to enclose."""
        if self.width < 2:
            return False
        record = self.separator.join(row)
        # Nearly every real cell of several lines is let go here, by its last line alone.
        if len(self._between_cells.findall(record, record.rstrip().rfind("\n") + 1)) < self.width - 1:
            return False
        first, *others = list(filter(str.strip, record.split("\n", _LINES_JUDGED)[:_LINES_JUDGED])) or [""]
        return bool(others) and all(self._is_row(line, like=first) for line in (*others, first))

    def _is_row(self, line: str, like: str, may_be_short: bool = False) -> bool:
        """A line with the header's separators, and with a number first if the row before has."""
        if self.width == 1:
            return True
        is_numbered = self._is_numbered(line)
        least = 1 if may_be_short and is_numbered else self.width - 1
        return is_numbered == self._is_numbered(like) and len(self._between_cells.findall(line)) >= least

    def _is_numbered(self, line: str) -> bool:
        return line.partition(self.separator)[0].strip(' "').isdigit()

    @cached_property
    def _between_cells(self) -> re.Pattern[str]:
        # In prose, a comma has a space after it or stands in a number such as 1,000 or “1,2 Millionen”.
        prose = r"(?! )(?!(?<=\d,)(?:\d{3}\b(?!,)|\d\d?\s))" if self.separator in ",;" else ""
        return re.compile(re.escape(self.separator) + prose)

    @cached_property
    def _cell(self) -> re.Pattern[str]:
        separator = re.escape(self.separator)
        end = rf"{separator}|\n|\Z"
        # A quoted cell runs to the first quote that stands before a separator or a line end.
        return re.compile(
            rf' *"((?:[^"\\]++|""|\\"?|"(?! *(?:{end})))*+)" *({end})|([^{separator}\n]*+)({end})'
        )

    def rows(self, text: str) -> Iterator[Row]:
        position, line, overrun = 0, 1, 0
        # Past the last quote that could close a cell, looking for one would cost the whole rest each time.
        closings = re.finditer(rf'" *(?:{re.escape(self.separator)}|\n|\Z)', text)
        last_closing = max((closing.end() for closing in closings), default=0)
        while position < len(text):
            line_end = text.find("\n", position) % (len(text) + 1)
            # Nor is a long stretch that one stray quote ran over searched again for each of the next.
            is_overrun = line_end + _LONG_STRETCH < overrun
            limit = self._next_row_start(text, position, overrun) - 1 if is_overrun else last_closing
            row, end, is_sloppy = self._row(text, position, max(limit, line_end))
            if end > line_end + 1 and (is_sloppy or len(row) > self.width or self.swallows_rows(row)):
                cut = self._next_row_start(text, position, end)
                if cut < end:
                    row, end, overrun = self._unquoted(text[position : cut - 1]), cut, end
                    self.stray_lines.append(line)
            elif len(row) < self.width and text.count(self.separator, position, end) == self.width - 1:
                row = text[position:end].removesuffix("\n").split(self.separator)
                self.stray_lines.append(line)
            elif any(cell.lstrip().startswith('"') and cell.count('"') == 1 for cell in row):
                self.stray_lines.append(line)
            yield row
            line += text.count("\n", position, end)
            position = end

    def _row(self, text: str, position: int, limit: int) -> tuple[Row, int, bool]:
        """The cells, where they end, and whether a quoted one holds a quote that is not doubled."""
        row, is_sloppy = [], False
        line_end = text.find("\n", limit) % (len(text) + 1)
        while match := self._cell.match(text, position, line_end + 1):
            quoted, position = match[1], match.end()
            row.append(match[3].lstrip(" ") if quoted is None else re.sub(r'["\\]"', '"', quoted))
            is_sloppy |= bool(quoted) and '"' in re.sub(r'["\\]"', "", quoted)
            if (match[2] or match[4]) != self.separator:
                break
        return row, position, is_sloppy

    def _next_row_start(self, text: str, start: int, end: int) -> int:
        position = text.index("\n", start) + 1
        first = text[start:position]
        while position < end:
            line_end = text.find("\n", position) % (len(text) + 1)
            if self._is_row(text[position:line_end], like=first, may_be_short=True):
                return position
            position = line_end + 1
        return end

    def _unquoted(self, record: str) -> Row:
        """The cells of a row whose stray quote is only a character of its text."""
        row: Row = []
        position = 0
        while (match := self._cell.match(record, position)) and (match[2] or match[4]) == self.separator:
            if match[1] is None and match[3].lstrip().startswith('"'):
                break
            row += next(csv.reader([match[0][:-1]], delimiter=self.separator)) or [""]
            position = match.end()
        # The cell with the quote keeps its commas, and the cells after it are counted from the row's end.
        rest = record[position:].rstrip("\n")
        after: Row = []
        last_cell = re.compile(
            rf'{re.escape(self.separator)}(?:"((?:[^"]|"")*)"|([^"{self.separator}\n]*"?))\Z'
        )
        while len(row) + len(after) + 1 < self.width and (match := last_cell.search(rest)):
            after.insert(0, match[2] if match[1] is None else match[1].replace('""', '"'))
            rest = rest[: match.start()]
        return [*row, rest, *after]
