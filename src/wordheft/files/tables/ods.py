"""OpenDocument spreadsheets.

Calamine would spell out every empty cell that the format only counts: 3 GB for a stray one by 3,000 rows.
"""

import re
from dataclasses import replace
from datetime import timedelta

from wordheft.files.cell_text import as_percentage, cell_text
from wordheft.files.content import Table
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.tables.sheets import Cells, table_from_sheet
from wordheft.files.xml_package import Package
from wordheft.files.xml_stream import Attributes, XmlReader

_CELLS = ("table:table-cell", "table:covered-table-cell")
_PARAGRAPHS = ("text:p", "text:h")
_WHITE_SPACE = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_MOST_SPACES = 1000
_BYTES_A_CELL = 100  # in a Python dict, besides its text


def parse(data: bytes, budget: Budget) -> list[Table]:
    package = Package(data, budget)
    if any(name.endswith("encryption-data") for name, _ in package.elements("META-INF/manifest.xml")):
        raise UnreadableError("it has a password; save a copy without one")
    reader = _SheetReader(budget)
    reader.read(package.blocks("content.xml"))
    return reader.tables


class _SheetReader(XmlReader):
    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self.tables: list[Table] = []
        self._budget, self._held = budget, replace(budget)
        self._hidden_styles: set[str | None] = set()
        self._open: dict[str, Attributes] = {}  # the latest element of each kind that matters
        self._rows: list[tuple[int, Cells]] = []
        self._cells: Cells = {}
        self._decimals: set[int] = set()
        self._paragraphs: list[list[str]] = []
        self._row = self._column = 0

    def start(self, name: str, attributes: Attributes) -> None:
        if name in ("style:style", "table:table", "table:table-row", *_CELLS):
            self._open[name] = attributes
        if name == "style:table-properties" and attributes.get("table:display") == "false":
            self._hidden_styles.add(self._open["style:style"].get("style:name"))
        elif self._is_left_out(name, attributes):
            self.skip()
        elif name in _PARAGRAPHS:
            self._paragraphs.append([])
        elif name in _WHITE_SPACE:
            self.text(_WHITE_SPACE[name] * min(int(attributes.get("text:c", 1)), _MOST_SPACES))
        elif name in _CELLS:
            self._paragraphs = []

    def _is_left_out(self, name: str, attributes: Attributes) -> bool:
        if name == "table:table":
            return attributes.get("table:style-name", "") in self._hidden_styles
        return name in ("office:annotation", "table:shapes") or name.startswith("drawing:")

    def text(self, text: str) -> None:
        if self._paragraphs and self.path[-1].startswith("text:"):
            self._held.spend(len(text))
            self._paragraphs[-1].append(text)

    def end(self, name: str) -> None:
        if name in _CELLS:
            self._end_cell(self._open[name])
        elif name == "table:table-row":
            self._end_row(max(int(self._open[name].get("table:number-rows-repeated", 1)), 1))
        elif name == "table:table":
            sheet = self._open[name].get("table:name", "")
            self.tables.append(table_from_sheet(sheet, self._rows, self._decimals, self._budget))
            self._rows, self._decimals, self._row, self._held = [], set(), 0, replace(self._budget)

    def _end_cell(self, attributes: Attributes) -> None:
        times = max(int(attributes.get("table:number-columns-repeated", 1)), 1)
        if text := _value(attributes, "\n".join(map("".join, self._paragraphs))):
            self._held.spend(times * _BYTES_A_CELL)
            columns = range(self._column, self._column + times)
            self._cells.update(dict.fromkeys(columns, text))
            self._decimals.update(columns if "." in attributes.get("office:value", "") else ())
        self._column += times

    def _end_row(self, times: int) -> None:
        if self._cells:
            self._held.spend((times - 1) * sum(len(cell) + 8 for cell in self._cells.values()), times)
            self._rows += ((self._row + time, self._cells) for time in range(times))
        self._cells, self._column, self._row = {}, 0, self._row + times


def _value(attributes: Attributes, shown: str) -> str:
    kind = attributes.get("office:value-type")
    if kind == "date":
        return attributes.get("office:date-value", shown)[:19].replace("T", " ").removesuffix(" 00:00:00")
    if kind == "boolean":
        return attributes.get("office:boolean-value", shown)
    if kind == "time" and (parts := _DURATION.fullmatch(attributes.get("office:time-value", ""))):
        days, hours, minutes, seconds = (float(f"{parts[1]}{part}") for part in parts.groups("0")[1:])
        return cell_text(timedelta(days, seconds, minutes=minutes, hours=hours))
    if kind in ("float", "currency", "percentage"):
        number = float(attributes.get("office:value", "nan"))
        if kind == "percentage":
            return as_percentage(number, len("".join(re.findall(r"[.,](\d+)\s*%", shown))))
        return shown if re.fullmatch(r"0\d+", shown) and number == float(shown) else cell_text(number)
    return shown or attributes.get("office:string-value") or attributes.get("office:value", "")
