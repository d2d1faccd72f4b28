"""A table's rows become documents."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.corpus.cell_markup import without_markup
from wordheft.corpus.columns import ColumnChoice
from wordheft.corpus.documents import Documents, Origin
from wordheft.corpus.total_row import total_row
from wordheft.files.arrow_text import BREAK, each_text, has_text
from wordheft.files.content import Table
from wordheft.wording import plural, quoted

# What Scopus, Reddit, WhatsApp and Slack write where there is no text.
_PLACEHOLDER = (
    r"^(?:\[(?:No abstract available|deleted|removed)\]|<Media omitted>"
    r"|<@\w+> has (?:joined|left) the channel)$"
)


def table_documents(
    table: Table, label: str, choice: ColumnChoice, keep_markup: bool
) -> tuple[Documents | None, list[str], int]:
    """A document for each row that has text, notes on what was decided, and the cells that held markup."""
    if not choice.text_columns:
        return None, [], 0
    cells = table.cells
    columns = [_without_placeholder(cells[name]) for name in choice.text_columns]
    plain = list(map(without_markup, columns)) if table.may_hold_markup else []
    marked_up = sum(number for _, number in plain)
    if marked_up and not keep_markup:
        columns = [column for column, _ in plain]
    texts = columns[0]
    if len(columns) > 1:
        joined = pc.binary_join_element_wise(*columns, pa.scalar(BREAK, pa.large_string()))
        texts = pc.utf8_trim(joined, "\n")
    names = _row_names(table, label, choice.id_column)
    metadata = {
        name: pc.utf8_trim_whitespace(cells[name])
        for name in cells.column_names
        if name not in choice.text_columns
    }
    notes = list(table.notes)
    if choice.guessed and cells.num_columns > 1:
        question = table.questions.get(choice.text_columns[0])
        notes.append(
            f"the text is taken from the column {quoted(choice.text_columns)}"
            + f" ({question})" * bool(question)
        )
    if marked_up and not keep_markup:
        notes.append(f"took HTML tags and entities out of {plural(marked_up, 'cell')}")
    kept = has_text(texts)
    if total := None if table.is_transcript else total_row(cells):
        kept[total[0]] = False
        notes.append(f"left out the closing row “{total[1]}”")
    if blank := len(kept) - int(kept.sum()) - bool(total):
        notes.append(f"skipped {plural(blank, 'row')} with blank text")
    if not kept.all():
        names = [names[row] for row in np.flatnonzero(kept)]
        texts = _without_blanks(texts, kept)
        metadata = {name: column.filter(kept) for name, column in metadata.items()}
    origin = Origin(label, table, np.where(kept, np.cumsum(kept) - 1, -1))
    return Documents(names, texts, metadata, origins=(origin,)), [f"{label}: {n}." for n in notes], marked_up


def _row_names(table: Table, label: str, id_column: str | None) -> list[str]:
    ids = map(str.strip, each_text(table.cells[id_column])) if id_column else [""] * len(table.cells)
    if table.row_names:
        return [id or name for id, name in zip(ids, table.row_names, strict=True)]
    return [id or f"{label}:{row}" for row, id in enumerate(ids, 1)]


def _without_placeholder(column: pa.ChunkedArray) -> pa.ChunkedArray:
    is_placeholder = pc.match_substring_regex(column, _PLACEHOLDER)
    return pc.if_else(is_placeholder, "", column) if pc.any(is_placeholder).as_py() else column


def _without_blanks(texts: pa.ChunkedArray, kept: np.ndarray) -> pa.ChunkedArray:
    """An empty cell takes no bytes, so dropping its offset drops it without a copy of the texts."""
    chunks, start = [], 0
    for chunk in texts.chunks:
        rows = np.flatnonzero(kept[start : start + len(chunk)])
        if len(rows):
            _, offsets, data = chunk.buffers()
            bounds = np.frombuffer(offsets, np.int64, len(chunk) + 1, 8 * chunk.offset)
            if np.array_equal(bounds[rows[:-1] + 1], bounds[rows[1:]]):
                bounds = np.append(bounds[rows], bounds[rows[-1] + 1])
                chunks.append(pa.LargeStringArray.from_buffers(len(rows), pa.py_buffer(bounds), data))
            else:
                chunks.append(chunk.take(rows))
        start += len(chunk)
    return pa.chunked_array(chunks, pa.large_string())
