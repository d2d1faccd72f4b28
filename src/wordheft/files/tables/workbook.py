"""Excel workbooks, new and old: a table for each visible sheet, with 007 and 15% as the cells show them."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from wordheft.files.archives import check_office_file
from wordheft.files.cell_text import as_percentage, cell_text
from wordheft.files.content import Row, SheetSource, Table
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.tables.rows import table_from_rows
from wordheft.files.tables.sheets import check_density, without_gaps
from wordheft.files.tables.workbook_parts import (
    column_letters,
    column_number,
    is_plain_xlsx,
    parsed,
    sheet_parts,
)

_ZIP = b"PK"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # an XLS, or any workbook with a password
_STYLES = "xl/styles.xml"
_BUILT_IN = {"9": "0%", "10": "0.00%"}
_TELLING = re.compile(r"00+|0(?:\.0+)?\\? ?%")
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml", re.I)
# Beyond column AZ or row 99,999, a sheet is worth a closer look.
_FAR_CELL = re.compile(rb' r="(?:[B-Z][A-Z]\d|[A-Z]{3}\d|[A-Z]+\d{6})')
_CELL_PLACE = re.compile(rb'(<(?:\w+:)?c\b[^<>]*? r=")([A-Z]+)(\d+)("[^<>]*(?<!/)>)(?!</)')
Formats = dict[tuple[int, int], str]  # by row and column, from 0


def parse(data: bytes, budget: Budget) -> list[Table]:
    # The content decides, since an XLSX is often named .xls and the other way round.
    if not data.startswith(_ZIP):
        return _tables(data, budget, lambda _: {})
    check_office_file(data, budget)
    compact, places_before = _without_far_cells(data)
    archive = zipfile.ZipFile(io.BytesIO(compact))
    tables = _tables(compact, budget, partial(_number_formats, archive, _telling_styles(archive)))
    if not is_plain_xlsx(archive):
        return tables
    parts, present = sheet_parts(archive), set(archive.namelist())
    return [
        _with_source(table, data, places_before.get(part))
        if (part := parts.get(table.sheet, "")) in present
        else table
        for table in tables
    ]


def _with_source(table: Table, workbook: bytes, places_before: dict[int, int] | None) -> Table:
    if not (layout := table.layout):
        return table
    steps = np.ones(len(layout.header) + len(table.cells), np.int32)
    for passed_over in (layout.empty_rows, layout.repeated_headers):
        for place, number in passed_over.items():
            steps[len(layout.header) + place :][:1] += number
    rows = layout.above - 1 + np.cumsum(steps)
    if places_before:
        rows = np.array([places_before[row] for row in rows.tolist()])
    return replace(table, source=SheetSource(workbook, rows))


def _tables(data: bytes, budget: Budget, formats_of: Callable[[str], Formats]) -> list[Table]:
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            return [
                _table(
                    workbook.get_sheet_by_name(about.name, load_merged_cells=False),
                    formats_of(about.name),
                    budget,
                )
                for about in workbook.sheets_metadata
                if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
            ]
    except CalamineError:
        if data.startswith(_COMPOUND_FILE):
            raise UnreadableError("it has a password or is damaged; save a plain copy") from None
        raise
    except BaseException as error:
        # A panic in Rust arrives as a BaseException, of a class that cannot be imported.
        if isinstance(error, OverflowError) or type(error).__name__ == "PanicException":
            reason = "one of its cells cannot be read, such as a date far out of range; save it as CSV"
            raise UnreadableError(reason) from None
        raise


def _table(sheet: CalamineSheet, formats: Formats, budget: Budget) -> Table:
    decimals: set[int] = set()
    table = table_from_rows(_rows(sheet, formats, decimals), budget)
    return replace(table, sheet=sheet.name).with_decimals_at(decimals)


def _rows(sheet: CalamineSheet, formats: Formats, decimals: set[int]) -> Iterator[Row]:
    """Adds to `decimals` each column that holds a fraction."""
    if sheet.start is None:
        return
    # The rows start at the top of the sheet, but the columns at the first one in use.
    for row, values in enumerate(sheet.iter_rows()):
        if values.count("") == len(values):
            yield []
            continue
        decimals.update(place for place, value in enumerate(values) if type(value) is float and value % 1)
        yield [
            _formatted(value, formats[row, column])
            if isinstance(value, int | float) and (row, column) in formats
            else cell_text(value)
            for column, value in enumerate(values, sheet.start[1])
        ]


def _telling_styles(archive: zipfile.ZipFile) -> dict[bytes, str]:
    """The number formats that add zeros or a percent sign, by the number of their style."""
    if _STYLES not in archive.namelist():
        return {}
    styles = parsed(archive.read(_STYLES))
    codes = _BUILT_IN | {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iterfind(".//{*}numFmt")}
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % number: code for number, code in enumerate(used) if _TELLING.fullmatch(code)}


def _number_formats(archive: zipfile.ZipFile, telling: dict[bytes, str], sheet: str) -> Formats:
    if not telling:
        return {}
    xml = archive.read(sheet_parts(archive)[sheet])
    cells = re.finditer(rb'<c r="([A-Z]+)(\d+)" s="(%s)"[^>/]*>' % b"|".join(telling), xml)
    return {(int(cell[2]) - 1, column_number(cell[1])): telling[cell[3]] for cell in cells}


def _formatted(number: float, code: str) -> str:
    """A format may add zeros and a percent sign, but it rounds nothing."""
    if code.endswith("%"):
        return as_percentage(number, code.count("0") - 1)
    return f"{number:0{len(code)}.0f}" if number % 1 == 0 else cell_text(number)


def _without_far_cells(data: bytes) -> tuple[bytes, dict[str, dict[int, int]]]:
    """The XLSX with its wide gaps closed and, where rows were moved, the place that each had.

    Calamine spells out every empty cell: 2.6 GB for a stray one at XFD2 beside 5,000 rows.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        changed, places_before = {}, {}
        for name in filter(_SHEET.fullmatch, archive.namelist()):
            if compact := _compact(name, archive.read(name)):
                changed[name], moved = compact
                places_before[name] = {new: old for old, new in moved.items()}
        if not changed:
            return data, {}
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as written:
            for name in dict.fromkeys(archive.namelist()):
                written.writestr(name, changed.get(name) or archive.read(name))
    return copy.getvalue(), places_before


def _compact(name: str, sheet: bytes) -> tuple[bytes, dict[int, int]] | None:
    if not _FAR_CELL.search(sheet):
        return None
    letters, numbers, filled = set(), set(), 0
    for cell in _CELL_PLACE.finditer(sheet):
        letters.add(cell[2])
        numbers.add(int(cell[3]) - 1)
        filled += 1
    columns, rows = without_gaps(map(column_number, letters)), without_gaps(numbers)
    check_density(name.rpartition("/")[2].removesuffix(".xml"), len(rows), len(columns), filled)
    if all(old == new for places in (columns, rows) for old, new in places.items()):
        return None
    new_letters = {old: column_letters(columns[column_number(old)]) for old in letters}
    compact = _CELL_PLACE.sub(
        lambda cell: b"%s%s%d%s" % (cell[1], new_letters[cell[2]], rows[int(cell[3]) - 1] + 1, cell[4]), sheet
    )
    return compact, rows
