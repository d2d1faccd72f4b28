"""A nested record as a row of cells, with text that comes in pieces put together again."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, Literal

from wordheft.reading.cells import as_text
from wordheft.reading.texts import BREAK

Record = dict[str, Any]
# Pieces under a key such as “text” count as plain; under another, they may be comments or citations.
Shape = Literal["plain", "pieces", "labels"]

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
                yield name, as_text(items), "labels"
        else:
            yield name, as_text(value), "plain"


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
