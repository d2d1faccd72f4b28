"""A table that names the other files gives them labels."""

import posixpath
from collections.abc import Sequence

from wordheft.corpus.columns import LABEL_BYTES, prose_lengths
from wordheft.files.arrow_text import each_text
from wordheft.files.content import Table
from wordheft.files.loading import LoadedFile

# Titles and labels are shorter than this on average; abstracts are longer.
_PROSE_BYTES = 120

Labels = dict[str, dict[str, str]]  # column -> file name -> value


def label_files(table: Table, files: Sequence[LoadedFile]) -> tuple[Labels, dict[str, int]]:
    """The table's values for the files it names and each one's row, or nothing if it is no such table."""
    longest = max(prose_lengths(table).values(), default=0) if files else _PROSE_BYTES
    if longest >= _PROSE_BYTES:
        return {}, {}
    # Without their endings, names such as 1 and 2 match the ids of a table of short answers by chance.
    spellings = {file.name: _spellings(file, with_stem=longest < LABEL_BYTES) for file in files}
    matches = {column: _rows_of_files(table, column, spellings) for column in table.cells.column_names}
    key = max(matches, key=lambda column: len(matches[column]))
    if 2 * len(matches[key]) < min(len(files), len(table.cells)):
        return {}, {}
    labels: Labels = {}
    for column in table.cells.column_names:
        if column != key:
            values = table.cells[column].to_pylist()
            labels[column] = {name: values[row].strip() for name, row in matches[key].items()}
    return labels, matches[key]


def _spellings(file: LoadedFile, with_stem: bool) -> list[str]:
    path = file.entry.path.casefold()
    names = [f"{file.entry.origin.casefold()}/{path}", path, posixpath.basename(path)]
    return names + [posixpath.splitext(name)[0] for name in names if with_stem]


def _rows_of_files(table: Table, column: str, spellings: dict[str, list[str]]) -> dict[str, int]:
    rows = {
        value.strip().casefold().replace("\\", "/").removeprefix("./"): row
        for row, value in enumerate(each_text(table.cells[column]))
    }
    return {file: rows[name] for file, names in spellings.items() for name in reversed(names) if name in rows}
