"""A table or a text file as plain rows, since queries and judgements often come without a header."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from wordheft.files.content import Row, Table
from wordheft.files.decoding import decode
from wordheft.files.limits import Budget, max_text_bytes
from wordheft.files.loading import LoadedFile
from wordheft.files.names import folded_name
from wordheft.files.sources import Opener

# An id has a digit and no space: 7, q7, PLAIN-7.
ID = re.compile(r"(?=\S*\d)\S{1,64}")
QUERY_ID = r"(q|query|topic|question|claim)(id|no|nr|num|number)"
QUERY_TEXT = r"(search)?(query|question|claim)(text|string)?|search(term|terms|phrase)"
# What the table reader makes of a first row that it takes for a header, or finds missing.
_NUMBERED_REPEAT = re.compile(r" \(\d+\)$")
_NUMBERED_COLUMN = re.compile(r"column \d+")
_HEAD_BYTES = 100_000


@dataclass(frozen=True, eq=False)
class Sheet:
    """One table of a file, or a file that has none."""

    file: LoadedFile
    table: Table | None = None

    @property
    def name(self) -> str:
        is_one_of_several = self.table and len(self.file.tables) > 1
        return f"{self.file.name}/{self.table.sheet}" if self.table and is_one_of_several else self.file.name

    def text(self, is_head: bool = False) -> str:
        """XML keeps its tags. The file may have been skipped for its ending, as “qrels.test” is."""
        file = self.file
        if file.block is not None and file.format != "XML":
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

    def lines(self, most: int | None = None) -> list[str]:
        return [line.strip() for line in self.text(most is not None).splitlines() if line.strip()][:most]


def rows_of(table: Table, most: int | None = None) -> list[Row]:
    """With the header, if there is one."""
    cells = table.cells.slice(0, most)
    names = [_NUMBERED_REPEAT.sub("", name) for name in cells.column_names]
    header = [] if all(map(_NUMBERED_COLUMN.fullmatch, names)) else [names]
    rows = [*header, *zip(*(column.to_pylist() for column in cells.columns), strict=True)]
    return [[cell.strip() for cell in row] for row in rows]


def places_named(header: Row, *patterns: str) -> list[int]:
    """The columns whose names fit the earliest pattern that any fits, whatever their case and spacing."""
    names = [re.sub(r"[ .]", "", folded_name(cell)) for cell in header]
    fitting = ([at for at, name in enumerate(names) if re.fullmatch(pattern, name)] for pattern in patterns)
    return next(filter(None, fitting), [])


def place_of(header: Row, *patterns: str) -> int | None:
    return next(iter(places_named(header, *patterns)), None)


def without_sheets(files: Sequence[LoadedFile], sheets: Sequence[Sheet]) -> list[LoadedFile]:
    touched, tables = {sheet.file for sheet in sheets}, {sheet.table for sheet in sheets}
    left = []
    for file in files:
        if file not in touched:
            left.append(file)
        elif others := tuple(table for table in file.tables if table not in tables):
            left.append(replace(file, tables=others))
    return left
