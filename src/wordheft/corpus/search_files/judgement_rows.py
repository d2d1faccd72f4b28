"""Judgements in the layouts of BEIR, TREC or any table of query, document and grade."""

from __future__ import annotations

import csv
import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from wordheft.corpus.labels.scales import scale_point
from wordheft.corpus.query_set import plain_id
from wordheft.corpus.search_files.plain_rows import (
    ID,
    QUERY_ID,
    QUERY_TEXT,
    Sheet,
    place_of,
    places_named,
    rows_of,
)
from wordheft.files.content import Row
from wordheft.files.limits import Budget, UnreadableError, max_text_bytes
from wordheft.files.tables import delimited
from wordheft.wording import plural, quoted

TREC_LINE = r"\S+[ \t]+[Qq]?0[ \t]+\S+[ \t]+-?\d+"
_SEARCH_QUERY = r"q(uery)?(id|no|nr|num|number)|(search)?query(text|string)?|search(term|terms|phrase)"
_DOCUMENT = r"(d|doc|document|corpus|passage|p|product|item|article|file|result)(id|no|nr|number|name)"
_GRADE = r"(relevance|relevant|rel|grade|judge?ment|rating)(score|grade|label|level)?"
_JUDGE = r"(judge|assessor|rater|annotator|user|worker)(id|name)?"
_RANK = "rank|position"
_NO_GRADE = rf"{_RANK}|(id|no|nr|num|number|row|index|iter|iteration|q0|round|page)|(column|unnamed:)\d+|"
_GRADE_WORDS = {
    **dict.fromkeys(("yes", "y", "true", "good", "relevant", "x"), 1.0),
    **dict.fromkeys(("no", "n", "false", "bad", "irrelevant", "not relevant", "non-relevant"), 0.0),
}
# A column without a telling name holds years or counts, and not grades, if it goes higher.
_HIGHEST_GRADE = 10
# {"query": {"document": 1}}, as pytrec_eval takes them.
_NESTED = re.compile(r'(\s*\{\s*"[^"]+"\s*:){2}\s*-?\d')
_HEAD_ROWS = 40
# A cell longer than this is a document's text, not its id.
_LONGEST_ID = 120
# A name or a category has fewer words, and fewer bytes where words are not spaced.
_PROSE_WORDS, _PROSE_BYTES = 3, 30


@dataclass(frozen=True)
class JudgementColumns:
    """Which column holds what. `is_evident` says that the rows themselves show a search."""

    query: int
    document: int
    grades: list[int]
    first_row: int
    is_evident: bool
    query_text: int | None = None
    judge: int | None = None


@dataclass(eq=False)
class Judgements:
    grades: dict[str, dict[str, float]] = field(default_factory=dict)
    # Where the table spells its queries out beside their ids.
    texts: dict[str, str] = field(default_factory=dict)
    has_prose: bool = False
    notes: list[str] = field(default_factory=list)

    @cached_property
    def own_texts(self) -> dict[str, str]:
        """The queries of a table that spells them out."""
        if self.texts or all(ID.fullmatch(query) for query in self.grades):
            return self.texts
        return {query: query for query in self.grades}

    @cached_property
    def documents(self) -> set[str]:
        return {plain_id(document) for grades in self.grades.values() for document in grades}


def _grade_of(cell: str) -> float | None:
    try:
        grade = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return point.number if (point := scale_point(cell)) else _GRADE_WORDS.get(cell.casefold())
    return grade if math.isfinite(grade) else None


def layout_of(sheet: Sheet) -> JudgementColumns | None:
    head = _rows(sheet, _HEAD_ROWS)
    layout = _by_header(head) or _by_position(head)
    if layout and (body := [row for row in head[layout.first_row :] if len(row) > layout.document]):
        return layout if fmean(len(row[layout.document]) for row in body) <= _LONGEST_ID else None
    return None


def _rows(sheet: Sheet, most: int | None = None) -> list[Row]:
    if sheet.file.format == "JSON" and _NESTED.match(sheet.text(is_head=True)):
        with suppress(ValueError, AttributeError, TypeError):
            nested = json.loads(sheet.text()).items()
            rows = [
                [query, id, str(float(grade))] for query, grades in nested for id, grade in grades.items()
            ]
            return [["query id", "document id", "grade"], *rows][:most]
    rows = rows_of(sheet.table, most) if sheet.table else _rows_of_lines(sheet.lines(most))
    # TREC parts its columns by any white space, so a table reader sees only one.
    return [row[0].split() if len(row) == 1 else row for row in rows]


def _rows_of_lines(lines: list[str]) -> list[Row]:
    if lines and not re.fullmatch(TREC_LINE, lines[-1]):
        with suppress(UnreadableError, csv.Error):
            return rows_of(delimited.parse_text("\n".join(lines), Budget(max_text_bytes()))[0])
    return [[line] for line in lines]


