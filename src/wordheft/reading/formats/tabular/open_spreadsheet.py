"""OpenDocument spreadsheets.

Calamine would spell out every empty cell that the format only counts: 3 GB for a stray one by 3,000 rows.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from wordheft.reading.archives import check_office_file
from wordheft.reading.cells import as_text
from wordheft.reading.content import Table
from wordheft.reading.formats.tabular.sheets import Cells, table_from_sheet
from wordheft.reading.limits import Budget, UnreadableError

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text", "style")
)
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_MOST_SPACES = 1000


def parse(data: bytes, budget: Budget) -> list[Table]:
    check_office_file(data, budget)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "META-INF/manifest.xml" in archive.namelist() and b"encryption-data" in archive.read(
            "META-INF/manifest.xml"
        ):
            raise UnreadableError("it has a password; save a copy without one")
        with archive.open("content.xml") as content:
            return [
                replace(table_from_sheet(name, rows, budget), sheet=name)
                for name, rows in _sheets(content, replace(budget))
            ]


def _sheets(content: object, budget: Budget) -> Iterator[tuple[str, list[tuple[int, Cells]]]]:
    hidden_styles, number = set(), 0
    rows: list[tuple[int, Cells]] = []
    tags = (f"{_STYLE}table-properties", f"{_TABLE}table-row", f"{_TABLE}table")
    for _, element in etree.iterparse(content, tag=tags, resolve_entities=False):
        if element.tag == tags[0]:
            if element.get(f"{_TABLE}display") == "false":
                hidden_styles.add(element.getparent().get(f"{_STYLE}name"))
        elif element.tag == tags[1]:
            times = max(int(element.get(f"{_TABLE}number-rows-repeated", 1)), 1)
            if cells := _cells(element, budget):
                budget.spend(times * sum(len(cell) + 8 for cell in cells.values()), times)
                rows += ((number + time, cells) for time in range(times))
            number += times
            element.clear()
        else:
            if element.get(f"{_TABLE}style-name") not in hidden_styles:
                yield element.get(f"{_TABLE}name", ""), rows
            rows, number = [], 0
            element.clear()


def _cells(row: etree._Element, budget: Budget) -> Cells:
    cells: Cells = {}
    column = 0
    for cell in row.iterchildren(*_CELLS):
        times = max(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), 1)
        if text := _value(cell):
            # A cell in a Python dict weighs more than its text.
            budget.check((len(cells) + times) * 100)
            cells.update(dict.fromkeys(range(column, column + times), text))
        column += times
    return cells


def _value(cell: etree._Element) -> str:
    shown = "\n".join(map(_paragraph, cell.iterchildren(f"{_TEXT}p", f"{_TEXT}h")))
    kind = cell.get(f"{_OFFICE}value-type")
    if kind == "date":
        return cell.get(f"{_OFFICE}date-value", shown)[:19].replace("T", " ").removesuffix(" 00:00:00")
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", shown)
    if kind in ("float", "currency") and not re.fullmatch(r"0\d+", shown):
        return as_text(float(cell.get(f"{_OFFICE}value", "nan")))
    return shown or cell.get(f"{_OFFICE}string-value") or cell.get(f"{_OFFICE}value", "")


def _paragraph(element: etree._Element) -> str:
    parts = [element.text or ""]
    for child in element:
        if child.tag == f"{_TEXT}s":
            parts.append(" " * min(int(child.get(f"{_TEXT}c", 1)), _MOST_SPACES))
        elif child.tag in (f"{_TEXT}tab", f"{_TEXT}line-break"):
            parts.append("\t" if child.tag == f"{_TEXT}tab" else "\n")
        elif isinstance(child.tag, str):
            parts.append(_paragraph(child))
        parts.append(child.tail or "")
    return "".join(parts)
