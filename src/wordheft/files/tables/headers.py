"""Where a table's header is, and how many rows it takes. Survey tools write two or three."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from statistics import median_high

import pyarrow as pa

from wordheft.files.arrow_text import to_array, utf8_bytes
from wordheft.files.content import Row, Table
from wordheft.files.names import folded_name, unique

HEAD_ROWS = 60
MOST_HEADER_ROWS = 3
_MOST_TITLE_ROWS = 12
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,:/-]*\s*")
_NUMBER_OR_DATE = re.compile(r"[-+]?\d[\d.,:/ TZ+%-]*(?:[AP]M)?", re.I)
_MISSING = re.compile(r"n/?a|#n/a|nan|null|none|unknown|missing|\W+", re.I)
_QUESTION_CODE = re.compile(r"[A-Za-z]{1,4}\d+[\w.#]*")
_TEXT_LABELS = {"text", "texts", "answer", "answers", "response", "responses", "comment", "comments"}
# What Qualtrics and SurveyMonkey write into their further header rows, besides the questions.
_SURVEY_TOOL_CELL = re.compile(r"\{\s*[\"']ImportId[\"'].*|Open-Ended Response", re.S)


def column_names(header: Sequence[str]) -> list[str]:
    names = (" ".join(utf8_bytes(cell).decode().split()) for cell in header)
    return unique(name or f"column {number}" for number, name in enumerate(names, 1))


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def _filled_places(head: Sequence[Row]) -> list[set[int]]:
    """Each row's filled cells, but for a stray one that stands far from all the others."""
    rows = [{place for place, cell in enumerate(row) if cell.strip()} for row in head]
    uses = [0] * (max(map(len, head)) + 1)
    for row in rows:
        for place in row:
            uses[place] += 1
    near_others = {place for place, n in enumerate(uses[:-1]) if n > 1 or uses[place - 1] or uses[place + 1]}
    return [(row & near_others) | {min(row)} for row in rows]


def header_row(head: Sequence[Row]) -> int:
    """The place of the header among the first rows that are not empty. A title fills fewer cells."""
    places = _filled_places(head)
    counts = list(map(len, places))
    if max(counts) == 1:
        labels = (place for place, row in enumerate(head[:4]) if folded_name("".join(row)) in _TEXT_LABELS)
        return next(labels, 0)
    for place, row in enumerate(head[:_MOST_TITLE_ROWS]):
        usual = median_high(counts[place + 1 :] or [0])
        # pandas and R leave the cell above the row names empty.
        has_row_names = not row[0].strip() and bool(filled(row[1:2]) and filled(head[-1][:1]))
        count = counts[place] + has_row_names
        is_remark = row[0].rstrip().endswith(":") and count < usual
        if (
            count > 1
            and (count >= 0.7 * usual or _spans_next_row(places[place : place + 2]))
            and not is_remark
        ):
            return place
    return 0


def _spans_next_row(rows: Sequence[set[int]]) -> bool:
    """Whether a row names the first columns alone, and each later one for several cells of the next row."""
    upper, lower = rows[0], rows[-1]
    return min(upper) < min(lower) and min(lower) in upper and max(upper) > 1


def is_data(header: Row, body: Sequence[Row]) -> bool:
    """A header may be a survey's long question, so only clear signs count against it."""
    if any(len(cell) > 400 for cell in header):
        return True
    sentences = [cell.strip() for cell in header if len(cell.split()) >= 4]
    if len(_filled_places([header, *body])[0]) == 1:
        return any(not sentence.endswith(("?", ":")) for sentence in sentences)
    below = [row for row in body[1:] if [cell.strip() for cell in row] != [cell.strip() for cell in header]]
    # A value such as “spam” recurs below itself in the first column, and a name does not.
    if any(not each.endswith("?") for each in sentences) and any(header[0] == row[0] != "" for row in below):
        return True
    numbers = [place for place, cell in enumerate(header) if _NUMBER.fullmatch(cell)]
    return bool(sentences) and any(
        all(place < len(row) and _NUMBER.fullmatch(row[place]) for row in body[:5]) for place in numbers
    )


def with_header_rows(table: Table, number: int | None) -> Table:
    """The table with so many header rows, or as many as it seems to have."""
    if table.layout is None:
        return table
    if number is None:
        if not table.layout.header:
            return _noted(
                table, "it seems to have no header, so its columns are numbered and its first row is read"
            )
        table = _with_header_rows(table, 1 + _further_header_rows(table))
        taken = table.header_rows or 0
        return _noted(table, f"its first {taken} rows are read as the header") if taken > 1 else table
    return _with_header_rows(table, number)


