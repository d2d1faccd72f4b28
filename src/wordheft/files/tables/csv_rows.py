"""Lines become rows by the csv module, with notes on the quotation marks that could merge rows."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from wordheft.files.content import Row
from wordheft.wording import first_and_more

# The default of 131,072 is less than one long speech. This is the most that Windows accepts.
csv.field_size_limit(2**31 - 1)

# Stands for a quotation mark that the csv module is not to see. No decoded text holds half a character.
_HIDDEN = "\ud800"
# One typo such as “that,our” does not make rows of a speech's many lines.
_MOST_LINES_A_ROW = 5
# As in 1,000 and “1,2 Millionen”, or before a closing mark, a dash or the end of a wrapped line.
_IN_PROSE = re.compile(r"(?<=\d),(?=\d{3}\b|\d\d?\s)|[,;](?=[^\w,; ])(?!\"\w)")


class CsvRows:
    """Without the header's `width`, only quotation marks that break the rules of CSV are noticed."""

    def __init__(self, lines: Iterable[str], separator: str, width: int = 0, first_line: int = 1) -> None:
        self._lines, self._separator, self._width = iter(lines), separator, width
        self._taken: list[str] = []  # the lines of the row that is being read
        self._put_back: deque[str] = deque()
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
        while line := self._put_back.popleft() if self._put_back else next(self._lines, ""):
            self._taken.append(line)
            yield line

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
        self._put_back.extendleft(reversed(self._taken))
        self._taken.clear()
        try:
            lines = (self._inner_quote.sub(_HIDDEN, line) if '"' in line else line for line in self._feed())
            row = next(self._reader(lines))
            yield self._checked([cell.replace(_HIDDEN, '"') for cell in row], is_sloppy=True)
        except csv.Error:
            self._stray_lines.append(self._line)
            if len(self._taken) > 1:  # the last line may start a proper cell of several lines
                self._put_back.appendleft(self._taken.pop())
            yield from map(self._cells, self._taken)
            self._line += len(self._taken)
            self._taken.clear()

    def _cells(self, line: str) -> Row:
        """A mark that is not closed on its line is text."""
        found = self._cell.findall(line.rstrip("\n"))
        return [quoted.replace('""', '"') or plain for quoted, plain in found]
