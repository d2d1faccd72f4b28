"""Rows become judgements: BEIR's three columns, TREC's four, or any table of query, document and grade."""

from __future__ import annotations

import json
import math
import re
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import mean

from wordheft.reading.query_sets.sheets import Row, Sheet, place_of

QUERY_ID = r"(q|query|topic|question|claim)(id|no|nr|num|number)"
QUERY_TEXT = r"(search)?(query|question|claim)(text|string)?|search(term|terms|phrase)"
_DOCUMENT = r"(d|doc|document|corpus|passage|p|product|item|article|file|result)(id|no|nr|number|name)"
_GRADE = r"(relevance|relevant|rel|grade|judge?ment|rating)(score|grade|label|level)?"
_GRADE_WORDS = {
    **dict.fromkeys(("yes", "y", "true", "good", "relevant", "x"), 1.0),
    **dict.fromkeys(("no", "n", "false", "bad", "irrelevant", "not relevant", "non-relevant"), 0.0),
}
# {"query": {"document": 1}}, as pytrec_eval takes them.
_NESTED = re.compile(r'(\s*\{\s*"[^"]+"\s*:){2}\s*-?\d')
_HEAD_ROWS = 40
# A cell longer than this is a document's text, not its id.
_LONGEST_ID = 120


@dataclass(frozen=True)
class Layout:
    """Which column holds what. `is_evident` says that the rows can hardly be anything but judgements."""

    query: int
    document: int
    grade: int | None
    first_row: int
    is_evident: bool
    query_text: int | None = None


@dataclass
class Judgements:
    grades: dict[str, dict[str, float]] = field(default_factory=dict)
    # Where the table spells its queries out beside their ids.
    texts: dict[str, str] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)
    regraded: int = 0


def grade_of(cell: str) -> float | None:
    try:
        grade = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return _GRADE_WORDS.get(cell.casefold())
    return grade if math.isfinite(grade) else None


def layout_of(sheet: Sheet) -> Layout | None:
    head = _rows(sheet, _HEAD_ROWS)
    layout = _by_header(head) or _by_position(head)
    if layout and (body := [row for row in head[layout.first_row :] if len(row) > layout.document]):
        return layout if mean(len(row[layout.document]) for row in body) <= _LONGEST_ID else None
    return None


def _rows(sheet: Sheet, most: int | None = None) -> list[Row]:
    if sheet.file.format == "JSON" and _NESTED.match(sheet.text(is_head=True)):
        with suppress(ValueError, AttributeError, TypeError):
            nested = json.loads(sheet.text()).items()
            rows = [
                [query, id, str(float(grade))] for query, grades in nested for id, grade in grades.items()
            ]
            return [["query id", "document id", "grade"], *rows][:most]
    return [_cut_line(row[0]) if len(row) == 1 else row for row in sheet.rows(most)]


def _cut_line(line: str) -> Row:
    """TREC parts its columns by any white space, so a table reader sees only one."""
    return max(line.split(), [cell.strip() for cell in re.split("[,;]", line)], key=len)


def _by_header(head: list[Row]) -> Layout | None:
    for at, header in enumerate(head[:5]):
        query = place_of(header, QUERY_ID, QUERY_TEXT, "topic|q")
        document = place_of(header, _DOCUMENT, "doc|document|file|passage|url|d")
        if query is not None and document is not None:
            grade = place_of(header, _GRADE, "score|label|gain")
            text = place_of(header, QUERY_TEXT)
            # An engine's own results have the same columns, and a rank.
            is_run = place_of(header, "rank|position") is not None and place_of(header, _GRADE) is None
            is_evident = not is_run and (grade is not None or len(header) == 2)
            return Layout(query, document, grade, at + 1, is_evident, None if text == query else text)
    return None


def _by_position(head: list[Row]) -> Layout | None:
    graded = [at for at, row in enumerate(head) if len(row) in (3, 4) and grade_of(row[-1]) is not None]
    if not graded or len(graded) < 0.8 * (len(head) - graded[0]) or graded[0] > 4:
        return None
    width = len(head[graded[-1]])
    is_trec = width == 4 and all(head[at][1].upper() in ("0", "Q0") for at in graded)
    return Layout(0, width - 2, width - 1, graded[0], is_trec)


def read_judgements(sheet: Sheet, layout: Layout) -> Judgements:
    """A row without a grade is no judgement. Of two for the same pair, the later one holds."""
    read = Judgements()
    for row in _rows(sheet)[layout.first_row :]:
        cells = dict(enumerate(row))
        query, document = cells.get(layout.query), cells.get(layout.document)
        cell = "1" if layout.grade is None else cells.get(layout.grade, "")
        if not (query and document):
            continue
        grade = grade_of(cell)
        if grade is None:
            read.unreadable.append(cell)
            continue
        of_query = read.grades.setdefault(query, {})
        read.regraded += of_query.get(document, grade) != grade
        of_query[document] = grade
        if layout.query_text is not None and cells.get(layout.query_text):
            read.texts[query] = row[layout.query_text]
    return read
