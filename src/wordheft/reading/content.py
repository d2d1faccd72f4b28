"""What a file holds once it is parsed: one text, or tables."""

from dataclasses import dataclass

import pyarrow as pa

from wordheft.reading.pages import Pages


@dataclass(frozen=True, slots=True)
class Prose:
    text: str
    pages: Pages | None = None


@dataclass(frozen=True, eq=False)
class Table:
    cells: pa.Table  # every column is large_string, without nulls
    sheet: str = ""
    list_columns: frozenset[str] = frozenset()
    notes: tuple[str, ...] = ()
    row_names: tuple[str, ...] | None = None  # a DataFrame's index


Content = Prose | list[Table]
