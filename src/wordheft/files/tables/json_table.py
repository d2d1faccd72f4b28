"""JSON and JSON Lines: a row for each record."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, TextIO

from wordheft.files.arrow_text import BLOCK_BYTES
from wordheft.files.content import Table
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.tables.records import DecimalText, Record, table_from_records

_GAP = re.compile(r"[\s,\ufeff]*")
# Numbers stay as they were typed, and a line break may stand in a string unescaped.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=DecimalText, strict=False)


def parse(stream: TextIO, budget: Budget) -> list[Table]:
    return [table_from_records(_records(stream), budget)]


def _records(stream: TextIO) -> Iterator[Record]:
    text = stream.read(BLOCK_BYTES)
    start = _after_gap(text, 0)
    is_array = text.startswith("[", start)
    values = _values(stream, text, start + is_array, is_array)
    first = list(islice(values, 2))
    is_one_object = len(first) == 1 and not is_array
    return filter(None, _unwrapped(first[0]) if is_one_object else map(_record, chain(first, values)))


def _values(stream: TextIO, text: str, position: int, is_array: bool) -> Iterator[Any]:
    """Value by value, since json.load takes eight times the file before a limit can be checked."""
    lines_before = 0
    while True:
        position = _after_gap(text, position)
        try:
            value, position = _DECODER.raw_decode(text, position)
        except json.JSONDecodeError as error:
            # The value may only be cut off by the end of what has been read.
            if more := stream.read(max(BLOCK_BYTES, len(text) - position)):
                lines_before += text.count("\n", 0, position)
                text, position = text[position:] + more, 0
                continue
            rest = text[position:].strip()
            if rest == ("]" if is_array else ""):
                return
            if not rest:
                raise UnreadableError("its JSON stops before the closing bracket; export it again") from None
            line = lines_before + error.lineno
            raise UnreadableError(f"its JSON is broken on line {line:,} ({error.msg.lower()})") from None
        yield value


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
