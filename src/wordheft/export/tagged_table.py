"""The user's own table, every row and column as it came, with columns of keywords and themes added."""

from __future__ import annotations

import csv
import io
import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordheft.arrays import offsets_of
from wordheft.corpus.corpus import Corpus, Subcorpus
from wordheft.corpus.documents import Origin
from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.export.new_workbook import NewSheet, check_fit, holds_numbers, new_workbook
from wordheft.export.tagged_workbook import Addition, NewColumn, with_columns
from wordheft.files.arrow_text import each_text, to_column
from wordheft.files.content import Row, Table, TableLayout
from wordheft.files.names import unique
from wordheft.groups.theme_shares import ThemeShares
from wordheft.memory import check_room, load_less
from wordheft.progress import Progress, silent
from wordheft.wording import plural

COLUMN = "keywords"
_ROWS_A_REPORT = 1000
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
    # The names and cells of the keywords, and then of each theme. A sheet that was not read has none.
    added: Sequence[tuple[str, list[str]]]
    file_tables: tuple[Table, ...] = ()

    @property
    def layout(self) -> TableLayout:
        names, width = self.table.cells.column_names, self.table.cells.num_columns
        return self.table.layout or TableLayout([], [names], width, range(width), {}, {}, ",")

    @property
    def titles(self) -> list[str]:
        return unique([name for name, _ in self.added], taken=self.table.cells.column_names)

    def rows(self, progress: Progress) -> Iterator[Row]:
        cells, layout = self.table.cells, self.layout
        blanks = [""] * len(self.added)
        header = [[*row, *(blanks if n else self.titles)] for n, row in enumerate(layout.header)]
        yield from layout.titles
        yield from header
        for place, row in enumerate(zip(*map(each_text, cells.columns), strict=True)):
            if not place % _ROWS_A_REPORT:
                progress(place / len(cells), "Writing the table")
            yield from [[""] * layout.width + blanks] * layout.empty_rows.get(place, 0)
            yield from header[:1] * layout.repeated_headers.get(place, 0)
            own = row if cells.num_columns == layout.width else layout.spread(list(row))
            yield [*own, *(column[place] for _, column in self.added)]

    def as_addition(self) -> Addition:
        assert self.table.source
        rows, n_headers = self.table.source.rows.tolist(), len(self.layout.header)
        columns = [
            NewColumn(title, dict(zip(rows[n_headers:], cells, strict=True)), holds_numbers=n > 0)
            for n, (title, (_, cells)) in enumerate(zip(self.titles, self.added, strict=True))
        ]
        for row, tags in columns[0].cells.items():
            check_fit(self.name, row, [tags])
        return Addition(rows[0] if n_headers else None, columns)

    def as_new(self, progress: Progress) -> NewSheet:
        """A sheet's cells had types. Of other tables, only columns of nothing but numbers get one."""
        columns = zip(self.layout.places, self.table.cells.columns, strict=True)
        # Beside semicolons, 1.234 may well be a thousand and more.
        has_decimals = self.layout.separator != ";"
        typed = {place for place, cells in columns if self.table.sheet or holds_numbers(cells, has_decimals)}
        typed.update(range(self.layout.width + 1, self.layout.width + len(self.added)))
        return NewSheet(self.name, self.table.sheet or self.name, self.rows(progress), typed)


def has_own_table(corpus: Corpus) -> bool:
    return bool(corpus.origins)


def check_taggable(corpus: Corpus) -> None:
    if corpus.origins is None:
        raise WordheftError(
            "Split texts have several lists of keywords for one row; stop splitting them to tag the table."
        )


def tagged_table(
    corpus: Corpus,
    tags: Sequence[str],
    ending: str,
    themes: ThemeShares | None = None,
    progress: Progress = silent,
) -> TaggedTable:
    """A row that is no document, since its text is blank or the filter leaves it out, gets empty cells."""
    sheets = _sheets(corpus, tags, themes)
    check_room(2 * sum(each.table.cells.nbytes for each in sheets), "The tagged table", load_less)
    if len(sheets) > 1 and all(each.table.text_columns and not each.table.is_transcript for each in sheets):
        sheets = [_stacked(sheets)]  # and not a sheet for each e-mail
    if ending == ".xlsx":
        return _workbook(sheets, progress)
    sheet = sheets[0] if len(sheets) == 1 else _stacked(sheets)
    # Where commas are decimal marks, a spreadsheet expects the semicolons that it wrote.
    has_semicolons = sheet.layout.separator == ";"
    return _delimited(sheet.rows(progress), "\t" if ending == ".tsv" else ";" if has_semicolons else ",")


