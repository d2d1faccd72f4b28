"""A table with a column that names the other files gives them labels."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.corpus.columns import LABEL_BYTES, prose_lengths
from wordheft.files.arrow_text import has_text, to_array
from wordheft.files.content import Table
from wordheft.files.loading import LoadedFile

_FEWEST_WITHOUT_ENDINGS = 10

Labels = dict[str, dict[str, str]]  # column -> file name -> value


@dataclass(frozen=True)
class NamedFiles:
    """The files that a column of a table names."""

    table: Table
    column: str
    rows: dict[str, int]  # by the file's name
    n_files: int  # that it could have named

    def are_enough(self) -> bool:
        """Whether the table is there to describe the files."""
        named, n_rows = len(self.rows), len(self.table.cells)
        return 2 * named > n_rows or (2 * named >= min(self.n_files, n_rows) and not self._may_be_chance())

    def _may_be_chance(self) -> bool:
        """A column of products may hold “kindle”, or a survey's ids “1”, beside a file of that name."""
        column = self.table.cells[self.column]
        if 2 * pc.count_distinct(column).as_py() <= has_text(column).sum():
            return True
        cells = [column[row].as_py().strip() for row in self.rows.values()]
        is_few = len(cells) < _FEWEST_WITHOUT_ENDINGS and not any("." in cell for cell in cells)
        is_weak = is_few or all(map(str.isdecimal, cells))
        return is_weak and max(prose_lengths(self.table).values(), default=0) >= LABEL_BYTES

    def labels(self) -> Labels:
        named = self.table.cells.drop_columns(self.column).take(list(self.rows.values()))
        return {
            column: dict(zip(self.rows, pc.utf8_trim_whitespace(named[column]).to_pylist(), strict=True))
            for column in named.column_names
        }


class FileNames:
    """Every way to write each file's name: with or without its folders and its ending, in any case."""

    def __init__(self, files: Sequence[LoadedFile]) -> None:
        self._files = files
        spellings = [(place, name) for place, file in enumerate(files) for name in _spellings(file)]
        self._places = np.array([place for place, _ in spellings], np.intp)
        self._spellings = _comparable(to_array([name for _, name in spellings]))
        self._longest = pc.max(pc.binary_length(self._spellings)).as_py()

    def named_by(self, table: Table, table_file: LoadedFile) -> NamedFiles | None:
        if not self._files or table.cells.num_columns < 2:
            return None
        matches = {name: self._rows(table.cells[name]) for name in table.cells.column_names}
        column = max(matches, key=lambda name: len(matches[name]))
        found = matches[column]
        if len(set(found.values())) < len(found):
            # Files of one name may be told apart by a column of folders.
            slash, names = pa.scalar("/", pa.large_string()), table.cells[column]
            paths = (pc.binary_join_element_wise(each, names, slash) for each in table.cells.columns)
            found = max([found, *map(self._rows, paths)], key=lambda rows: len(set(rows.values())))
        # Each folder may bring its own table, and the same names as the other folders.
        folder = posixpath.dirname(_full_path(table_file)) + "/"
        is_near = {file: _full_path(file).startswith(folder) for file in found}
        taken = {row for file, row in found.items() if is_near[file]}
        rows = {file.name: row for file, row in found.items() if is_near[file] or row not in taken}
        return NamedFiles(table, column, rows, len(self._files)) if rows else None

    def _rows(self, cells: pa.ChunkedArray) -> dict[LoadedFile, int]:
        # Prose is passed over. Of two rows for one file the later counts, so they are searched from the end.
        short = pc.less_equal(pc.binary_length(cells), 2 * self._longest + 10)
        rows = np.flatnonzero(short)[::-1]
        places = pc.index_in(self._spellings, _comparable(cells.filter(short).combine_chunks()[::-1]))
        found = zip(
            self._places[np.array(places.is_valid())], rows[np.array(places.drop_null())], strict=True
        )
        return {self._files[place]: int(row) for place, row in found}


def _full_path(file: LoadedFile) -> str:
    return posixpath.join(file.entry.origin, file.entry.path)


def _spellings(file: LoadedFile) -> list[str]:
    """The most exact comes last, and so wins."""
    names = dict.fromkeys([posixpath.basename(file.entry.path), file.entry.path, _full_path(file)])
    return [*(posixpath.splitext(name)[0] for name in names), *names]


def _comparable(names: pa.Array) -> pa.Array:
    plain = pc.utf8_lower(pc.utf8_normalize(pc.utf8_trim_whitespace(names), "NFC"))
    return pc.replace_substring_regex(pc.replace_substring(plain, "\\", "/"), r"^\./", "")
