"""Excel workbooks: a table for each visible sheet."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from wordheft.reading.archives import check_office_file
from wordheft.reading.cells import as_text
from wordheft.reading.content import Table
from wordheft.reading.formats.number_styles import formatted, telling_formats
from wordheft.reading.limits import Budget, UnreadableError
from wordheft.reading.tables import Row, table_from_rows


def parse(data: bytes, budget: Budget) -> list[Table]:
    check_office_file(data, budget)
    with (
        CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook,
        zipfile.ZipFile(io.BytesIO(data)) as archive,
    ):
        tables = {
            about.name: table_from_rows(_rows(workbook, archive, about.name), budget)
            for about in workbook.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
        }
    return [replace(table, sheet=name) for name, table in tables.items()]


def _rows(workbook: CalamineWorkbook, archive: zipfile.ZipFile, name: str) -> Iterator[Row]:
    try:
        sheet = workbook.get_sheet_by_name(name)
    except CalamineError as error:
        if "limit" in str(error):
            reason = f"its sheet “{name}” spans too many cells; delete any that lie far from the table"
            raise UnreadableError(reason) from None
        raise
    if sheet.start is None:
        return
    formats = telling_formats(archive, name)
    # The rows start at the top of the sheet, but the columns at the first one in use.
    for row, values in enumerate(sheet.iter_rows()):
        yield [
            formatted(value, formats[row, column])
            if isinstance(value, int | float) and (row, column) in formats
            else as_text(value)
            for column, value in enumerate(values, sheet.start[1])
        ]
