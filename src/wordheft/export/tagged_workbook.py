"""The user's own XLSX with columns added.

Its XML is changed in place, since a library that loads and saves a workbook drops what it does not know,
such as charts and the results of formulas.
"""

from __future__ import annotations

import copy
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple
from xml.sax.saxutils import escape

from lxml import etree

from wordheft.errors import WordheftError
from wordheft.files.names import unique
from wordheft.files.tables.workbook_parts import (
    WORKBOOK,
    column_letters,
    column_number,
    parsed,
    related_parts,
    sheet_parts,
)
from wordheft.progress import Progress, part_of, silent

MOST_COLUMNS = 16_384  # Excel's
_TEXT_WIDTH = 45
# What stands beyond so many empty columns is a remark beside the table.
_WIDEST_GAP = 3
# The rows are cut by patterns, since their tree would take ten times the memory of their XML.
_ROWS = re.compile(rb"<((?:\w+:)?)sheetData\b[^>]*>(.*)</\1sheetData>", re.S)
_ROW = re.compile(rb"<((?:\w+:)?row)\b([^>]*?)(?:/>|>(.*?)</\1>)", re.S)
_CELL = re.compile(rb"<((?:\w+:)?c)\b([^>]*?)(?:/>|>(.*?)</\1>)", re.S)
_PLACE = re.compile(rb"""\sr=["']([A-Z]*)(\d+)""")
_STYLE = re.compile(rb"""\ss=["']\d+["']""")
_SPANS = re.compile(rb"""\sspans=["'][^"']*["']""")
_RANGE = re.compile(r"\$?([A-Z]+)\$?(\d+):\$?([A-Z]+)\$?(\d+)$")
_TEXT_CELL = b' t="inlineStr"><%(x)sis><%(x)st>%(text)s</%(x)st></%(x)sis></%(x)sc>'
_NUMBER_CELL = b"><%(x)sv>%(text)s</%(x)sv></%(x)sc>"
_column_number = cache(column_number)
_ROWS_A_REPORT = 1000

# Each with its number.
_Rows = Iterator[tuple[int, re.Match[bytes]]]


class NewColumn(NamedTuple):
    title: str
    # By their rows, which count from 0.
    cells: Mapping[int, str]
    holds_numbers: bool


class Addition(NamedTuple):
    # A sheet without a header has None.
    header_row: int | None
    columns: Sequence[NewColumn]


def with_columns(workbook: bytes, additions: Mapping[str, Addition], progress: Progress = silent) -> bytes:
    """`additions` are by the name of their sheet."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        parts, sheets = _Parts(archive), sheet_parts(archive)
        for name, addition in additions.items():
            _add_columns(parts, sheets, name, addition, progress)
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as written:
            for name in dict.fromkeys(archive.namelist()):
                written.writestr(name, parts.xml(name))
    return packed.getvalue()


class _Parts:
    """The parts of a workbook. One whose tree was asked for is written from that tree."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.trees: dict[str, etree._Element] = {}
        self.sheets: dict[str, bytes] = {}

    def tree(self, part: str) -> etree._Element:
        if part not in self.trees:
            self.trees[part] = parsed(self.archive.read(part))
        return self.trees[part]

    def xml(self, part: str) -> bytes:
        if part in self.trees:
            return _serialised(self.trees[part])
        return self.sheets.get(part) or self.archive.read(part)


def _serialised(tree: etree._Element) -> bytes:
    return etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)


def _add_columns(
    parts: _Parts, sheets: Mapping[str, str], name: str, addition: Addition, progress: Progress
) -> None:
    xml = parts.archive.read(sheets[name])
    found = _ROWS.search(xml)
    assert found, "a sheet that was read has rows"
    prefix, rows = found.groups()
    sheet = parsed(xml[: found.start(2)] + b"ROWS" + xml[found.end(2) :])
    header_row, columns = addition
    top = min(columns[0].cells) if header_row is None else header_row
    free = _free_column(_each_row(rows, part_of(progress, 0, 0.4)), sheet, top, len(columns))
    placed = dict(enumerate(columns, free))
    if max(placed) >= MOST_COLUMNS:
        raise WordheftError(f"The sheet “{name}” has no room for another column; choose CSV.")
    for column, new in placed.items():
        _set_width(sheet, column, max(len(new.title) + 4, 10) if new.holds_numbers else _TEXT_WIDTH)
        for dimension in sheet.iterfind("{*}dimension"):
            if 0 <= _corners(dimension.get("ref"))[2] < column:
                dimension.set("ref", _widened(dimension.get("ref"), column))
        if header_row is not None:
            _widen_filter(parts, sheet, list(sheets).index(name), top, column)
            placed[column] = new._replace(
                title=_widen_table(parts, sheets[name], sheet, new.title, top, column)
            )
    empty = _serialised(sheet)
    start, end = _ROWS.search(empty).span(2)  # type: ignore[union-attr]
    filled = _with_cells(_each_row(rows, part_of(progress, 0.4, 1)), prefix, header_row, placed)
    parts.sheets[sheets[name]] = b"".join([empty[:start], *filled, empty[end:]])


def _each_row(rows: bytes, progress: Progress) -> _Rows:
    """A row or a cell that does not state its place follows the one before."""
    number = -1
    for row in _ROW.finditer(rows):
        if number % _ROWS_A_REPORT == 0:
            progress(row.start() / len(rows), "Writing the table")
        place = _PLACE.search(row[2])
        yield (number := int(place[2]) - 1 if place else number + 1), row


def _each_cell(cells: bytes | None) -> Iterator[tuple[int, re.Match[bytes]]]:
    column = -1
    for cell in _CELL.finditer(cells or b""):
        place = _PLACE.search(cell[2])
        yield (column := _column_number(place[1]) if place else column + 1), cell


