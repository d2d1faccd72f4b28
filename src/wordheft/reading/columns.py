"""Which column of a table is the text, which the id, and so what its documents are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.reading.content import Table
from wordheft.reading.documents import Documents
from wordheft.reading.names import counted, find, listed
from wordheft.reading.texts import BREAK, each_text, has_text

# Names and categories are shorter than this on average.
LABEL_BYTES = 30
_SAMPLE_ROWS = 2000
# Links, addresses, file names, hashes and timestamps can be long, but they are not text.
_CODE = r"^\s*[!-~]*[0-9@/_][!-~]*\s*$|^\s*[!-~]+\.[a-zA-Z]{2,4}\s*$|^\PL*$"


@dataclass(frozen=True)
class Choice:
    text_columns: tuple[str, ...]
    id_column: str | None
    guessed: bool


def choose_columns(table: Table, text_columns: Sequence[str], id_column: str | None) -> Choice:
    names = table.cells.column_names
    asked = tuple(dict.fromkeys(filter(None, (find(wanted, names) for wanted in text_columns))))
    identifier = (find(id_column, names) if id_column else None) or find("id", names)
    if asked:
        return Choice(asked, identifier, guessed=False)
    lengths = {name: length for name, length in prose_lengths(table).items() if length and name != identifier}
    longest = max(lengths, key=lengths.__getitem__, default=None)
    named = find("text", names) or find("texts", names)
    if named and named not in table.list_columns:
        outweighed = longest and lengths[longest] >= max(4 * lengths.get(named, 0), LABEL_BYTES)
        longest = longest if outweighed else named
    return Choice((longest,) if longest else (), identifier, guessed=True)


def without_side_sheets(choices: dict[Table, Choice]) -> dict[Table, Choice]:
    """Leaves out a workbook's notes and code lists: slight sheets that lack the main sheet's text column."""
    main = max(choices, key=lambda table: (not choices[table].guessed, _text_bytes(table, choices[table])))

    def is_side_sheet(table: Table, choice: Choice) -> bool:
        if not choice.guessed or any(find(name, choice.text_columns) for name in choices[main].text_columns):
            return False
        size, main_size = _text_bytes(table, choice), _text_bytes(main, choices[main])
        is_note = table.cells.num_columns == 1 < main.cells.num_columns
        return not choices[main].guessed or is_note or 10 * size < main_size

    return {
        table: choice
        for table, choice in choices.items()
        if table is main or not is_side_sheet(table, choice)
    }


def _text_bytes(table: Table, choice: Choice) -> int:
    return sum(table.cells[name].nbytes for name in choice.text_columns)


def prose_lengths(table: Table) -> dict[str, float]:
    """Each column's bytes of text per row. A value that repeats, such as a question, counts once."""
    rows = len(table.cells)
    # Slices, because taking rows from a chunked column would first copy it whole.
    starts = range(0, rows, max(rows // 20, _SAMPLE_ROWS // 20))
    sample = pa.concat_tables(table.cells.slice(start, _SAMPLE_ROWS // 20) for start in starts)
    lengths = _prose_lengths(sample, table.list_columns)
    return lengths if any(lengths.values()) else _prose_lengths(table.cells, table.list_columns)


def _prose_lengths(cells: pa.Table, left_out: frozenset[str]) -> dict[str, float]:
    lengths = {}
    for name in cells.column_names:
        if name not in left_out:
            values = pc.unique(cells[name])
            sizes = pc.binary_length(values).filter(pc.invert(pc.match_substring_regex(values, _CODE)))
            lengths[name] = (pc.sum(sizes).as_py() or 0) / len(cells)
    return lengths


def table_documents(table: Table, label: str, choice: Choice) -> tuple[Documents, list[str]]:
    """A document for each row that has text, and notes on what was decided."""
    cells = table.cells
    columns = [cells[name] for name in choice.text_columns]
    texts = columns[0]
    if len(columns) > 1:
        joined = pc.binary_join_element_wise(*columns, pa.scalar(BREAK, pa.large_string()))
        texts = pc.utf8_trim(joined, "\n")
    names = list(table.row_names or (f"{label}:{row}" for row in range(1, len(cells) + 1)))
    if choice.id_column:
        names = [
            id.strip() or name for id, name in zip(each_text(cells[choice.id_column]), names, strict=True)
        ]
    metadata = {
        name: pc.utf8_trim_whitespace(cells[name])
        for name in cells.column_names
        if name not in choice.text_columns
    }
    notes = list(table.notes)
    if choice.guessed and cells.num_columns > 1:
        notes.append(f"the text is taken from the column {listed(choice.text_columns)}")
    kept = has_text(texts)
    if not kept.all():
        notes.append(f"skipped {counted(len(kept) - int(kept.sum()), 'row')} with blank text")
        names = [names[row] for row in np.flatnonzero(kept)]
        texts = _without_blanks(texts, kept)
        metadata = {name: column.filter(kept) for name, column in metadata.items()}
    return Documents(names, texts, metadata), [f"{label}: {note}." for note in notes]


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