def _noted(table: Table, note: str) -> Table:
    return replace(table, notes=(*table.notes, note))


def first_rows(cells: pa.Table, number: int) -> list[Row]:
    return list(
        map(list, zip(*(column.to_pylist() for column in cells.slice(0, number).columns), strict=True))
    )


def _with_header_rows(table: Table, number: int) -> Table:
    layout, cells = table.layout, table.cells
    if layout is None or number == len(layout.header):
        return table
    if number == 0:
        first = pa.table([to_array([layout.header[0][p]]) for p in layout.places], schema=cells.schema)
        header, cells, moved = [], pa.concat_tables([first, cells]), -1
    else:
        taken = first_rows(cells, number - len(layout.header))
        header, cells, moved = (
            [*layout.header, *map(layout.spread, taken)],
            cells.slice(len(taken)),
            len(taken),
        )
    names = cells.column_names
    if not header or not layout.header:
        all_names = column_names(header[0] if header else [""] * layout.width)
        names = [all_names[place] for place in layout.places]
    questions = _questions([[row[place] for place in layout.places] for row in header]) if number > 1 else []
    if questions:
        # A blank cell under a merged heading gave its column no name.
        names = unique(
            name if header[0][place].strip() else question or name
            for name, question, place in zip(names, questions, layout.places, strict=True)
        )
    return replace(
        table,
        cells=cells.rename_columns(names),
        questions={n: q for n, q in zip(names, questions, strict=False) if q and not _is_echo(n, q)},
        layout=layout.with_header(header, moved),
    )


def _questions(header: Sequence[Row]) -> list[str]:
    """What each column asks, by the rows below the first."""
    questions, heading = [], ""
    for first, *further in zip(*header, strict=True):
        heading = first.strip() or heading
        parts = [cell for cell in further if not _SURVEY_TOOL_CELL.fullmatch(cell) and cell != "Response"]
        question = " ".join(next(filter(str.strip, parts), "").split())
        questions.append(
            question if first.strip() or not heading or not question else f"{heading} – {question}"
        )
    return questions


def _is_echo(name: str, cell: str) -> bool:
    return folded_name(name).replace(" ", "") == folded_name(cell).replace(" ", "")


def _further_header_rows(table: Table) -> int:
    rows = [[cell.strip() for cell in row] for row in first_rows(table.cells, HEAD_ROWS)]
    candidates = rows[: min(MOST_HEADER_ROWS, len(rows)) - 1]
    for number in range(len(candidates), 0, -1):
        if any(map(_SURVEY_TOOL_CELL.fullmatch, candidates[number - 1])):
            return number
    assert table.layout is not None
    header = [table.layout.header[0][place].strip() for place in table.layout.places]
    for number in range(len(candidates), 0, -1):
        if all(_heads(row, header, rows[number:]) for row in rows[:number]):
            return number
    return 0


def _heads(row: Row, header: Row, body: Sequence[Row]) -> bool:
    """Whether a row belongs to the header: it has no numbers where the body has, and reads like one."""
    columns = [[cell for cell in column if cell] for column in zip(*body, strict=True)]
    is_numeric = [
        bool(column) and sum(map(bool, map(_NUMBER_OR_DATE.fullmatch, column))) >= 0.9 * len(column)
        for column in columns
    ]
    over_numbers = list(compress(row, is_numeric))
    if any(cell[:1].isdigit() or _NUMBER_OR_DATE.fullmatch(cell) for cell in over_numbers):
        return False
    words_over_numbers = sum(1 for cell in over_numbers if cell and not _MISSING.fullmatch(cell))
    echoes = any(cell and _is_echo(name, cell) for name, cell in zip(header, row, strict=True))
    asks = any(
        _QUESTION_CODE.fullmatch(name)
        and (cell.endswith("?") or (words_over_numbers and " " in cell))
        and 3 * sum(answer.endswith("?") for answer in column) <= len(column)
        for name, cell, column in zip(header, row, columns, strict=True)
    )
    # Under a heading that spans several columns, the next row names each, and leaves the first ones blank.
    fills_gaps = not row[0] and any(cell and not name for name, cell in zip(header[1:], row[1:], strict=True))
    if fills_gaps and len(columns[0]) == len(body):
        return True
    # One word among numbers may be an answer such as “none”, but hardly where the ids stand.
    heads_ids = bool(is_numeric[0] and words_over_numbers and row[0].replace(" ", "").isalpha())
    signs = words_over_numbers + echoes + heads_ids + bool(words_over_numbers and "?" in "".join(row))
    return bool(asks or (signs >= 2 and len(body) > 1))
