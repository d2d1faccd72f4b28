"""What a file holds once it is parsed: one text, perhaps with pages, or tables."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

import numpy as np
import pyarrow as pa

Row = list[str]


@dataclass(frozen=True)
class Pages:
    starts: tuple[int, ...]  # character offsets, rising from 0
    numbers: tuple[int | None, ...]  # None for a stretch that came from a file without pages

    def at(self, offset: int) -> int | None:
        return self.numbers[max(bisect_right(self.starts, offset) - 1, 0)]

    def resized(self, lengths: Iterable[int]) -> Pages:
        """The same pages, now of these lengths."""
        return Pages(tuple(accumulate(lengths, initial=0))[:-1], self.numbers)

    def between(self, start: int, end: int) -> Pages:
        """The pages of text[start:end]."""
        first, last = bisect_right(self.starts, start) - 1, bisect_left(self.starts, end)
        return Pages(tuple(max(s - start, 0) for s in self.starts[first:last]), self.numbers[first:last])


NO_PAGES = Pages((0,), (None,))


@dataclass(frozen=True, slots=True)
class Prose:
    text: str
    pages: Pages | None = None


@dataclass(frozen=True)
class TableLayout:
    """What a sheet or CSV holds around its cells, to choose another header and to write it back."""

    titles: Sequence[Row]  # the rows above the header
    header: Sequence[Row]
    width: int
    places: Sequence[int]  # of the table's columns among all, since the empty ones are left out
    # Each by the place of the row that follows them.
    empty_rows: Mapping[int, int]
    repeated_headers: Mapping[int, int]
    separator: str
    above: int = 0  # the number of rows above the header, the empty ones among them

    def spread(self, cells: Sequence[str]) -> Row:
        """A row of the table, as wide as the file."""
        row = [""] * self.width
        for place, cell in zip(self.places, cells, strict=True):
            row[place] = cell
        return row

    def with_header(self, header: Sequence[Row], rows_taken: int) -> TableLayout:
        def moved(rows: Mapping[int, int]) -> Counter[int]:
            return Counter({place - rows_taken: n for place, n in rows.items() if place >= rows_taken})

        repeated = moved(self.repeated_headers) if header else {}
        return replace(self, header=header, empty_rows=moved(self.empty_rows), repeated_headers=repeated)


@dataclass(frozen=True, eq=False)
class SheetSource:
    """Where a table stands in an XLSX, so that a column can be added there."""

    workbook: bytes = field(repr=False)
    # The sheet's row, from 0, for each row of the header and then of the table.
    rows: np.ndarray


@dataclass(frozen=True, eq=False)
class Table:
    cells: pa.Table  # every column is large_string, without nulls
    sheet: str = ""
    list_columns: frozenset[str] = frozenset()
    notes: tuple[str, ...] = ()
    row_names: tuple[str, ...] | None = None  # a DataFrame's index
    layout: TableLayout | None = None  # None where the format itself names the columns
    questions: Mapping[str, str] = field(default_factory=dict)  # what a survey's columns ask
    is_transcript: bool = False
    source: SheetSource | None = None
    # The places of the columns in which a sheet held fractions as numbers, so that 1.945 is no thousand.
    decimal_columns: frozenset[int] = frozenset()
    # Where the format itself says which columns are the text, and which names a row.
    text_columns: tuple[str, ...] = ()
    name_column: str | None = None
    may_hold_markup: bool = True  # in a chat or an e-mail, “<b>” was typed by someone

    def with_decimals_at(self, file_columns: Container[int]) -> Table:
        places = enumerate(self.layout.places if self.layout else ())
        return replace(self, decimal_columns=frozenset(n for n, place in places if place in file_columns))

    @property
    def header_rows(self) -> int | None:
        return None if self.layout is None else len(self.layout.header)


Content = Prose | list[Table]
