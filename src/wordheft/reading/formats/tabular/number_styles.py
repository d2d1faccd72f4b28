"""The Excel number formats that change what a cell says: 007 for 7, and 15% for 0.15.

Calamine gives values only, so these are looked up in the workbook's XML.
"""

import posixpath
import re
import zipfile

from lxml import etree

_BUILT_IN = {"9": "0%", "10": "0.00%"}
_TELLING = re.compile(r"00+|0(?:\.0+)?\\? ?%")
_PARSER = etree.XMLParser(resolve_entities=False)


def telling_formats(archive: zipfile.ZipFile, sheet: str) -> dict[tuple[int, int], str]:
    """The format of each cell that has such a one, by row and column from 0."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = _part(archive, "styles.xml")
    codes = _BUILT_IN | {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iterfind(".//{*}numFmt")}
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    telling = {b"%d" % number: code for number, code in enumerate(used) if _TELLING.fullmatch(code)}
    if not telling:
        return {}
    cells = re.finditer(
        rb'<c r="([A-Z]+)(\d+)" s="(%s)"[^>/]*>' % b"|".join(telling), _sheet_xml(archive, sheet)
    )
    return {(int(cell[2]) - 1, column_number(cell[1])): telling[cell[3]] for cell in cells}


def formatted(number: float, code: str) -> str:
    if code.endswith("%"):
        return f"{number:.{code.count('0') - 1}%}"
    return f"{number:0{len(code)}.0f}"


def _sheet_xml(archive: zipfile.ZipFile, name: str) -> bytes:
    sheet = next(s for s in _part(archive, "workbook.xml").iterfind(".//{*}sheet") if s.get("name") == name)
    relation = next(value for key, value in sheet.items() if key.endswith("}id"))
    target = next(
        r.get("Target") for r in _part(archive, "_rels/workbook.xml.rels") if r.get("Id") == relation
    )
    return archive.read(posixpath.join("xl", target).lstrip("/"))


def _part(archive: zipfile.ZipFile, path: str) -> etree._Element:
    return etree.fromstring(archive.read(f"xl/{path}"), _PARSER.copy())


def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1
