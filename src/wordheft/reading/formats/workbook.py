"""Excel workbooks: a table for each visible sheet."""

import io

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from wordheft.reading.archives import check_office_file
from wordheft.reading.cells import as_text
from wordheft.reading.content import Table
from wordheft.reading.limits import Budget
from wordheft.reading.tables import table_from_rows


def parse(data: bytes, budget: Budget) -> list[Table]:
    check_office_file(data, budget)
    tables = {}
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name)
                rows = (list(map(as_text, row)) for row in (sheet.iter_rows() if sheet.height else ()))
                tables[about.name] = table_from_rows(rows, budget)
    used = {name: table for name, table in tables.items() if len(table.cells)}
    return [Table(table.cells, name * (len(used) > 1), notes=table.notes) for name, table in used.items()]