def _by_header(head: list[Row]) -> JudgementColumns | None:
    for at, header in enumerate(head[:5]):
        query = place_of(header, QUERY_ID, QUERY_TEXT, "topic|q")
        document = place_of(header, _DOCUMENT, "doc|document|file|passage|url|d")
        if query is not None and document is not None:
            # An engine's own results have the same columns, and a rank.
            is_run = places_named(header, _RANK) and not places_named(header, _GRADE)
            text = place_of(header, QUERY_TEXT)
            return JudgementColumns(
                query,
                document,
                places_named(header, _GRADE, "score|label|gain"),
                at + 1,
                not is_run and place_of(header, _SEARCH_QUERY) is not None,
                None if text == query else text,
                place_of(header, _JUDGE),
            )
    return None


def _by_position(head: list[Row]) -> JudgementColumns | None:
    graded = [at for at, row in enumerate(head) if len(row) in (3, 4) and _grade_of(row[-1]) is not None]
    if not graded or len(graded) < 0.8 * (len(head) - graded[0]) or graded[0] > 4:
        return None
    width = len(head[graded[-1]])
    is_trec = width == 4 and all(head[at][1].upper() in ("0", "Q0") for at in graded)
    return JudgementColumns(0, width - 2, [width - 1], graded[0], is_trec)


def read_judgements(sheet: Sheet, layout: JudgementColumns, most: int | None = None) -> Judgements:
    """Several judges' grades for a pair count by their mean. Of one judge's, the later one holds."""
    rows = _rows(sheet, most)
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    header, body = rows[max(layout.first_row - 1, 0)], rows[layout.first_row :]
    taken = {layout.query, layout.document, layout.query_text, layout.judge, *layout.grades}
    others = {at: [row[at] for row in body if row[at]] for at in range(width) if at not in taken}
    columns = layout.grades or [at for at, cells in others.items() if _are_grades(header[at], cells)]

    read = Judgements(has_prose=any(_is_prose(cells) for at, cells in others.items() if at not in columns))
    by_judge: dict[tuple[str, str], dict[object, float]] = {}
    first_spelling: dict[str, str] = {}
    unreadable, regraded, ungraded = [], 0, 0
    for row in (row for row in body if row[layout.query] and row[layout.document]):
        query = row[layout.query]
        if not ID.fullmatch(query):
            query = first_spelling.setdefault(plain_id(query), query)
        cells = {at: row[at] for at in columns if row[at]} if columns else {-1: "1"}
        ungraded += not cells
        for at, cell in cells.items():
            if (grade := _grade_of(cell)) is None:
                unreadable.append(cell)
                continue
            grades = by_judge.setdefault((query, row[layout.document]), {})
            judge = at, None if layout.judge is None else row[layout.judge]
            regraded += grades.get(judge, grade) != grade
            grades[judge] = grade
        if layout.query_text is not None and row[layout.query_text]:
            read.texts[query] = row[layout.query_text]
    for (query, document), grades in by_judge.items():
        read.grades.setdefault(query, {})[document] = fmean(grades.values())

    def notes() -> Iterator[str]:
        if not columns:
            yield "it has no column of grades, so every row counts as relevant"
        elif not layout.grades:
            yield f"the grades are taken from {quoted((header[at] for at in columns), 5)}"
        if n_shared := sum(len(grades) > 1 for grades in by_judge.values()):
            yield f"took the mean of the judges' grades for {plural(n_shared, 'pair')} of query and document"
        if ungraded:
            yield f"left out {plural(ungraded, 'row')} without a grade"
        if unreadable:
            are = plural(len(unreadable), "grade that is no number", "grades that are no numbers")
            yield f"left out {are} ({quoted(unreadable, 3)})"
        if regraded:
            yield f"{plural(regraded, 'judgement')} overruled an earlier one of the same pair"

    read.notes += notes()
    return read


def _are_grades(name: str, cells: list[str]) -> bool:
    """A judge's column goes by the judge's name, so only its cells tell."""
    if places_named([name], _NO_GRADE) or re.search(r"[\W_](?i:id)$|I[Dd]$", name):
        return False
    grades = [grade for grade in map(_grade_of, cells[:1000]) if grade is not None]
    return 2 * len(grades) >= max(len(cells[:1000]), 1) and max(grades) <= _HIGHEST_GRADE


def _is_prose(cells: list[str]) -> bool:
    texts = [cell for cell in cells if _has_letters(cell) and (" " in cell or not cell.isascii())]
    return bool(texts) and (
        fmean(len(text.split()) for text in texts) >= _PROSE_WORDS
        or fmean(len(text.encode()) for text in texts) >= _PROSE_BYTES
    )


def _has_letters(cell: str) -> bool:
    """More than a date with its time has."""
    return 2 * sum(map(str.isalpha, cell)) > len(cell)
