"""Bytes to text. Where neither the user nor the file names the encoding, chardet does."""

from __future__ import annotations

import codecs
from typing import NamedTuple

from wordheft.errors import WordheftError
from wordheft.files.limits import UnreadableError

# What the app offers to choose from. It does not limit what is detected.
COMMON_ENCODINGS = (
    "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "windows-1252", "iso8859-15", "mac-roman", "cp850",
    "windows-1250", "iso8859-2", "windows-1257", "windows-1254", "windows-1258",
    "windows-1251", "iso8859-5", "koi8-r", "koi8-u", "cp866",
    "windows-1253", "iso8859-7", "windows-1255", "windows-1256",
    "cp874", "gb18030", "big5", "cp932", "euc-jp", "iso2022-jp-2", "cp949",
)  # fmt: skip

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, with which it starts
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Wrong answers stay below this confidence (benchmarks/decoding.py); outside Unicode, so do many right ones.
_SURE = 0.6

COLOUR_CODE = r"(?:\x1b\(B)?\x1b\[[0-9:;?]*[A-Za-z]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"


class EncodingGuess(NamedTuple):
    encoding: str
    is_sure: bool


def encoding_name(encoding: str) -> str:
    """One spelling for each encoding: that of COMMON_ENCODINGS, where it is among them."""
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
    """chardet follows the declaration in HTML or XML, but drops a byte order mark for one stray byte."""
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
    if found["encoding"] is None and (b"\0" in data or found["mime_type"] != "application/octet-stream"):
        raise UnreadableError("it does not hold text, whatever its ending says")
    name = encoding_name(found["encoding"] or "windows-1252")
    if name == "windows-1252" and data.isascii():
        return EncodingGuess("utf-8", is_sure=True)
    return EncodingGuess(name, is_sure=bool(found["encoding"]) and found["confidence"] >= _SURE)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding that was used: the given one, or else a detected one.

    A byte that does not fit becomes U+FFFD, so that one stray byte does not cost a whole file.
    """
    encoding = encoding or guess(data).encoding
    return data.decode(encoding, "replace").removeprefix("\ufeff"), encoding
