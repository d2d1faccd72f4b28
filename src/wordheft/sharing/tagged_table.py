"""The user's own table, every row and column as it came, with a column of keywords added."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wordheft.errors import WordheftError
from wordheft.reading.assembly.documents import Origin
from wordheft.reading.content import Layout, Row, Table
from wordheft.reading.corpus import Corpus, Subcorpus
from wordheft.reading.names import unique
from wordheft.reading.texts import each_text, to_column

COLUMN = "keywords"
ENDINGS = (".csv", ".tsv", ".xlsx")
_NUMBER = re.compile(r"[-+][\d.,]+(?:[eE][-+]?\d+)?%?|-+")
# Another country's spreadsheet may cut a cell at a semicolon or a line end. There, a dash starts a list's
# item unless a function or a command follows it.
_FORMULA = re.compile(r"^(?=\s*[=+\-@])|(?<=[;\t\n])(?= *(?:=|[+\-@][^\n]{0,300}?(?:\w\(|\|)))")
_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 1_048_576, 16_384, 32_767  # Excel's


@dataclass(frozen=True, eq=False)
class _Sheet:
    name: str
    table: Table
    tags: list[str]  # one for each row

    def rows(self) -> Iterator[Row]:
        cells = self.table.cells
        names, width = cells.column_names, cells.num_columns
        layout = self.table.layout or Layout([], [names], width, range(width), {}, {}, ",")
        added = [unique([COLUMN], taken=names)[0], *[""] * len(layout.header)]
        header = [[*row, name] for row, name in zip(layout.header, added, strict=False)]
        yield from layout.titles
        yield from header
        for place, (tags, *row) in enumerate(zip(self.tags, *map(each_text, cells.columns), strict=True)):
            yield from [[""] * (layout.width + 1)] * layout.empty_rows.get(place, 0)
            yield from header[:1] * layout.repeated_headers.get(place, 0)
            yield [*(row if width == layout.width else layout.spread(row)), tags]


def has_own_table(corpus: Corpus) -> bool:
    return bool(corpus._origins)


def check_taggable(corpus: Corpus) -> None:
    if corpus._origins is None:
        raise WordheftError(
            "Split texts have several lists of keywords for one row; stop splitting them to tag the table."
        )


def tagged_table(corpus: Corpus, tags: Sequence[str], ending: str) -> bytes:
    """A row that is no document, since its text is blank or the filter leaves it out, gets no keywords."""
    sheets = _sheets(corpus, tags)
    if ending == ".xlsx":
        return _workbook(sheets)
    sheet = sheets[0] if len(sheets) == 1 else _stacked(sheets)
    # Where commas are decimal marks, a spreadsheet expects the semicolons that it wrote.
    has_semicolons = sheet.table.layout and sheet.table.layout.separator == ";"
    return _delimited(sheet.rows(), "\t" if ending == ".tsv" else ";" if has_semicolons else ",")


def _sheets(corpus: Corpus, tags: Sequence[str]) -> list[_Sheet]:
    check_taggable(corpus)
    whole, rows = (corpus.whole, corpus.rows) if isinstance(corpus, Subcorpus) else (corpus, slice(None))
    of_document = np.full(len(whole) + 1, "", object)
    of_document[:-1][rows] = tags
    origins = list(whole._origins or ())
    is_listed = np.zeros(len(whole) + 1, bool)
    for origin in origins:
        is_listed[origin.documents] = True
    if len(others := np.flatnonzero(~is_listed[:-1])):
        origins.append(_listed(whole, others))
    return [_Sheet(each.name, each.table, of_document[each.documents].tolist()) for each in origins]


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
    sources = to_column(sheet.name for sheet in sheets for _ in sheet.tags)
    names = [*cells.column_names, *unique(["table"], taken=cells.column_names)]
    table = pa.table([*(column.fill_null("") for column in cells.columns), sources], names=names)
    return _Sheet("", Table(table), [tags for sheet in sheets for tags in sheet.tags])


def _as_text(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would run, and no more: the cells are the user's."""
    return cell if _NUMBER.fullmatch(cell) else _FORMULA.sub("'", cell)


def _delimited(rows: Iterator[Row], separator: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _workbook(sheets: Sequence[_Sheet]) -> bytes:
    import xlsxwriter

    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        as_text = book.add_format({"num_format": "@"})
        for sheet, name in zip(sheets, _sheet_names(sheets), strict=True):
            page = book.add_worksheet(name)
            page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
            for number, row in enumerate(sheet.rows()):
                _check_fit(sheet, number, row)
                for place, cell in enumerate(row):
                    # XlsxWriter would take this for the XML of styled text, and not escape it.
                    if cell.startswith("<r>") and cell.endswith("</r>"):
                        page.write_rich_string(number, place, cell[:1], cell[1:2], cell[2:], as_text)
                    elif cell:
                        page.write_string(number, place, cell, as_text)
    return packed.getvalue()


def _sheet_names(sheets: Sequence[_Sheet]) -> list[str]:
    """Excel allows 31 characters, without a few signs, and takes no account of case."""
    names: list[str] = []
    for number, sheet in enumerate(sheets, 1):
        name = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", sheet.table.sheet or sheet.name)[:31].strip()
        is_free = name and name.lower() not in map(str.lower, names)
        names.append(name if is_free else f"{name[:22]} ({number})")
    return names


def _check_fit(sheet: _Sheet, number: int, row: Row) -> None:
    if number >= _MOST_ROWS or len(row) > _MOST_COLUMNS:
        cause = "more rows or columns"
    elif max(map(len, row), default=0) > _MOST_CHARACTERS:
        cause = f"a longer cell in row {number + 1:,}"
    else:
        return
    raise WordheftError(
        f"{sheet.name} has {cause} than an XLSX file can hold; choose CSV, which cuts nothing."
    )
