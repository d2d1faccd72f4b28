"""Nested records become columns, at a cost that follows their filled cells however many keys they have."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from typing import Any, Literal

import numpy as np
import pyarrow as pa

from wordheft.files.arrow_text import BLOCK_BYTES, BREAK, to_array, to_column
from wordheft.files.cell_text import cell_text
from wordheft.files.content import Table
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.tables.headers import column_names
from wordheft.wording import plural

_MOST_BATCH_ROWS = 5000
# Up to this many keys, each is a column. Beyond, only those that a fair share of the records have.
_FEW_KEYS, _FAIR_SHARE, _MOST_KEYS = 200, 0.01, 2000
_PROSE_CHARACTERS = 120  # more than a title has
Record = dict[str, Any]
# Pieces under a key such as “text” count as plain; under another, they may be comments or citations.
Shape = Literal["plain", "pieces", "labels", "decimal"]

# The keys under which a piece keeps its text, in the order in which they are tried.
_TEXT_KEYS = (
    "text",
    "plain_text",
    "content",
    "body",
    "message",
    "insert",
    "parts",
    "paragraphs",
    "sentences",
)
_PIECES_KEY = re.compile(
    r"(?:^|[._ ])(?:text|content|body|message|abstract|parts|paragraphs|sentences|lines|tokens)$", re.I
)
_SENTENCE_WORDS = 8


class DecimalText(str):
    """A number with a decimal point, as the file spells it."""


@dataclass
class _Column:
    rows: list[int] = field(default_factory=list)  # of the values that are not yet packed
    values: list[str] = field(default_factory=list)
    packed: list[tuple[np.ndarray, pa.Array]] = field(default_factory=list)
    size: int = 0
    characters: int = 0
    shapes: Counter[Shape] = field(default_factory=Counter)  # of the values that are not plain

    def pack(self) -> None:
        self.packed.append((np.array(self.rows), to_array(self.values)))
        self.rows, self.values = [], []

    def filled(self) -> Iterable[tuple[int, str]]:
        for rows, values in self.packed:
            yield from zip(rows.tolist(), values.to_pylist(), strict=True)
        yield from zip(self.rows, self.values, strict=True)

    def spread(self, length: int) -> pa.ChunkedArray:
        """With an empty cell for each record that lacks the key. Those take an offset each, and no text."""
        self.pack()
        chunks, start = [], 0
        for rows, values in self.packed:
            end = length if values is self.packed[-1][1] else int(rows[-1]) + 1
            _, offsets, data = values.buffers()
            before = np.searchsorted(rows, np.arange(start, end + 1))
            bounds = np.frombuffer(offsets, np.int64)[before]
            chunks.append(pa.LargeStringArray.from_buffers(end - start, pa.py_buffer(bounds), data))
            start = end
        return pa.chunked_array([chunk for chunk in chunks if len(chunk)], pa.large_string())


def table_from_records(records: Iterable[Record], budget: Budget) -> Table:
    columns: dict[str, _Column] = defaultdict(_Column)
    crowded: set[str] = set()  # the keys with enough waiting to be worth an array
    length = size = 0
    for record in records:
        for key, cell, shape in cells_of(record):
            column = columns[key]
            if cell and not (column.rows and column.rows[-1] == length):
                column.rows.append(length)
                column.values.append(cell)
                column.size += 1
                column.characters += len(cell)
                if shape != "plain":
                    column.shapes[shape] += 1
                size += len(cell) + 8
                if len(column.rows) == 100 or len(cell) > 1000:
                    crowded.add(key)
        length += 1
        if size >= BLOCK_BYTES // 2 or length % _MOST_BATCH_ROWS == 0:
            budget.spend(size)
            budget.check(documents=length)
            for key in crowded:
                if columns[key].rows:
                    columns[key].pack()
            crowded, size = set(), 0
    if not columns:
        raise UnreadableError("it holds no records")
    rare = _rare_keys(columns, length)
    budget.spend(size + 8 * length * (len(columns) - len(rare)), length)
    kept = {key: column for key, column in columns.items() if key not in rare}
    cells = [column.spread(length) for column in kept.values()]
    notes = []
    if rare:
        cells += _together({key: column for key, column in columns.items() if key in rare}, length)
        notes = [f"{plural(len(rare), 'key')} that few records have share “other keys” and “other values”"]
    names = column_names([*kept, "other keys", "other values"])[: len(cells)]
    # Where records have prose of their own, a list of comments or citations beside it is not their text.
    plain = (column for column in kept.values() if not column.shapes)
    has_prose = any(column.characters >= _PROSE_CHARACTERS * length for column in plain)
    lists = {
        name
        for name, column in zip(names, kept.values(), strict=False)
        if 2 * (column.shapes["labels"] + has_prose * column.shapes["pieces"]) > column.size
    }
    if rare:
        lists.add(names[-2])
    decimals = frozenset(place for place, column in enumerate(kept.values()) if column.shapes["decimal"])
    return Table(
        pa.table(cells, names=names),
        list_columns=frozenset(lists),
        notes=tuple(notes),
        decimal_columns=decimals,
    )


def _rare_keys(columns: dict[str, _Column], length: int) -> set[str]:
    if len(columns) <= _FEW_KEYS:
        return set()
    by_size = sorted(columns, key=lambda key: -columns[key].size)
    least = max(2, _FAIR_SHARE * length) if length > 1 else 1
    return {key for place, key in enumerate(by_size) if columns[key].size < least or place >= _MOST_KEYS}


def _together(columns: dict[str, _Column], length: int) -> list[pa.ChunkedArray]:
    keys, values = defaultdict(list), defaultdict(list)
    for key, column in columns.items():
        for row, value in column.filled():
            keys[row].append(key)
            values[row].append(value)
    return [
        to_column(separator.join(found.get(row, ())) for row in range(length))
        for separator, found in (("; ", keys), (BREAK, values))
    ]


def cells_of(record: Record, prefix: str = "") -> Iterator[tuple[str, str, Shape]]:
    """Each key, its value as a cell, and what that was made of."""
    for key, value in record.items():
        name = f"{prefix}{key}"
        if type(value) is str:
            yield name, value, "plain"
        elif isinstance(value, dict) and not _is_keyed_list(value):
            yield from cells_of(value, f"{name}.")
        elif isinstance(value, list | dict):
            items = list(value.values()) if isinstance(value, dict) else value
            pieces = _pieces(items)
            if pieces and _PIECES_KEY.search(name):
                yield name, _joined(items, pieces), "plain"
            elif pieces and (any(isinstance(item, dict) for item in items) or _is_prose(pieces)):
                yield name, _joined(items, pieces), "pieces"
            else:
                yield name, cell_text(items), "labels"
        else:
            yield (
                name,
                cell_text(value),
                "decimal" if isinstance(value, (DecimalText, float, Decimal)) else "plain",
            )


def _is_keyed_list(value: Record) -> bool:
    """Records under their ids, which would otherwise each make columns of their own."""
    return len(value) > 1 and all(
        isinstance(item, dict) and re.search(r"^\d+$|^(?=.*\d)[\w-]{16,}$|root$", str(key))
        for key, item in value.items()
    )


def _pieces(items: list[Any]) -> list[str]:
    return [text for item in items if (text := _text_of(item))]


def _text_of(value: Any) -> str:
    if isinstance(value, list):
        return _joined(value, _pieces(value))
    if not isinstance(value, dict):
        return value if isinstance(value, str) else ""
    for key in _TEXT_KEYS:
        if text := _text_of(value.get(key)):
            return text
    # Of the other keys, those with a sentence or a further level hold text; “type” and “href” do not.
    found = (
        _text_of(item)
        for item in value.values()
        if isinstance(item, dict)
        or (isinstance(item, list) and any(isinstance(part, dict) for part in item))
        or _is_prose(_pieces(item if isinstance(item, list) else [item]))
    )
    return BREAK.join(filter(None, found))


def _is_prose(pieces: list[str]) -> bool:
    """Keywords are a few words each, and end in no full stop."""
    words = sum(piece.count(" ") + 1 for piece in pieces)
    is_sentence = sum(
        piece.endswith(("。", "！", "？")) or (piece.endswith((".", "!", "?")) and piece.count(" ") > 1)
        for piece in pieces
    )
    return bool(pieces) and (words >= _SENTENCE_WORDS * len(pieces) or 2 * is_sentence > len(pieces))


def _joined(items: list[Any], pieces: list[str]) -> str:
    """Runs of styled text bring their own spaces; words need one, and paragraphs a blank line."""
    kinds = {type(item) for item in items}
    spaced = sum(a[-1].isspace() or b[0].isspace() for a, b in pairwise(pieces))
    if {str, dict} <= kinds or 2 * spaced >= len(pieces) - 1:
        return "".join(pieces)
    return (BREAK if any(" " in piece or len(piece) > 30 for piece in pieces) else " ").join(pieces)
