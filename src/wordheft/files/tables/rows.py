"""Rows of cells become a table: the header is found, and empty rows and titles are left out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.files.arrow_text import BLOCK_BYTES, has_text, to_array
from wordheft.files.content import Row, Table, TableLayout
from wordheft.files.limits import Budget
from wordheft.files.tables.headers import HEAD_ROWS, column_names, filled, first_rows, header_row, is_data
from wordheft.wording import first_and_more, plural

_MOST_BATCH_ROWS = 5000


def table_from_rows(rows: Iterable[Row | pa.Table], budget: Budget, separator: str = " ") -> Table:
    """Below the head, rows may come in blocks. `separator` rejoins the cells of a row beyond its header."""
    rows = iter(rows)
    first = list(islice(_with_gaps(rows), HEAD_ROWS))
    if not first:
        return Table(pa.table({}))
    head = [row for _, row in first]
    start = header_row(head)
    has_header = not is_data(head[start], head[start + 1 :])
    header = head[start] if has_header else [""] * len(head[start])
    above, body = (first[: start + 1], first[start + 1 :]) if has_header else ([], first)
    notes = [f"left out {plural(start, 'line')} above the header"] if start and has_header else []
    width = len(header)
    overlong: list[int] = []
    empty_rows: Counter[int] = Counter()
    repeated_headers: Counter[int] = Counter()

    def fitted() -> Iterator[Row | pa.Table]:
        place = 0
        for gap, row in chain(body, _with_gaps(_with_odd_blocks_as_rows(rows, header))):
            if gap:
                empty_rows[place] += gap
            if isinstance(row, pa.Table):
                place += len(row)
                yield row
                continue
            if len(row) > width and filled(row[width:]):
                overlong.append(place + 1)
                row = [*row[: width - 1], f"{separator} ".join(row[width - 1 :])]
            if row == header:  # files joined end to end repeat it
                repeated_headers[place] += 1
                continue
            place += 1
            yield row if len(row) == width else row[:width] + [""] * (width - len(row))

    cells = to_cells(column_names(header), fitted(), budget)
    if overlong:
        notes.append(
            f"{first_and_more('row', overlong)} below the header had more cells than it, and "
            f"the rest went to the last column; put quotes around any text that contains “{separator}”"
        )
    used = [
        place
        for place, (label, column) in enumerate(zip(header, cells.columns, strict=True))
        if label.strip() or (column.nbytes > 8 * len(column) and has_text(column).any())
    ]
    # Far more empty rows than a person leaves above a table are not worth keeping.
    titles = [line for gap, row in above for line in (*[[]] * min(gap, HEAD_ROWS), row)][:-1]
    n_above = sum(gap + 1 for gap, _ in above) - has_header
    layout = TableLayout(
        titles, [header] * has_header, width, used, empty_rows, repeated_headers, separator, n_above
    )
    return Table(cells.select(used), notes=tuple(notes), layout=layout)


def _with_odd_blocks_as_rows(rows: Iterable[Row | pa.Table], header: Row) -> Iterator[Row | pa.Table]:
    for each in rows:
        if isinstance(each, pa.Table) and not _is_all_data(each, header):
            yield from first_rows(each, len(each))
        else:
            yield each


def _is_all_data(block: pa.Table, header: Row) -> bool:
    """Whether it is as wide as the header, and no row of it is empty or repeats the header."""
    if block.num_columns != len(header):
        return False
    is_empty, is_header = np.ones((2, len(block)), bool)
    for name, column in zip(header, block.columns, strict=True):
        is_empty &= ~has_text(column)
        is_header &= pc.equal(column, name).to_numpy()
        if not (is_empty | is_header).any():
            return True
    return False


def _with_gaps(rows: Iterable[Row | pa.Table]) -> Iterator[tuple[int, Row | pa.Table]]:
    """Each row that is not empty, with the number of empty ones before it."""
    gap = 0
    for row in rows:
        if isinstance(row, pa.Table) or "".join(row).strip():
            yield gap, row
            gap = 0
        else:
            gap += 1


def to_cells(names: Sequence[str], rows: Iterable[Row | pa.Table], budget: Budget) -> pa.Table:
    """Rows go into Arrow a block at a time, so that too many are refused before they fill the memory."""
    blocks = []
    for kind, run in groupby(rows, type):
        if kind is pa.Table:
            block: pa.Table
            for block in run:
                budget.spend(block.nbytes, len(block))
                blocks += block.rename_columns(names).to_batches()
        else:
            for batch in row_batches(run, budget):
                columns = list(map(to_array, zip(*batch, strict=True)))
                blocks.append(pa.record_batch(columns, names=list(names)))
    return pa.Table.from_batches(blocks, pa.schema((name, pa.large_string()) for name in names))


def row_batches(rows: Iterable[Row], budget: Budget) -> Iterator[list[Row]]:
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
