"""Excel workbooks, new and old: a table for each visible sheet, with 007 and 15% as the cells show them."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from wordheft.files.archives import check_office_file
from wordheft.files.cell_text import as_percentage, cell_text
from wordheft.files.content import Row, SheetSource, Table
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.tables.rows import table_from_rows
from wordheft.files.tables.sheets import check_density, too_scattered, without_gaps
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
_HUGE = rb"v>(?=-?(?:\d{9}|[\d.]+[eE]\+?\d))"
_STYLE_OF_HUGE = re.compile(rb' s="\d+"(?=[^<>]*>(?:<(?:\w+:)?f\b[^<]*(?:</[\w:]+>)?)?<(?:\w+:)?%s)' % _HUGE)


def parse(data: bytes, budget: Budget) -> list[Table]:
    # The content decides, since an XLSX is often named .xls and the other way round.
    if not data.startswith(_ZIP):
        return _tables(data, budget)
    check_office_file(data, budget)
    readable, places_before = repaired(data)
    tables, archive = _tables(readable, budget), zipfile.ZipFile(io.BytesIO(data))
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


def _tables(data: bytes, budget: Budget) -> list[Table]:
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            return [
                _table(workbook, data, about.name, budget)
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


def _table(workbook: CalamineWorkbook, data: bytes, name: str, budget: Budget) -> Table:
    decimals: set[int] = set()
    table = table_from_rows(_rows(workbook, data, name, decimals), budget)
    return replace(table, sheet=name).with_decimals_at(decimals)


def _rows(workbook: CalamineWorkbook, data: bytes, name: str, decimals: set[int]) -> Iterator[Row]:
    """Adds to `decimals` each column that holds a fraction."""
    try:
        sheet = workbook.get_sheet_by_name(name)
    except CalamineError as error:
        if "limit" in str(error):
            raise too_scattered(name) from None
        raise
    if sheet.start is None:
        return
    formats = _number_formats(zipfile.ZipFile(io.BytesIO(data)), name) if data.startswith(_ZIP) else {}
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


def _number_formats(archive: zipfile.ZipFile, sheet: str) -> dict[tuple[int, int], str]:
    """The format of each cell that has such a one, by row and column from 0."""
    if _STYLES not in archive.namelist():
        return {}
    styles = parsed(archive.read(_STYLES))
    codes = _BUILT_IN | {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iterfind(".//{*}numFmt")}
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    telling = {b"%d" % number: code for number, code in enumerate(used) if _TELLING.fullmatch(code)}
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


def repaired(data: bytes) -> tuple[bytes, dict[str, dict[int, int]]]:
    """An XLSX without what calamine cannot bear and, where rows were moved, the place that each had."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        changed, places_before = {}, {}
        for name in filter(_SHEET.fullmatch, archive.namelist()):
            sheet = archive.read(name)
            better, moved = _compact(name, _without_huge_dates(sheet))
            if better != sheet:
                changed[name] = better
            if moved:
                places_before[name] = {new: old for old, new in moved.items()}
        if not changed:
            return data, {}
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as written:
            for name in dict.fromkeys(archive.namelist()):
                written.writestr(name, changed.get(name) or archive.read(name))
    return copy.getvalue(), places_before


def _without_huge_dates(sheet: bytes) -> bytes:
    """A number of nine digits is no date, and without its style it is read as the number."""
    return _STYLE_OF_HUGE.sub(b"", sheet) if re.search(_HUGE, sheet) else sheet


def _compact(name: str, sheet: bytes) -> tuple[bytes, dict[int, int]]:
    if not _FAR_CELL.search(sheet):
        return sheet, {}
    letters, numbers, filled = set(), set(), 0
    for cell in _CELL_PLACE.finditer(sheet):
        letters.add(cell[2])
        numbers.add(int(cell[3]) - 1)
        filled += 1
    columns, rows = without_gaps(map(column_number, letters)), without_gaps(numbers)
    check_density(name.rpartition("/")[2].removesuffix(".xml"), len(rows), len(columns), filled)
    if all(old == new for places in (columns, rows) for old, new in places.items()):
        return sheet, {}
    new_letters = {old: column_letters(columns[column_number(old)]) for old in letters}
    compact = _CELL_PLACE.sub(
        lambda cell: b"%s%s%d%s" % (cell[1], new_letters[cell[2]], rows[int(cell[3]) - 1] + 1, cell[4]), sheet
    )
    return compact, rows
