"""Queries from a table, from lines of text, or from the topics of TREC and its like."""

from __future__ import annotations

import html
import re

from wordheft.corpus.search_files.plain_rows import ID, QUERY_ID, QUERY_TEXT, Sheet, place_of, rows_of
from wordheft.files.content import Row

_ID_AND_TEXT = re.compile(rf"({ID.pattern}?)(?:[.:)]?\s+|[,;]\s*(?!\d{{3}}))(\S.*)")
_HEADER_LINE = re.compile(rf"(?:{QUERY_ID}|query[-_ ]id|id)\W+(?:{QUERY_TEXT}|text)", re.I)
# The older topics never close their tags, so no XML parser reads them.
_TOPIC_TAGS = ("top|topic", "query")
_ID_NAMES = "num|number|id|qid|identifier"
# The shortest form of the query comes first.
_TEXT_TAGS = ("query", r"(?:\w\w-)?title", "keywords|text|content", "question", "summary", "desc|description")
_FIELD_NAME = re.compile(r"^(?:number|topic|description):\s*", re.I)


def read_queries(sheet: Sheet) -> dict[str, str]:
    """Each query's text by its id. Queries that come without one are numbered from 1."""
    if sheet.table and sheet.file.format != "XML":
        return _from_rows(rows_of(sheet.table))
    if (topics := topics_in(sheet.text())) or sheet.file.format == "XML":
        return topics
    lines = sheet.lines()
    if any("\t" in line for line in lines):
        return _from_rows([[cell.strip() for cell in line.split("\t")] for line in lines])
    return _from_rows([[line] for line in lines if not _HEADER_LINE.fullmatch(line)])


def topics_in(markup: str) -> dict[str, str]:
    markup = re.sub(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[|\]\]>", "", markup, flags=re.S)
    for tag in _TOPIC_TAGS:
        _, *parts = re.split(rf"<(?:{tag})(\s[^<>]*|)>", markup, flags=re.I)
        topics = {}
        for number, (attributes, inside) in enumerate(zip(parts[::2], parts[1::2], strict=True), 1):
            attribute = re.search(rf"""\s(?:{_ID_NAMES})\s*=\s*["']?([^"'\s]+)""", attributes, re.I)
            id = attribute[1] if attribute else _field(inside, _ID_NAMES) or str(number)
            fields = (_field(inside, name) for name in _TEXT_TAGS)
            if text := next(filter(None, fields), _plain(inside.partition("<")[0])):
                topics[id] = text
        if topics:
            return topics
    return {}


def _field(topic: str, tag: str) -> str:
    """The text up to the closing tag or, without one, up to the next tag."""
    found = re.search(rf"<({tag})(?:\s[^<>]*)?>(?:(.*?)</\1>|([^<]*))", topic, re.I | re.S)
    return _FIELD_NAME.sub("", _plain(found[2] or found[3] or "")) if found else ""


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", markup)).split())


def _from_rows(rows: list[Row]) -> dict[str, str]:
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
