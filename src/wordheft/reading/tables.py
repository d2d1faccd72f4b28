"""Rows of cells become a table: the header is found, and empty rows and titles are left out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median_high

import pyarrow as pa

from wordheft.reading.content import Table
from wordheft.reading.limits import Budget
from wordheft.reading.names import counted, folded, unique
from wordheft.reading.texts import BLOCK_BYTES, has_text, to_array, utf8

Row = list[str]

HEAD_ROWS = 60
_MOST_TITLE_ROWS = 12
_MOST_BATCH_ROWS = 5000
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,:/-]*\s*")
_TEXT_LABELS = {"text", "texts", "answer", "answers", "response", "responses", "comment", "comments"}


def column_names(header: Sequence[str]) -> list[str]:
    names = (" ".join(utf8(cell).decode().split()) for cell in header)
    return unique(name or f"column {number}" for number, name in enumerate(names, 1))


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def table_from_rows(rows: Iterable[Row], budget: Budget, separator: str = " ") -> Table:
    """`separator` rejoins the cells that a row has beyond its header."""
    rows = (row for row in rows if "".join(row).strip())
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        return Table(pa.table({}))
    start = header_row(head)
    notes = [f"left out {counted(start, 'line')} above the header"] if start else []
    header, body = head[start], head[start + 1 :]
    if _is_data(header, body):
        notes = ["it seems to have no header, so its columns are numbered and the first row is read as text"]
        header, body = [""] * len(header), head
    overlong = 0

    def fitted() -> Iterator[Row]:
        nonlocal overlong
        width = len(header)
        for row in chain(body, rows):
            if len(row) > width and filled(row[width:]):
                overlong += 1
                row = [*row[: width - 1], f"{separator} ".join(row[width - 1 :])]
            if row != header:  # files joined end to end repeat it
                yield row if len(row) == width else row[:width] + [""] * (width - len(row))

    cells = to_cells(column_names(header), fitted(), budget)
    if overlong:
        notes.append(
            f"in {counted(overlong, 'row')} with more cells than the header, "
            f"the rest went to the last column; put quotes around any text that contains “{separator}”"
        )
    unused = [
        name
        for name, label in zip(cells.column_names, header, strict=True)
        if not label.strip() and not has_text(cells[name]).any()
    ]
    return Table(cells.drop_columns(unused), notes=tuple(notes))


def to_cells(names: Sequence[str], rows: Iterable[Row], budget: Budget) -> pa.Table:
    """Rows go into Arrow a block at a time, so that too many are refused before they fill the memory."""
    blocks = []
    for batch in batches(rows, budget):
        columns = list(map(to_array, zip(*batch, strict=True)))
        blocks.append(pa.record_batch(columns, names=list(names)))
    return pa.Table.from_batches(blocks, pa.schema((name, pa.large_string()) for name in names))


def batches(rows: Iterable[Row], budget: Budget) -> Iterator[list[Row]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len("".join(row)) + 8 * len(row)  # Arrow keeps an offset for every cell
        if size >= BLOCK_BYTES // 2 or len(batch) == _MOST_BATCH_ROWS:
            budget.spend(size, len(batch))
            yield batch
            batch, size = [], 0
    if batch:
        budget.spend(size, len(batch))
        yield batch


def header_row(head: Sequence[Row]) -> int:
    """The place of the header among the first rows that are not empty. A title fills fewer cells."""
    counts = [filled(row) for row in head]
    if max(counts) == 1:
        labels = (place for place, row in enumerate(head[:4]) if folded("".join(row)) in _TEXT_LABELS)
        return next(labels, 0)
    for place, row in enumerate(head[:_MOST_TITLE_ROWS]):
        usual = median_high(counts[place + 1 :] or [0])
        # pandas and R leave the cell above the row names empty.
        has_row_names = not row[0].strip() and bool(filled(row[1:2]) and filled(head[-1][:1]))
        count = counts[place] + has_row_names
        is_remark = row[0].rstrip().endswith(":") and count < usual
        if count > 1 and count >= 0.7 * usual and not is_remark:
            return place
    return 0


def _is_data(header: Row, body: Sequence[Row]) -> bool:
    """A header may be a survey's long question, so only clear signs count against it."""
    if any(len(cell) > 400 for cell in header):
        return True
    sentences = [cell.strip() for cell in header if len(cell.split()) >= 4]
    if filled(header) == 1:
        return any(not sentence.endswith(("?", ":")) for sentence in sentences)
    numbers = [place for place, cell in enumerate(header) if _NUMBER.fullmatch(cell)]
    return bool(sentences) and any(
        all(place < len(row) and _NUMBER.fullmatch(row[place]) for row in body[:5]) for place in numbers
    )
