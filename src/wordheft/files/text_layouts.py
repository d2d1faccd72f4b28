"""A .txt file may really be a table, a chat or subtitles."""

import io
from collections.abc import Mapping
from dataclasses import replace

import pyarrow as pa

from wordheft.files.limits import Budget, UnreadableError, max_text_bytes
from wordheft.files.loading import LoadedFile
from wordheft.files.tables import delimited
from wordheft.files.transcripts import chats, subtitles

PLAIN_TEXT = "Text"
# What such a file can be read as, and what its format is then called.
TXT_LAYOUTS = {
    "text": PLAIN_TEXT,
    "table": "Text (table)",
    "chat": "Text (chat)",
    "subtitles": "Text (subtitles)",
}
_START_BYTES, _START_LINES = 20_000, 200
_WHAT = {"table": "a table", "chat": "a chat", "subtitles": "subtitles"}


def as_laid_out(file: LoadedFile, told: Mapping[str, str]) -> tuple[LoadedFile, str | None]:
    """The file, read as it is `told` by its name or under "" or else as it looks, and a note on a guess."""
    if file.format != PLAIN_TEXT or file.block is None:
        return file, None
    layout = told.get(file.name) or told.get("")
    chosen = layout or _guessed_layout(file.block[file.row])
    if chosen == "text":
        return file, None
    text, budget = file.block[file.row].as_py(), Budget(max_text_bytes())
    try:
        if chosen == "table":
            tables = delimited.parse(io.StringIO(text), budget)
        else:
            tables = (chats if chosen == "chat" else subtitles).parse(text, budget)
        if not any(len(table.cells) for table in tables):
            raise UnreadableError("it has no rows below its header")
    except UnreadableError:
        return file, f"read as text, since it does not fit {_WHAT[chosen]}" if layout else None
    read = replace(file, format=TXT_LAYOUTS[chosen], block=None, tables=tuple(tables))
    return read, None if layout else f"read as {_WHAT[chosen]}"


def _guessed_layout(text: pa.Scalar) -> str:
    whole = text.as_buffer()
    start = whole[: min(len(whole), _START_BYTES)].to_pybytes().decode(errors="ignore")
    if subtitles.looks_like_subtitles(start):
        return "subtitles"
    lines = start.split("\n", _START_LINES)[:_START_LINES]
    if chats.looks_like_chat(lines):
        return "chat"
    return "table" if delimited.looks_like_table(lines, text.as_py) else "text"
