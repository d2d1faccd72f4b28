"""A .txt file, or one from a word processor, may really be a table, a transcript or many records."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import pyarrow as pa

from wordheft.files.content import Table
from wordheft.files.limits import Budget, UnreadableError, max_text_bytes
from wordheft.files.loading import LoadedFile
from wordheft.files.records import citations, mail, news
from wordheft.files.tables import delimited
from wordheft.files.transcripts import chats, subtitles


class _Layout(NamedTuple):
    what: str  # completes “read as …”
    parse: Callable[[str, Budget], list[Table]]
    is_only_in_plain_text: bool = False


_LAYOUTS = {
    "table": _Layout("a table", delimited.parse_text, True),
    "chat": _Layout("a chat", chats.parse),
    "subtitles": _Layout("subtitles", subtitles.parse),
    "mail": _Layout("e-mail", mail.parse, True),
    "references": _Layout("references", citations.parse, True),
    "news": _Layout("news articles", news.parse),
}
TXT_LAYOUTS = ("text", *_LAYOUTS)
_PLAIN_TEXT = "Text"
_TEXT_FORMATS = (_PLAIN_TEXT, "DOCX", "ODT", "RTF")
_START_BYTES, _START_LINES, _END_BYTES = 20_000, 200, 200


def layout_in(format: str) -> str | None:
    """“chat” for “DOCX (chat)”, and None for a format that is read in one way only."""
    name, _, layout = format.removesuffix(")").partition(" (")
    return layout or "text" if name in _TEXT_FORMATS else None


def as_laid_out(file: LoadedFile, told: Mapping[str, str]) -> tuple[LoadedFile, str | None]:
    """The file, read as it is `told` by its name or under "" or else as it looks, and a note on a guess."""
    if file.format == "XML" and file.tables:
        return replace(file, format=f"XML ({'transcript' if file.tables[0].is_transcript else 'feed'})"), None
    if file.format not in _TEXT_FORMATS or file.block is None:
        return file, None
    is_plain = file.format == _PLAIN_TEXT
    wanted = told.get(file.name) or told.get("")
    chosen = wanted or _guessed_layout(file.block[file.row], is_plain)
    layout = _LAYOUTS.get(chosen)
    if not layout or (layout.is_only_in_plain_text and not is_plain and file.name not in told):
        return file, None
    try:
        tables = layout.parse(file.block[file.row].as_py(), Budget(max_text_bytes()))
        if not any(len(table.cells) for table in tables):
            raise UnreadableError("it has no rows below its header")
    except UnreadableError:
        return file, f"read as text, since it does not fit {layout.what}" if wanted else None
    read = replace(file, format=f"{file.format} ({chosen})", block=None, tables=tuple(tables))
    return read, None if wanted else f"read as {layout.what}"


def _guessed_layout(text: pa.Scalar, is_plain: bool) -> str:
    whole = memoryview(text.as_buffer())
    start, end = (bytes(part).decode(errors="ignore") for part in (whole[:_START_BYTES], whole[-_END_BYTES:]))
    if subtitles.looks_like_subtitles(start):
        return "subtitles"
    if news.looks_like_news(start + end, text.as_py):
        return "news"
    if is_plain and mail.looks_like_mail(start):
        return "mail"
    if is_plain and citations.looks_like_citations(start):
        return "references"
    lines = start.split("\n", _START_LINES)[:_START_LINES]
    if chats.looks_like_chat(lines):
        return "chat"
    return "table" if is_plain and delimited.looks_like_table(lines, text.as_py) else "text"
