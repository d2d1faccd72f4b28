"""A table or a text file seen as plain rows, since queries and judgements often come without a header."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from wordheft.files.content import Table
from wordheft.files.decoding import decode
from wordheft.files.limits import Budget, max_text_bytes
from wordheft.files.loading import LoadedFile
from wordheft.files.names import folded_name
from wordheft.files.sources import Opener

Row = list[str]

# What the table reader makes of a first row that it takes for a header, or finds missing.
_NUMBERED_REPEAT = re.compile(r" \(\d+\)$")
_NUMBERED_COLUMN = re.compile(r"column \d+")
_HEAD_BYTES = 20_000


@dataclass(frozen=True, eq=False)
class Sheet:
    file: LoadedFile
    table: Table | None = None

    @property
    def name(self) -> str:
        is_one_of_several = self.table and len(self.file.tables) > 1
        return f"{self.file.name}/{self.table.sheet}" if self.table and is_one_of_several else self.file.name

    def text(self, is_head: bool = False) -> str:
        """Of a file that is no table. It may have been skipped for its ending, as “qrels.test” is."""
        file = self.file
        if file.block is not None:
            return file.block[file.row].as_py()
        if file.entry.problem:
            return ""
        Budget(max_text_bytes()).check(0 if is_head else file.entry.size)
        try:
            with closing(Opener()) as opener, opener.open(file.entry) as stream:
                data = stream.read(_HEAD_BYTES if is_head else file.entry.size)
            return decode(data, file.encoding)[0]
        except Exception:  # the file is skipped already, with its reason
            return ""

    def rows(self, most: int | None = None) -> list[Row]:
        """The rows that are not empty, with the header if there is one."""
        if self.table:
            cells = self.table.cells.slice(0, most)
            names = [_NUMBERED_REPEAT.sub("", name) for name in cells.column_names]
            header = [] if all(map(_NUMBERED_COLUMN.fullmatch, names)) else [names]
            rows = [*header, *zip(*(column.to_pylist() for column in cells.columns), strict=True)]
        else:
            lines = [line for line in self.text(most is not None).splitlines() if line.strip()][:most]
            rows = list(_cut_lines(lines, self.file.format == "CSV"))
        return [[cell.strip() for cell in row] for row in rows]


def _cut_lines(lines: list[str], is_csv: bool) -> Sequence[Row]:
    """Cut at tabs, or at a semicolon or comma that every line has equally often. Others stay whole."""
    if any("\t" in line for line in lines[:20]):
        return [line.split("\t") for line in lines]
    for separator in ";,":
        rows = list(csv.reader(lines, delimiter=separator))
        if (is_csv or len(rows) > 1) and len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
            return rows
    return [[line] for line in lines]


def place_of(header: Row, *patterns: str) -> int | None:
    """The column whose name fits the earliest pattern, whatever its letter case and spacing."""
    names = [re.sub(r"[ .]", "", folded_name(cell)) for cell in header]
    fitting = (at for pattern in patterns for at, name in enumerate(names) if re.fullmatch(pattern, name))
    return next(fitting, None)
