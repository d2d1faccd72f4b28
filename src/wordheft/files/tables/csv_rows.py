"""Lines become rows, with notes on the quotation marks that could merge rows."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from wordheft.files.content import Row
from wordheft.files.tables.csv_blocks import ending_with_rows, regular_cells
from wordheft.files.tables.headers import HEAD_ROWS, filled
from wordheft.wording import first_and_more

# The default of 131,072 is less than one long speech. This is the most that Windows accepts.
csv.field_size_limit(2**31 - 1)

# Stands for a quotation mark that the csv module is not to see. No decoded text holds half a character.
_HIDDEN = "\ud800"
# One typo such as “that,our” does not make rows of a speech's many lines.
_MOST_LINES_A_ROW = 5
# As in 1,000 and “1,2 Millionen”, or before a closing mark, a dash or the end of a wrapped line.
_IN_PROSE = re.compile(r"(?<=\d),(?=\d{3}\b|\d\d?\s)|[,;](?=[^\w,; ])(?!\"\w)")


def _lines_of(block: bytes) -> Iterator[str]:
    return map(bytes.decode, io.BytesIO(block))


class CsvRows:
    """Without the header's `width`, only quotation marks that break the rules of CSV are noticed."""

    def __init__(self, blocks: Iterable[bytes], separator: str, width: int = 0, first_line: int = 1) -> None:
        """Each block is whole lines of UTF-8."""
        self._blocks, self._separator, self._width = ending_with_rows(blocks), separator, width
        self._taken: list[str] = []  # the lines of the row that is being read
        self._waiting: deque[str] = deque()  # the further lines of its block
        self._line = first_line
        self._stray_lines: list[int] = []
        self._doubtful_lines: list[int] = []
        self._row_before = ""
        mark = re.escape(separator)
        self._inner_quote = re.compile(rf'\\"|(?<=[^"{mark}])(?<!{mark} )"(?!"| *(?:{mark}|$))')
        self._cell = re.compile(
            rf'(?:^|{mark}) *(?:"((?>""|[^"]|(?<!{mark})")*?)" *(?={mark}|$)|([^{mark}]*))'
        )

    def __iter__(self) -> Iterator[Row]:
        while True:
            try:
                for row in self._reader(self._feed()):
                    yield self._checked(row)
                return
            except csv.Error:
                yield from self._read_again()

    def in_blocks(self) -> Iterator[Row | pa.Table]:
        """The same rows, but below the head each regular block of them comes whole."""
        head = 0
        for block in self._blocks:
            if head >= HEAD_ROWS and (cells := self._regular(block)):
                yield cells
                continue
            self._waiting += _lines_of(block)
            for row in self:
                head += head < HEAD_ROWS and filled(row) > 0
                yield row
                if not self._waiting and not self._taken:
                    break

    def notes(self) -> Iterator[str]:
        if self._stray_lines:
            yield f"a stray quotation mark on {first_and_more('line', self._stray_lines)} is read as text"
        if self._doubtful_lines:
            yield (
                f"the quotation mark on {first_and_more('line', self._doubtful_lines)} makes one cell of "
                "several lines; if they are rows of their own, delete it"
            )

    def _reader(self, lines: Iterable[str]) -> Iterator[Row]:
        return csv.reader(lines, delimiter=self._separator, skipinitialspace=True, strict=True)

    def _feed(self) -> Iterator[str]:
        while True:
            while self._waiting:
                self._taken.append(line := self._waiting.popleft())
                yield line
            if (block := next(self._blocks, None)) is None:
                return
            self._waiting += _lines_of(block)

    def _regular(self, block: bytes) -> pa.Table | None:
        """The block's cells, unless a row of it needs a closer look."""
        cells = regular_cells(block, self._separator, self._width)
        if cells is None:
            return None
        lines = block.count(b"\n") + (not block.endswith(b"\n"))
        if lines > len(cells):
            long = (column.filter(pc.match_substring(column, "\n")).to_pylist() for column in cells.columns)
            if any(self._may_hold_rows(cell) for column in long for cell in column):
                return None
        self._line += lines
        self._row_before = ""  # no regular row has a space after each separator
        return cells

    def _checked(self, row: Row, is_sloppy: bool = False) -> Row:
        """Two stray marks can pair up into a cell that breaks no rule and holds the rows between them."""
        if len(self._taken) == 1:
            self._row_before = self._taken[0]
        elif self._width and ("".join(row[self._width :]) or any(map(self._may_hold_rows, row))):
            # Tables with tabs are often written without quoting. Others are taken at their word.
            is_suspect = is_sloppy or self._separator == "\t" or len(row) != self._width
            lines = filter(None, map(str.strip, self._taken))
            if is_suspect and all(self._separators(line) >= self._width - 1 for line in lines):
                raise csv.Error("a quoted cell holds rows")
            self._doubtful_lines.append(self._line)
        self._line += len(self._taken)
        self._taken.clear()
        return row

    def _may_hold_rows(self, cell: str) -> bool:
        """It has a row's separators for every few lines, and prose explains no more than half of those."""
        least = (self._width - 1) * max(cell.count("\n") // _MOST_LINES_A_ROW, 1)
        if "\n" not in cell or self._separators(cell) < least:
            return False
        return 2 * self._separators(_IN_PROSE.sub("", cell)) >= least

    def _separators(self, text: str) -> int:
        """A comma in prose has a space after it. Such a one counts only where the rows are typed so too."""
        mark, spaced = self._separator, f"{self._separator} "
        is_typed_so = mark not in ",;" or self._row_before.count(spaced) == self._row_before.count(mark) > 0
        return text.count(mark) - (0 if is_typed_so else text.count(spaced))

    def _read_again(self) -> Iterator[Row]:
        """Some programs write "a "b" c" or "a \\"b\\" c". Where that is not the cause, each line is a row."""
        self._waiting.extendleft(reversed(self._taken))
        self._taken.clear()
        try:
            lines = (self._inner_quote.sub(_HIDDEN, line) if '"' in line else line for line in self._feed())
            row = next(self._reader(lines))
            yield self._checked([cell.replace(_HIDDEN, '"') for cell in row], is_sloppy=True)
        except csv.Error:
            self._stray_lines.append(self._line)
            if len(self._taken) > 1:  # the last line may start a proper cell of several lines
                self._waiting.appendleft(self._taken.pop())
            yield from map(self._cells, self._taken)
            self._line += len(self._taken)
            self._taken.clear()

    def _cells(self, line: str) -> Row:
        """A mark that is not closed on its line is text."""
        found = self._cell.findall(line.rstrip("\n"))
        return [quoted.replace('""', '"') or plain for quoted, plain in found]
