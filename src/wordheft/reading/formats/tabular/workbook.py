"""Excel workbooks, new and old: a table for each visible sheet."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from wordheft.reading.cells import as_text
from wordheft.reading.content import Row, SheetSource, Table
from wordheft.reading.files.archives import check_office_file
from wordheft.reading.formats.tabular.number_styles import formatted, telling_formats
from wordheft.reading.formats.tabular.sheets import too_scattered
from wordheft.reading.formats.tabular.workbook_parts import is_plain_xlsx, sheet_parts
from wordheft.reading.formats.tabular.workbook_repairs import repaired
from wordheft.reading.limits import Budget, UnreadableError
from wordheft.reading.tabular.rows import table_from_rows

_ZIP = b"PK"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # an XLS, or any workbook with a password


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
    formats = telling_formats(zipfile.ZipFile(io.BytesIO(data)), name) if data.startswith(_ZIP) else {}
    # The rows start at the top of the sheet, but the columns at the first one in use.
    for row, values in enumerate(sheet.iter_rows()):
        if values.count("") == len(values):
            yield []
            continue
        decimals.update(place for place, value in enumerate(values) if type(value) is float and value % 1)
        yield [
            formatted(value, formats[row, column])
            if isinstance(value, int | float) and (row, column) in formats
            else as_text(value)
            for column, value in enumerate(values, sheet.start[1])
        ]