def themes_sentence(counts: Counts) -> str:
    """What the themes' columns hold."""
    sentence = "Each theme has a column of 1 or 0, whose sum is its number of documents."
    if counts.corpus.joined_into is not None:
        return f"{sentence} Rows that were joined are one document, so only the first of them has a value."
    if counts.with_copies:
        return f"{sentence} Copies are not counted, so their cells are empty."
    return sentence


def _in_whole(corpus: Corpus, cells: Sequence[str] | np.ndarray) -> np.ndarray:
    """For each document before any filter, and last an empty cell for the rows that have none."""
    whole, rows = (corpus.whole, corpus.rows) if isinstance(corpus, Subcorpus) else (corpus, slice(None))
    of_document = np.full(len(whole) + 1, "", object)
    of_document[:-1][rows] = cells
    return of_document


def _sheets(corpus: Corpus, tags: Sequence[str], themes: ThemeShares | None) -> list[_Sheet]:
    check_taggable(corpus)
    whole = corpus.whole if isinstance(corpus, Subcorpus) else corpus
    origins = list(whole.origins or ())
    is_listed = np.zeros(len(whole) + 1, bool)
    for origin in origins:
        is_listed[origin.documents] = True
    if len(others := np.flatnonzero(~is_listed[:-1])):
        origins.append(_listed(whole, others))
    documents = np.concatenate([each.documents for each in origins])
    columns = [(COLUMN, _in_whole(corpus, tags)[documents])]
    if themes:
        # A document of several rows must add only 1 to a theme's sum.
        once, firsts = np.full(len(documents), -1), np.unique(documents, return_index=True)[1]
        once[firsts] = documents[firsts]
        for n, theme in enumerate(themes.themes):
            columns += [
                (theme.name, _in_whole(themes.counts.corpus, np.where(themes.has(n), "1", "0"))[once])
            ]
    edges = pairwise(offsets_of(np.array([len(each.documents) for each in origins])))
    return [
        _Sheet(
            each.name, each.table, [(name, cells[a:b].tolist()) for name, cells in columns], each.file_tables
        )
        for each, (a, b) in zip(origins, edges, strict=True)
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
    added = [
        (name, [cell for sheet in sheets for cell in sheet.added[n][1]])
        for n, (name, _) in enumerate(sheets[0].added)
    ]
    return _Sheet("", Table(table), added)


def _as_text(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would run, and no more: the cells are the user's."""
    return cell if _NUMBER.fullmatch(cell) else _FORMULA.sub("'", cell)


def _delimited(rows: Iterator[Row], separator: str) -> TaggedTable:
    file, marked = io.BytesIO(), 0
    text = io.TextIOWrapper(file, "utf-8-sig", newline="", write_through=True)
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    for row in rows:
        safe = list(map(_as_text, row))
        marked += sum(map(operator.ne, row, safe))
        writer.writerow(safe)
    note = (
        f"{plural(marked, 'cell')} got an apostrophe, so that a spreadsheet does not run text as a formula. "
        "In XLSX every cell stays as it is."
    )
    return TaggedTable(file.getvalue(), note if marked else "")


def _workbook(sheets: Sequence[_Sheet], progress: Progress) -> TaggedTable:
    if own := _own_workbook([sheet.table for sheet in sheets]):
        additions = {sheet.table.sheet: sheet.as_addition() for sheet in sheets}
        return TaggedTable(with_columns(own, additions, progress))
    tagged = {sheet.table: sheet for sheet in sheets}
    every = {
        table: tagged.get(table) or _Sheet(table.sheet, table, ())
        for sheet in sheets
        for table in sheet.file_tables or [sheet.table]
    }
    is_rebuilt = any(table.sheet for table in every)
    return TaggedTable(
        new_workbook([sheet.as_new(progress) for sheet in every.values()]), _REBUILT * is_rebuilt
    )


def _own_workbook(tables: Sequence[Table]) -> bytes | None:
    """The one XLSX that all these tables came from."""
    first, *others = (table.source.workbook if table.source else None for table in tables)
    is_once = len({table.sheet for table in tables}) == len(tables)
    return first if is_once and all(other is first for other in others) else None
