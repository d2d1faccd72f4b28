"""Bytes to text. Where neither the user nor the file names the encoding, chardet does."""

from __future__ import annotations

import codecs
import io
from collections.abc import Iterator
from typing import IO, NamedTuple

from wordheft.errors import WordheftError
from wordheft.files.arrow_text import is_utf8
from wordheft.files.limits import UnreadableError

NOT_TEXT = "it does not hold text, whatever its ending says"
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, with which it starts
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_HEAD_BYTES = 4096
TEXT_BLOCK_BYTES = 1 << 20
# chardet's confidence says how much a file resembles prose, so a table scores low even when it is read
# rightly. It tells only where the answer is not a Western one. Fitted by benchmarks/decoding.py.
_SURE = 0.1
_WESTERN = ("windows-1252", "iso8859-15")


class EncodingGuess(NamedTuple):
    encoding: str
    is_sure: bool


def encoding_name(encoding: str) -> str:
    """One spelling for each encoding."""
    try:
        "a".encode(encoding)  # turns away codecs that are not for text, such as zlib
    except (LookupError, ValueError):
        raise WordheftError(
            f"“{encoding}” is not a known encoding; try one such as utf-8, utf-16 or windows-1252."
        ) from None
    name = codecs.lookup(encoding).name
    return (
        name.replace("ascii", "utf-8").replace("cp125", "windows-125").replace("_", "-").removesuffix("-sig")
    )


def guess(data: bytes) -> EncodingGuess:
    """chardet follows byte order marks and declarations itself, but gives them up for one stray byte."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return EncodingGuess(encoding, is_sure=True)
    import chardet

    # The encodings of mainframes and rare printers would win over common ones in short texts.
    eras = chardet.EncodingEra.ALL & ~(chardet.EncodingEra.MAINFRAME | chardet.EncodingEra.LEGACY_REGIONAL)
    found = chardet.detect(
        data, encoding_era=eras, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False
    )
    # Many control bytes make it name none. A log's colour codes are such, but no text has a zero byte.
    is_binary = b"\0" in data[:_HEAD_BYTES] or found["mime_type"] != "application/octet-stream"
    if found["encoding"] is None and is_binary:
        raise UnreadableError(NOT_TEXT)
    name = encoding_name(found["encoding"] or "windows-1252")
    if name == "utf-8" or (name in _WESTERN and data.isascii()):
        return EncodingGuess("utf-8", is_sure=True)
    # One stray byte rules UTF-8 out for chardet, and its confidence in the wrong answer can be high.
    if _is_mostly_utf8(data):
        return EncodingGuess("utf-8", is_sure=False)
    is_sure = found["encoding"] is not None and (name in _WESTERN or found["confidence"] >= _SURE)
    return EncodingGuess(name, is_sure)


def _is_mostly_utf8(data: bytes) -> bool:
    fitting = _length(data, "utf-8", "ignore")
    beyond_ascii = fitting - _length(data, "ascii", "ignore")
    stray = _length(data, "utf-8", "replace") - fitting
    return beyond_ascii > stray or beyond_ascii == stray == 1


def lost_characters(data: bytes, encoding: str) -> int:
    """How many do not fit the encoding. A U+FFFD that the file holds is not among them."""
    if encoding == "utf-8" and is_utf8(data):
        return 0
    if encoding in ("utf-16", "utf-32") and not data.startswith(tuple(_BYTE_ORDER_MARKS)):
        encoding += "-le"  # as `decode` takes it; a decoder of blocks insists on the mark
    marks = _replacement_marks(data, encoding, "replace")
    return marks and marks - _replacement_marks(data, encoding, "ignore")


def _replacement_marks(data: bytes, encoding: str, errors: str) -> int:
    return sum(block.count("\ufffd") for block in _in_blocks(data, encoding, errors))


def _length(data: bytes, encoding: str, errors: str) -> int:
    return sum(map(len, _in_blocks(data, encoding, errors)))


def _in_blocks(data: bytes, encoding: str, errors: str) -> Iterator[str]:
    blocks = (data[start : start + TEXT_BLOCK_BYTES] for start in range(0, len(data), TEXT_BLOCK_BYTES))
    return codecs.iterdecode(blocks, encoding, errors)


def utf8_blocks(stream: IO[bytes], encoding: str, lost: int) -> Iterator[bytes]:
    """The text as UTF-8 with plain line ends, in blocks of whole lines. `lost` is its `lost_characters`."""
    # Latin-1 hands every byte through, which spares sound UTF-8 being decoded and encoded again.
    source, target = ("latin-1", "latin-1") if encoding == "utf-8" and not lost else (encoding, "utf-8")
    with io.TextIOWrapper(stream, source, "replace") as text:
        while block := text.read(TEXT_BLOCK_BYTES) + text.readline():
            yield block.encode(target, "replace")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that was used: the given one, or else a detected one.

    A byte that does not fit becomes U+FFFD, so that one stray byte does not cost a whole file.
    """
    encoding = encoding or guess(data).encoding
    return data.decode(encoding, "replace").removeprefix("\ufeff"), encoding
