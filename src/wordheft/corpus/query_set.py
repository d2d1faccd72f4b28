"""Queries and the documents that were judged for each, from the layouts of BEIR, TREC or any table."""

from __future__ import annotations

import csv
import json
import math
import re
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from statistics import mean

from wordheft.files.content import Table
from wordheft.files.decoding import decode
from wordheft.files.limits import Budget, max_text_bytes
from wordheft.files.loading import LoadedFile
from wordheft.files.names import folded_name
from wordheft.files.sources import Opener

Row = list[str]

# What the table reader makes of a first row that it takes for a header, or finds missing.
_NUMBERED_REPEAT = re.compile(r" \(\d+\)$")
_NUMBERED_COLUMN = re.compile(r"column \d+")
_HEAD_BYTES = 20_000
_WHOLE_NUMBER = re.compile(r"0*(\d+?)(?:[.,]0+)?")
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
# An id has a digit and no space: 7, q7, PLAIN-7.
ID = re.compile(r"(?=\S*\d)\S{1,64}")
_ID_AND_TEXT = re.compile(rf"({ID.pattern}?)[.:)]?\s+(\S.*)")
_TOPIC = re.compile(r"<num>\s*(?:number:)?\s*([^\s<]+).*?<title>\s*(?:topic:)?([^<]*)", re.I | re.S)


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table or a text file as plain rows, since queries and judgements often come without a header."""

    file: LoadedFile
    table: Table | None = None

    @property
    def name(self) -> str:
        is_one_of_several = self.table and len(self.file.tables) > 1
        return f"{self.file.name}/{self.table.sheet}" if self.table and is_one_of_several else self.file.name

    def text(self, is_head: bool = False) -> str:
        """Of a file that is no table. It may have been skipped for its ending, as “qrels.test” is."""
        file = self.file
        if file.block is not None:
            return file.block[file.row].as_py()
        if file.entry.problem:
            return ""
        Budget(max_text_bytes()).check(0 if is_head else file.entry.size)
        try:
            with closing(Opener()) as opener, opener.open(file.entry) as stream:
                data = stream.read(_HEAD_BYTES if is_head else file.entry.size)
            return decode(data, file.encoding)[0]
        except Exception:  # the file is skipped already, with its reason
            return ""

    def rows(self, most: int | None = None) -> list[Row]:
        """The rows that are not empty, with the header if there is one."""
        if self.table:
            cells = self.table.cells.slice(0, most)
            names = [_NUMBERED_REPEAT.sub("", name) for name in cells.column_names]
            header = [] if all(map(_NUMBERED_COLUMN.fullmatch, names)) else [names]
            rows = [*header, *zip(*(column.to_pylist() for column in cells.columns), strict=True)]
        else:
            lines = [line for line in self.text(most is not None).splitlines() if line.strip()][:most]
            rows = list(_cut_lines(lines, self.file.format == "CSV"))
        return [[cell.strip() for cell in row] for row in rows]


def _cut_lines(lines: list[str], is_csv: bool) -> Sequence[Row]:
    """Cut at tabs, or at a semicolon or comma that every line has equally often. Others stay whole."""
    if any("\t" in line for line in lines[:20]):
        return [line.split("\t") for line in lines]
    for separator in ";,":
        rows = list(csv.reader(lines, delimiter=separator))
        if (is_csv or len(rows) > 1) and len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
            return rows
    return [[line] for line in lines]


def place_of(header: Row, *patterns: str) -> int | None:
    """The column whose name fits the earliest pattern, whatever its letter case and spacing."""
    names = [re.sub(r"[ .]", "", folded_name(cell)) for cell in header]
    fitting = (at for pattern in patterns for at, name in enumerate(names) if re.fullmatch(pattern, name))
    return next(fitting, None)


@dataclass(frozen=True, eq=False)
class QuerySet:
    # By the query's id.
    texts: Mapping[str, str] = field(default_factory=dict, repr=False)
    # By the query's id and then the document's. Some may have no query, and some no document.
    grades: Mapping[str, Mapping[str, float]] = field(default_factory=dict, repr=False)
    queries_file: str | None = None
    judgements_file: str | None = None


def plain_id(typed: str) -> str:
    """What is left of an id when letter case, spacing and a spreadsheet's 007 or 7.0 do not matter."""
    plain = " ".join(typed.split()).casefold()
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(plain)) else plain


@dataclass(frozen=True)
class JudgementColumns:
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


def layout_of(sheet: Sheet) -> JudgementColumns | None:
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


def _by_header(head: list[Row]) -> JudgementColumns | None:
    for at, header in enumerate(head[:5]):
        query = place_of(header, QUERY_ID, QUERY_TEXT, "topic|q")
        document = place_of(header, _DOCUMENT, "doc|document|file|passage|url|d")
        if query is not None and document is not None:
            grade = place_of(header, _GRADE, "score|label|gain")
            text = place_of(header, QUERY_TEXT)
            # An engine's own results have the same columns, and a rank.
            is_run = place_of(header, "rank|position") is not None and place_of(header, _GRADE) is None
            is_evident = not is_run and (grade is not None or len(header) == 2)
            return JudgementColumns(
                query, document, grade, at + 1, is_evident, None if text == query else text
            )
    return None


def _by_position(head: list[Row]) -> JudgementColumns | None:
    graded = [at for at, row in enumerate(head) if len(row) in (3, 4) and grade_of(row[-1]) is not None]
    if not graded or len(graded) < 0.8 * (len(head) - graded[0]) or graded[0] > 4:
        return None
    width = len(head[graded[-1]])
    is_trec = width == 4 and all(head[at][1].upper() in ("0", "Q0") for at in graded)
    return JudgementColumns(0, width - 2, width - 1, graded[0], is_trec)


def read_judgements(sheet: Sheet, layout: JudgementColumns) -> Judgements:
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
