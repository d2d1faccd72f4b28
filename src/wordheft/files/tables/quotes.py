"""Rows of a CSV whose quotes break the rules, where one stray quote would swallow the rows after it."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from wordheft.files.content import Row

# Of the lines that a quoted cell runs over, so many are looked at.
_LINES_JUDGED = 20
_LONG_STRETCH = 2000


@dataclass
class Quotes:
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
