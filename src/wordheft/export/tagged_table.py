"""The user's own table, every row and column as it came, with a column of keywords added."""

from __future__ import annotations

import csv
import io
import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordheft.corpus.corpus import Corpus, Subcorpus
from wordheft.corpus.documents import Origin
from wordheft.errors import WordheftError
from wordheft.export.new_workbook import NewSheet, check_fit, holds_numbers, new_workbook
from wordheft.export.tagged_workbook import NewColumn, with_columns
from wordheft.files.arrow_text import each_text, to_column
from wordheft.files.content import Row, Table, TableLayout
from wordheft.files.names import unique
from wordheft.wording import plural

COLUMN = "keywords"
ENDINGS = (".csv", ".tsv", ".xlsx")
_NUMBER = re.compile(r"[-+][\d.,]+(?:[eE][-+]?\d+)?%?|-+")
# Another country's spreadsheet may cut a cell at a semicolon or a line end. There, a dash starts a list's
# item unless a function or a command follows it.
_FORMULA = re.compile(r"^(?=\s*[=+\-@])|(?<=[;\t\n])(?= *(?:=|[+\-@][^\n]{0,300}?(?:\w\(|\|)))")
_REBUILT = (
    "This is a new workbook with the values of your sheets. Formulas, colours and hidden sheets are kept "
    "only when one XLSX file is all that is tagged."
)


class TaggedTable(NamedTuple):
    data: bytes
    # How it differs from what the user gave, if it does.
    note: str = ""


@dataclass(frozen=True, eq=False)
class _Sheet:
    name: str
    table: Table
    tags: list[str] | None  # one for each row; None for a sheet that was not read
    file_tables: tuple[Table, ...] = ()

    @property
    def layout(self) -> TableLayout:
        names, width = self.table.cells.column_names, self.table.cells.num_columns
        return self.table.layout or TableLayout([], [names], width, range(width), {}, {}, ",")

    @property
    def title(self) -> str:
        return "" if self.tags is None else unique([COLUMN], taken=self.table.cells.column_names)[0]

    def rows(self) -> Iterator[Row]:
        cells, layout = self.table.cells, self.layout
        added = [self.title, *[""] * len(layout.header)]
        header = [[*row, name] for row, name in zip(layout.header, added, strict=False)]
        yield from layout.titles
        yield from header
        columns = (self.tags or [""] * len(cells), *map(each_text, cells.columns))
        for place, (tags, *row) in enumerate(zip(*columns, strict=True)):
            yield from [[""] * (layout.width + 1)] * layout.empty_rows.get(place, 0)
            yield from header[:1] * layout.repeated_headers.get(place, 0)
            yield [*(row if cells.num_columns == layout.width else layout.spread(row)), tags]

    def as_column(self) -> NewColumn:
        assert self.table.source and self.tags
        rows, n_headers = self.table.source.rows.tolist(), len(self.layout.header)
        cells = dict(zip(rows[n_headers:], self.tags, strict=True))
        for row, tags in cells.items():
            check_fit(self.name, row, [tags])
        return NewColumn(rows[0] if n_headers else None, self.title, cells)

    def as_new(self) -> NewSheet:
        """A sheet's cells had types. Of other tables, only columns of nothing but numbers get one."""
        columns = zip(self.layout.places, self.table.cells.columns, strict=True)
        # Beside semicolons, 1.234 may well be a thousand and more.
        has_decimals = self.layout.separator != ";"
        typed = {place for place, cells in columns if self.table.sheet or holds_numbers(cells, has_decimals)}
        return NewSheet(self.name, self.table.sheet or self.name, self.rows(), typed)


def has_own_table(corpus: Corpus) -> bool:
    return bool(corpus.origins)


def check_taggable(corpus: Corpus) -> None:
    if corpus.origins is None:
        raise WordheftError(
            "Split texts have several lists of keywords for one row; stop splitting them to tag the table."
        )


