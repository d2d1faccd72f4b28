"""A file becomes queries: a table of id and text, TREC's topics, or one query on each line."""

from __future__ import annotations

import re

from wordheft.reading.query_sets.judgements import QUERY_ID, QUERY_TEXT
from wordheft.reading.query_sets.sheets import Row, Sheet, place_of

# An id has a digit and no space: 7, q7, PLAIN-7.
ID = re.compile(r"(?=\S*\d)\S{1,64}")
_ID_AND_TEXT = re.compile(rf"({ID.pattern}?)[.:)]?\s+(\S.*)")
_TOPIC = re.compile(r"<num>\s*(?:number:)?\s*([^\s<]+).*?<title>\s*(?:topic:)?([^<]*)", re.I | re.S)


def read_queries(sheet: Sheet) -> dict[str, str]:
    """Each query's text by its id. Queries that come without one are numbered from 1."""
    if not sheet.table and (topics := _TOPIC.findall(sheet.text())):
        return {number: " ".join(title.split()) for number, title in topics}
    rows = sheet.rows()
    if not rows:
        return {}
    id_at = place_of(rows[0], QUERY_ID, "id|num|number|no|nr")
    text_at = place_of(rows[0], QUERY_TEXT, "text|queries", "title")
    if id_at is not None or text_at is not None:
        rows = rows[1:]
    if all(len(row) == 1 for row in rows):
        return _from_lines([row[0] for row in rows if row[0]]) if id_at is None else {}
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    if text_at is None:
        text_at = max(range(width), key=lambda at: (at != id_at, _wordiness([row[at] for row in rows])))
        if id_at is None and text_at:
            id_at, rows = 0, _without_unknown_header(rows)
    elif id_at is None and text_at and all(ID.fullmatch(row[0]) for row in rows):
        id_at = 0
    ids = (str(number) if id_at is None else row[id_at] for number, row in enumerate(rows, 1))
    return {id: row[text_at] for id, row in zip(ids, rows, strict=True) if id and row[text_at]}


def _wordiness(cells: list[str]) -> tuple[int, int]:
    return sum(len(cell.split()) for cell in cells if not ID.fullmatch(cell)), sum(map(len, cells))


def _without_unknown_header(rows: list[Row]) -> list[Row]:
    is_header = not ID.fullmatch(rows[0][0]) and all(ID.fullmatch(row[0]) for row in rows[1:])
    return rows[1:] if is_header and len(rows) > 1 else rows


def _from_lines(lines: list[str]) -> dict[str, str]:
    numbered = [(found[1], found[2]) for found in map(_ID_AND_TEXT.fullmatch, lines) if found]
    if len(numbered) == len(lines):
        return dict(numbered)
    return {str(number): line for number, line in enumerate(lines, 1)}
