"""The Excel number formats that change what a cell says: 007 for 7, and 15% for 0.15.

Calamine gives values only, so these are looked up in the workbook's XML.
"""

import re
import zipfile

from wordheft.reading.cells import as_percentage, as_text
from wordheft.reading.formats.tabular.workbook_parts import column_number, parsed, sheet_parts

_STYLES = "xl/styles.xml"
_BUILT_IN = {"9": "0%", "10": "0.00%"}
_TELLING = re.compile(r"00+|0(?:\.0+)?\\? ?%")


def telling_formats(archive: zipfile.ZipFile, sheet: str) -> dict[tuple[int, int], str]:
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


def formatted(number: float, code: str) -> str:
    """A format may add zeros and a percent sign, but it rounds nothing."""
    if code.endswith("%"):
        return as_percentage(number, code.count("0") - 1)
    return f"{number:0{len(code)}.0f}" if number % 1 == 0 else as_text(number)