def tagged_table(corpus: Corpus, tags: Sequence[str], ending: str) -> TaggedTable:
    """A row that is no document, since its text is blank or the filter leaves it out, gets no keywords."""
    sheets = _sheets(corpus, tags)
    if len(sheets) > 1 and all(each.table.text_columns and not each.table.is_transcript for each in sheets):
        sheets = [_stacked(sheets)]  # and not a sheet for each e-mail
    if ending == ".xlsx":
        return _workbook(sheets)
    sheet = sheets[0] if len(sheets) == 1 else _stacked(sheets)
    # Where commas are decimal marks, a spreadsheet expects the semicolons that it wrote.
    has_semicolons = sheet.layout.separator == ";"
    return _delimited(sheet.rows(), "\t" if ending == ".tsv" else ";" if has_semicolons else ",")


def _sheets(corpus: Corpus, tags: Sequence[str]) -> list[_Sheet]:
    check_taggable(corpus)
    whole, rows = (corpus.whole, corpus.rows) if isinstance(corpus, Subcorpus) else (corpus, slice(None))
    of_document = np.full(len(whole) + 1, "", object)
    of_document[:-1][rows] = tags
    origins = list(whole.origins or ())
    is_listed = np.zeros(len(whole) + 1, bool)
    for origin in origins:
        is_listed[origin.documents] = True
    if len(others := np.flatnonzero(~is_listed[:-1])):
        origins.append(_listed(whole, others))
    return [
        _Sheet(each.name, each.table, of_document[each.documents].tolist(), each.file_tables)
        for each in origins
    ]


def _listed(corpus: Corpus, documents: np.ndarray) -> Origin:
    """Documents that came in no table get one, of their names and labels."""
    part = corpus.take(documents)
    columns = [to_column(part.documents), *(to_column(values) for _, values in part.metadata.items())]
    return Origin(
        "documents", Table(pa.table(columns, names=unique(["document", *part.label_names]))), documents
    )


def _stacked(sheets: Sequence[_Sheet]) -> _Sheet:
    """A CSV holds one table, so several go below each other, with their columns lined up by name."""
    cells = pa.concat_tables((sheet.table.cells for sheet in sheets), promote_options="default")
    sources = to_column(sheet.name for sheet in sheets for _ in range(len(sheet.table.cells)))
    names = [*cells.column_names, *unique(["table"], taken=cells.column_names)]
    table = pa.table([*(column.fill_null("") for column in cells.columns), sources], names=names)
    return _Sheet("", Table(table), [tags for sheet in sheets for tags in sheet.tags or ()])


def _as_text(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would run, and no more: the cells are the user's."""
    return cell if _NUMBER.fullmatch(cell) else _FORMULA.sub("'", cell)


def _delimited(rows: Iterator[Row], separator: str) -> TaggedTable:
    text, marked = io.StringIO(), 0
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    for row in rows:
        safe = list(map(_as_text, row))
        marked += sum(map(operator.ne, row, safe))
        writer.writerow(safe)
    note = (
        f"{plural(marked, 'cell')} got an apostrophe, so that a spreadsheet does not run text as a formula. "
        "In XLSX every cell stays as it is."
    )
    return TaggedTable(text.getvalue().encode("utf-8-sig"), note if marked else "")


def _workbook(sheets: Sequence[_Sheet]) -> TaggedTable:
    if own := _own_workbook([sheet.table for sheet in sheets]):
        return TaggedTable(with_columns(own, {sheet.table.sheet: sheet.as_column() for sheet in sheets}))
    tagged = {sheet.table: sheet for sheet in sheets}
    every = {
        table: tagged.get(table) or _Sheet(table.sheet, table, None)
        for sheet in sheets
        for table in sheet.file_tables or [sheet.table]
    }
    is_rebuilt = any(table.sheet for table in every)
    return TaggedTable(new_workbook([sheet.as_new() for sheet in every.values()]), _REBUILT * is_rebuilt)


def _own_workbook(tables: Sequence[Table]) -> bytes | None:
    """The one XLSX that all these tables came from."""
    first, *others = (table.source.workbook if table.source else None for table in tables)
    is_once = len({table.sheet for table in tables}) == len(tables)
    return first if is_once and all(other is first for other in others) else None