def _corners(reference: str | None) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of a range such as A1:C9, from 0; -1 for anything else."""
    if not (found := _RANGE.search(reference or "")):
        return -1, -1, -1, -1
    left, top, right, bottom = found.groups()
    return column_number(left.encode()), int(top) - 1, column_number(right.encode()), int(bottom) - 1


def _free_column(rows: _Rows, sheet: etree._Element, top: int, needed: int) -> int:
    """The first of so many to the right of the table in which nothing stands, from its top row down."""
    uses: dict[int, int] = {}
    for number, row in rows:
        for column, cell in _each_cell(row[3]) if number >= top else ():
            if cell[3]:
                uses[column] = uses.get(column, 0) + 1
    last = max((column for column, cells in uses.items() if cells > 1), default=min(uses))
    for merged in sheet.iterfind("{*}mergeCells/{*}mergeCell"):
        left, _, right, bottom = _corners(merged.get("ref"))
        uses |= dict.fromkeys(range(left, right + 1) if bottom >= top else (), 1)
    for column in sorted(uses):
        if last < column <= last + max(_WIDEST_GAP + 1, needed):
            last = column
    return last + 1


def _with_cells(
    rows: _Rows, prefix: bytes, header_row: int | None, columns: Mapping[int, NewColumn]
) -> Iterator[bytes]:
    letters, first, last = {column: column_letters(column) for column in columns}, min(columns), max(columns)
    for number, row in rows:
        is_header = number == header_row
        texts = {at: new.title if is_header else new.cells.get(number) for at, new in columns.items()}
        if not any(texts.values()):
            yield row[0]
            continue
        cells = list(_each_cell(row[3]))
        before = [cell for place, cell in cells if place < first]
        # A title looks like the one beside it.
        style = _STYLE.search(before[-1][2]) if before and is_header else None
        yield b"<%s%s>" % (row[1], _SPANS.sub(b"", row[2]))
        yield b"".join(cell[0] for cell in before)
        for column, text in texts.items():
            if text:
                yield b'<%sc r="%s%d"' % (prefix, letters[column], number + 1) + (style[0] if style else b"")
                content = _NUMBER_CELL if columns[column].holds_numbers and not is_header else _TEXT_CELL
                yield content % {b"x": prefix, b"text": _escaped(text)}
        yield b"".join(cell[0] for place, cell in cells if place > last)
        yield b"</%s>" % row[1]


def _escaped(text: str) -> bytes:
    """A workbook writes what XML cannot hold as _x0001_, and so must mark text that looks like that."""
    unfit = r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
    return escape(re.sub(unfit, lambda found: f"_x{ord(found[0]):04X}_", text)).encode()


def _child(parent: etree._Element, tag: str, **attributes: str) -> etree._Element:
    return parent.makeelement(etree.QName(etree.QName(parent).namespace, tag), attributes)


def _set_width(sheet: etree._Element, column: int, width: int) -> None:
    """This also shows the column, where all those beside the table were hidden."""
    if (spans := sheet.find("{*}cols")) is None:
        sheet.find("{*}sheetData").addprevious(spans := _child(sheet, "cols"))
    number = column + 1
    for span in list(spans):
        first, last = int(span.get("min")), int(span.get("max"))
        if first <= number <= last:
            spans.remove(span)
            for low, high in ((first, number - 1), (number + 1, last)):
                if low <= high:
                    spans.append(rest := copy.copy(span))
                    rest.attrib.update({"min": str(low), "max": str(high)})
    spans.append(_child(sheet, "col", min=str(number), max=str(number), width=str(width), customWidth="1"))
    spans[:] = sorted(spans, key=lambda span: int(span.get("min")))


def _widened(reference: str, column: int) -> str:
    return re.sub(r"[A-Z]+(?=\$?\d+$)", column_letters(column).decode(), reference)


def _adjoins(element: etree._Element, header_row: int, column: int) -> bool:
    _, top, right, _ = _corners(element.get("ref"))
    return (top, right + 1) == (header_row, column)


def _widen_filter(parts: _Parts, sheet: etree._Element, place: int, header_row: int, column: int) -> None:
    """Sorting by a filter moves only the cells within it, which would part the rows from their keywords."""
    for each in sheet.iterfind("{*}autoFilter"):
        if _adjoins(each, header_row, column):
            each.set("ref", _widened(each.get("ref"), column))
            for name in parts.tree(WORKBOOK).iterfind("{*}definedNames/{*}definedName"):
                if (name.get("name"), name.get("localSheetId")) == ("_xlnm._FilterDatabase", str(place)):
                    name.text = _widened(name.text or "", column)


def _widen_table(parts: _Parts, part: str, sheet: etree._Element, title: str, top: int, column: int) -> str:
    """The same for a range that is formatted as a table. Gives the title, which must be unlike its others."""
    for _, table_part in related_parts(parts.archive, part, sheet.findall("{*}tableParts/{*}tablePart")):
        table = parts.tree(table_part)
        # The columns of a table that is fed by a query belong to that query.
        if _adjoins(table, top, column) and table.get("tableType", "worksheet") == "worksheet":
            for each in (table, *table.iterfind("{*}autoFilter")):
                each.set("ref", _widened(each.get("ref"), column))
            columns = table.find("{*}tableColumns")
            # Their letter case does not tell them apart.
            [numbered] = unique([title.lower()], taken=(each.get("name").lower() for each in columns))
            title += numbered.removeprefix(title.lower())
            number = max(int(each.get("id")) for each in columns) + 1
            columns.append(_child(table, "tableColumn", id=str(number), name=title))
            columns.set("count", str(len(columns)))
            return title
    return title
