"""What calamine cannot bear is taken out of an XLSX before it reads it.

It holds every cell between the first and the last, and it panics on a date or duration that is out of range.
"""

import io
import re
import zipfile

from wordheft.files.tables.sheets import check_density, closer
from wordheft.files.tables.workbook_parts import column_letters, column_number

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml", re.I)
# Beyond column AZ or row 99,999, a sheet is worth a closer look.
_FAR_CELL = re.compile(rb' r="(?:[B-Z][A-Z]\d|[A-Z]{3}\d|[A-Z]+\d{6})')
_CELL_PLACE = re.compile(rb'(<(?:\w+:)?c\b[^<>]*? r=")([A-Z]+)(\d+)("[^<>]*(?<!/)>)(?!</)')
_HUGE = rb"v>(?=-?(?:\d{9}|[\d.]+[eE]\+?\d))"
_STYLE_OF_HUGE = re.compile(rb' s="\d+"(?=[^<>]*>(?:<(?:\w+:)?f\b[^<]*(?:</[\w:]+>)?)?<(?:\w+:)?%s)' % _HUGE)


def repaired(data: bytes) -> tuple[bytes, dict[str, dict[int, int]]]:
    """Also, for each part whose rows were moved, the place that each row had before."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        changed, places_before = {}, {}
        for name in filter(_SHEET.fullmatch, archive.namelist()):
            sheet = archive.read(name)
            better, moved = _compact(name, _without_huge_dates(sheet))
            if better != sheet:
                changed[name] = better
            if moved:
                places_before[name] = {new: old for old, new in moved.items()}
        if not changed:
            return data, {}
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as written:
            for name in dict.fromkeys(archive.namelist()):
                written.writestr(name, changed.get(name) or archive.read(name))
    return copy.getvalue(), places_before


def _without_huge_dates(sheet: bytes) -> bytes:
    """A number of nine digits is no date, and without its style it is read as the number."""
    return _STYLE_OF_HUGE.sub(b"", sheet) if re.search(_HUGE, sheet) else sheet


def _compact(name: str, sheet: bytes) -> tuple[bytes, dict[int, int]]:
    if not _FAR_CELL.search(sheet):
        return sheet, {}
    letters, numbers, filled = set(), set(), 0
    for cell in _CELL_PLACE.finditer(sheet):
        letters.add(cell[2])
        numbers.add(int(cell[3]) - 1)
        filled += 1
    columns, rows = closer(map(column_number, letters)), closer(numbers)
    check_density(name.rpartition("/")[2].removesuffix(".xml"), len(rows), len(columns), filled)
    if all(old == new for places in (columns, rows) for old, new in places.items()):
        return sheet, {}
    new_letters = {old: column_letters(columns[column_number(old)]) for old in letters}
    compact = _CELL_PLACE.sub(
        lambda cell: b"%s%s%d%s" % (cell[1], new_letters[cell[2]], rows[int(cell[3]) - 1] + 1, cell[4]), sheet
    )
    return compact, rows
