"""The way around an XLSX, which is a zip of XML parts that name each other."""

import posixpath
import zipfile
from collections.abc import Iterator, Sequence

from lxml import etree

WORKBOOK, _TYPES = "xl/workbook.xml", "[Content_Types].xml"
_PARSER = etree.XMLParser(resolve_entities=False)


def parsed(xml: bytes) -> etree._Element:
    return etree.fromstring(xml, _PARSER.copy())


def is_plain_xlsx(archive: zipfile.ZipFile) -> bool:
    """A workbook with macros is none, and would not open under that ending."""
    has_parts = {_TYPES, WORKBOOK} <= set(archive.namelist())
    return has_parts and b"spreadsheetml.sheet.main" in archive.read(_TYPES)


def sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The part of each sheet, by the sheet's name and in the workbook's order."""
    sheets = parsed(archive.read(WORKBOOK)).iterfind("{*}sheets/{*}sheet")
    return {sheet.get("name"): part for sheet, part in related_parts(archive, WORKBOOK, list(sheets))}


def related_parts(
    archive: zipfile.ZipFile, part: str, elements: Sequence[etree._Element]
) -> Iterator[tuple[etree._Element, str]]:
    """Each of these elements of `part`, with the part that it points to."""
    if not elements:
        return
    folder, name = posixpath.split(part)
    relations = parsed(archive.read(f"{folder}/_rels/{name}.rels"))
    targets = {each.get("Id"): each.get("Target") for each in relations}
    for element in elements:
        wanted = next((value for key, value in element.items() if key.endswith("}id")), "")
        yield element, posixpath.normpath(posixpath.join(folder, targets.get(wanted, ""))).lstrip("/")


def column_number(letters: bytes) -> int:
    """From 0."""
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def column_letters(column: int) -> bytes:
    return (column_letters(column // 26 - 1) if column >= 26 else b"") + bytes([65 + column % 26])
