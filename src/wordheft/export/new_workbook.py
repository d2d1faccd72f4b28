"""Rows of text as a new XLSX, with numbers and dates as such where they look the same."""

from __future__ import annotations

import datetime
import io
import re
from collections.abc import Container, Iterable, Sequence
from functools import cache
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from wordheft.errors import WordheftError
from wordheft.export.tagged_workbook import MOST_COLUMNS
from wordheft.files.content import Row

_MOST_ROWS, _MOST_CHARACTERS = 1_048_576, 32_767  # Excel's
# Numbers that a spreadsheet shows just as they are typed. It keeps 15 digits.
_WHOLE, _DECIMAL = r"0|-?[1-9]\d*", r"-?(?:0|[1-9]\d*)\.\d*[1-9]"
_MOST_DIGITS, _LONGEST_VALUE = 15, 30
_CLOCK = r"\d\d:[0-5]\d:[0-5]\d"
# From this day on, spreadsheets agree with the calendar.
_FIRST_DAY = datetime.datetime(1900, 3, 1)


class NewSheet(NamedTuple):
    # What the user knows the table by, and the name that its sheet should have.
    label: str
    name: str
    rows: Iterable[Row]
    # The columns whose cells are written as numbers or dates, where they read as such.
    typed: Container[int]


def holds_numbers(cells: pa.ChunkedArray, has_decimals: bool) -> bool:
    pattern = rf"^(?:{_WHOLE}|{_DECIMAL if has_decimals else ''}|)$"
    is_short = pc.less_equal(pc.binary_length(cells), _MOST_DIGITS)
    return pc.all(pc.and_(is_short, pc.match_substring_regex(cells, pattern))).as_py()


def new_workbook(sheets: Sequence[NewSheet]) -> bytes:
    import xlsxwriter

    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        style = cache(lambda code: book.add_format({"num_format": code}))
        for sheet, name in zip(sheets, _sheet_names(sheets), strict=True):
            page = book.add_worksheet(name)
            page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
            for number, row in enumerate(sheet.rows):
                check_fit(sheet.label, number, row)
                for place, cell in enumerate(row):
                    if place in sheet.typed and (value := _value(cell)):
                        page.write(number, place, value[0], style(value[1]))
                    # XlsxWriter would take this for the XML of styled text, and not escape it.
                    elif cell.startswith("<r>") and cell.endswith("</r>"):
                        page.write_rich_string(number, place, cell[:1], cell[1:2], cell[2:], style("@"))
                    elif cell:
                        page.write_string(number, place, cell, style("@"))
    return packed.getvalue()


def _value(cell: str) -> tuple[object, str] | None:
    """What `as_text` wrote so, with the number format that shows it so."""
    if len(cell) > _LONGEST_VALUE or len(re.sub(r"\D", "", cell).lstrip("0")) > _MOST_DIGITS:
        return None
    if re.fullmatch(f"{_WHOLE}|{_DECIMAL}", cell, re.A):
        return float(cell), "General" if "." in cell else "0"
    if found := re.fullmatch(r"(-?\d+(\.\d+)?)%", cell, re.A):
        return float(f"{found[1]}e-2"), "0" + re.sub(r"\d", "0", found[2] or "") + "%"
    if re.fullmatch(rf"\d{{0,5}}{_CLOCK}", cell, re.A):
        hours, minutes, seconds = map(int, cell.split(":"))
        return (hours * 3600 + minutes * 60 + seconds) / 86_400, "hh:mm:ss" if hours < 24 else "[h]:mm:ss"
    if found := re.fullmatch(rf"\d{{4}}-\d\d-\d\d( {_CLOCK})?", cell, re.A):
        try:
            moment = datetime.datetime.fromisoformat(cell)
        except ValueError:
            return None
        return (moment, "yyyy-mm-dd" + " hh:mm:ss" * bool(found[1])) if moment >= _FIRST_DAY else None
    return (cell == "true", "General") if cell in ("true", "false") else None


def _sheet_names(sheets: Sequence[NewSheet]) -> list[str]:
    """Excel allows 31 characters, no apostrophe at either end, and not every sign. It ignores case."""
    names: list[str] = []
    for number, sheet in enumerate(sheets, 1):
        name = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", sheet.name).strip(" '")[:31].strip(" '")
        is_free = name and name.lower() not in map(str.lower, names)
        names.append(name if is_free else f"{name[:22]} ({number})")
    return names


def check_fit(label: str, number: int, row: Row) -> None:
    if number >= _MOST_ROWS or len(row) > MOST_COLUMNS:
        cause = "more rows or columns"
    elif max(map(len, row), default=0) > _MOST_CHARACTERS:
        cause = f"a longer cell in row {number + 1:,}"
    else:
        return
    raise WordheftError(f"{label} has {cause} than an XLSX file can hold; choose CSV, which cuts nothing.")
