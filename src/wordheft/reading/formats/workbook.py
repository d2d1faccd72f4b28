"""Excel workbooks: a table for each visible sheet."""

import io
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from wordheft.reading.archives import check_office_file
from wordheft.reading.cells import as_text
from wordheft.reading.content import Table
from wordheft.reading.limits import Budget, UnreadableError
from wordheft.reading.tables import Row, table_from_rows


def parse(data: bytes, budget: Budget) -> list[Table]:
    check_office_file(data, budget)
    tables = {}
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                tables[about.name] = table_from_rows(_rows(workbook, about.name), budget)
    used = {name: table for name, table in tables.items() if len(table.cells)}
    return [Table(table.cells, name * (len(used) > 1), notes=table.notes) for name, table in used.items()]


def _rows(workbook: CalamineWorkbook, name: str) -> Iterator[Row]:
    try:
        sheet = workbook.get_sheet_by_name(name)
    except CalamineError as error:
        if "limit" in str(error):
            raise UnreadableError(
                f"its sheet “{name}” spans too many cells; delete any far from the table"
            ) from None
        raise
    return (list(map(as_text, row)) for row in (sheet.iter_rows() if sheet.height else ()))
