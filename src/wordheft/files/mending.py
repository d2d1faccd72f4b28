"""Damage that a text took before it was saved: double encoding (“KÃ¼che”) and a terminal's colour codes."""

import re
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from wordheft.files.arrow_text import chunks_with_matches, to_array
from wordheft.files.content import Prose, Table


def _as_misread(first: int, last: int) -> str:
    """A class of the characters that these bytes stand for in the commonest wrong encodings."""
    encodings = ("latin-1", "cp1252", "cp1250", "iso8859-2", "cp1251")
    characters = {each for name in encodings for each in bytes(range(first, last + 1)).decode(name, "ignore")}
    return f"[{''.join(sorted(characters))}]"


# ftfy takes fifteen times as long as this search, so it sees only lines with what may be the first two bytes
# of a UTF-8 character, or with a control code in the place of a sign of Windows-1252.
_SUSPECT = re.compile(rf"{_as_misread(0xC2, 0xF4)}{_as_misread(0x80, 0xBF)}")
_MAC_SIGNS = ("√", "‚Ä")
_COLOUR_CODE = re.compile(r"(?:\x1b\(B)?\x1b\[[0-9:;?]*[A-Za-z]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
_CONTROL_CODE = re.compile("[\x80-\x9f]")
_DAMAGED_CELL = "|".join((_SUSPECT.pattern, *_MAC_SIGNS, _CONTROL_CODE.pattern, r"\x1b"))


def without_colour_codes(text: str) -> str:
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


class TextRepair:
    """Mends the texts of one file, and keeps count."""

    def __init__(self) -> None:
        self.lines = 0  # that were garbled

    def text(self, text: str) -> str:
        text = without_colour_codes(text)
        return "\n".join(map(self._line, text.split("\n"))) if _is_suspect(text) else text

    def prose(self, prose: Prose) -> Prose:
        if prose.pages is None:
            return Prose(self.text(prose.text))
        bounds = zip(prose.pages.starts, (*prose.pages.starts[1:], None), strict=True)
        pages = [self.text(prose.text[start:end]) for start, end in bounds]
        return Prose("".join(pages), prose.pages.resized(map(len, pages)))

    def table(self, table: Table) -> Table:
        names = {name: self.text(name) for name in table.cells.column_names}
        if len(set(names.values())) < len(names):
            names = {name: name for name in names}
        cells = pa.table({mended: self._column(table.cells[name]) for name, mended in names.items()})
        lists = frozenset(names.get(name, name) for name in table.list_columns)
        return replace(table, cells=cells, list_columns=lists)

    def _column(self, column: pa.ChunkedArray) -> pa.ChunkedArray:
        searched = chunks_with_matches(column, _DAMAGED_CELL)
        return pa.chunked_array([self._chunk(*each) for each in searched], column.type)

    def _chunk(self, cells: pa.Array, is_suspect: pa.Array) -> pa.Array:
        suspects = cells.filter(is_suspect).to_pylist()
        mended = list(map(self.text, suspects))
        return cells if mended == suspects else pc.replace_with_mask(cells, is_suspect, to_array(mended))

    def _line(self, line: str) -> str:
        if not _is_suspect(line):
            return line
        import ftfy

        mended = ftfy.fix_encoding(line)
        self.lines += mended != line
        return mended


def _is_suspect(text: str) -> bool:
    return not text.isascii() and bool(
        _SUSPECT.search(text) or _CONTROL_CODE.search(text) or any(sign in text for sign in _MAC_SIGNS)
    )
