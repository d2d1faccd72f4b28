"""JSON and JSON Lines: a row for each record."""

import json
import re
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from wordheft.reading.cells import as_text
from wordheft.reading.content import Table
from wordheft.reading.limits import Budget, UnreadableError
from wordheft.reading.tables import batches, column_names
from wordheft.reading.texts import pack, repeated, utf8

_GAP = re.compile(r"[\s,\ufeff]*")
# Numbers stay as they were typed, and a line break may stand in a string unescaped.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)

Record = dict[str, Any]


def parse(text: str, budget: Budget) -> list[Table]:
    places: dict[str, int] = {}
    lists: set[str] = set()

    def rows() -> Iterator[list[str]]:
        for record in _records(text):
            row = [""] * len(places)
            for key, value in _flattened(record):
                if key not in places:
                    places[key] = len(row)
                    row.append("")
                if isinstance(value, list):
                    lists.add(key)
                row[places[key]] = as_text(value)
            yield row

    # A key may first appear in a late record, so earlier rows and blocks are narrower.
    blocks = [
        [
            pack([utf8(row[place]) if place < len(row) else b"" for row in batch])
            for place in range(len(batch[-1]))
        ]
        for batch in batches(rows(), budget)
    ]
    names = dict(zip(places, column_names(list(places)), strict=True))
    columns = {
        name: pa.chunked_array(
            [block[place] if place < len(block) else repeated("", len(block[0])) for block in blocks if block]
        )
        for place, name in enumerate(names.values())
    }
    if not columns:
        raise UnreadableError("it holds no records")
    return [Table(pa.table(columns), list_columns=frozenset(names[key] for key in lists))]


def _records(text: str) -> Iterator[Record]:
    """An array and a file of lines are both read value by value, so that neither is held twice."""
    start = _after_gap(text, 0)
    is_array = text.startswith("[", start)
    position = _after_gap(text, start + is_array)
    while position < len(text):
        if is_array and text[position] in "[]" and not text[position + 1 : position + 1000].strip():
            return
        try:
            value, end = _DECODER.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise UnreadableError(
                f"its JSON is broken on line {error.lineno:,} ({error.msg.lower()})"
            ) from None
        is_whole_file = position == start and _after_gap(text, end) == len(text)
        yield from filter(None, _unwrapped(value) if is_whole_file else (_record(value),))
        position = _after_gap(text, end)
    if is_array:
        raise UnreadableError("its JSON stops before the closing bracket; export it again")


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _record(value: Any) -> Record:
    if isinstance(value, list):
        return {f"column {number}": item for number, item in enumerate(value, 1)}
    return value if isinstance(value, dict) else {"text": value}


def _unwrapped(value: Any) -> list[Record]:
    """The records of a file that is one object."""
    if not isinstance(value, dict) or not value:
        return [_record(value)]
    items = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    if all(isinstance(item, list) and len(item) == len(items[0]) for item in items) and not any(
        isinstance(cell, dict) for item in items for cell in item[:1]
    ):  # {"text": [...], "year": [...]}
        return [dict(zip(value, row, strict=True)) for row in zip(*items, strict=True)]
    if all(isinstance(item, dict) and item for item in items):
        if all(key.isdecimal() for key in items[0]):  # pandas: {"text": {"0": ..., "1": ...}}
            return [{name: column.get(row) for name, column in value.items()} for row in items[0]]
        if len(items) > 1 and items[0].keys() & items[-1].keys():
            return [{"id": key, **item} for key, item in value.items()]
    if any(
        key.strip().casefold() in ("id", "text", "title", "body", "content") for key in value
    ) and not _holds_most(value):
        return [value]
    if all(isinstance(item, str) for item in items):  # {"name": "text", ...}
        return [{"id": key, "text": item} for key, item in value.items()]
    largest = max(items, key=lambda item: len(str(item)))  # {"count": 2, "results": [...]}
    if isinstance(largest, list):
        return list(map(_record, largest))
    return _unwrapped(largest) if isinstance(largest, dict) else [value]


def _holds_most(value: Record) -> bool:
    """Whether a list of records outweighs the object's own texts."""
    own = sum(len(item) for item in value.values() if isinstance(item, str))
    lists = (item for item in value.values() if isinstance(item, list) and item and isinstance(item[0], dict))
    return "text" not in value and any(len(str(item)) > own for item in lists)


def _flattened(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
