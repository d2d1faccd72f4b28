"""Bytes to text. chardet names the encoding; all that is chosen here is which ones it may name."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from wordheft.errors import WordheftError
from wordheft.files.limits import UnreadableError

if TYPE_CHECKING:
    from chardet.pipeline import DetectionResult

COMMON_ENCODINGS = (
    "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "windows-1252", "iso8859-15", "mac-roman", "cp850",
    "windows-1250", "iso8859-2", "windows-1257", "windows-1254", "windows-1258",
    "windows-1251", "iso8859-5", "koi8-r", "koi8-u", "cp866",
    "windows-1253", "iso8859-7", "windows-1255", "windows-1256",
    "cp874", "gb18030", "big5", "cp932", "euc-jp", "iso2022-jp-2", "cp949",
)  # fmt: skip

# Offered all it knows, chardet takes three times as long and errs more on short texts. Three common ones
# win when they should not: ISO 8859-15 and cp850 over Windows-1252, and Mac Roman in UTF-8 with a stray byte.
# Latin-1, which every byte fits, takes such UTF-8 instead; read so, it is mended like doubly encoded text.
IN_TEXT = frozenset(
    {*COMMON_ENCODINGS, "ascii", "utf-8-sig", "latin-1"} - {"iso8859-15", "cp850", "mac-roman"}
)
# chardet follows the declaration in HTML or XML only if it may name that encoding.
IN_MARKUP = IN_TEXT | {
    *(f"iso8859-{part}" for part in (3, 4, 6, 8, 9, 10, 13, 14, 15, 16)),
    *("shift_jis", "euc-kr", "tis-620", "mac-cyrillic"),
}
# Windows writes the names in a zip in the DOS code page of its language; a few other packers do not.
IN_ZIP_NAMES = frozenset({
    "ascii", "utf-8", "cp850", "cp852", "cp857", "cp737", "cp862", "cp866", "cp874",
    "cp932", "gb18030", "big5", "cp949", "windows-1252", "windows-1251",
})  # fmt: skip

# Wrong answers stay below this confidence (benchmarks/decoding.py); outside Unicode, so do many right ones.
_SURE = 0.6

COLOUR_CODE = r"(?:\x1b\(B)?\x1b\[[0-9:;?]*[A-Za-z]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"
_COLOUR_CODE = re.compile(COLOUR_CODE.encode())
# Word saves its own hyphens and line breaks as control bytes.
_WORD_MARKS = {b"\x1e": b"-", b"\x1f": b"-", b"\x0b": b"\n", b"\x0c": b"\n"}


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


def guess(data: bytes, among: frozenset[str] = IN_TEXT) -> EncodingGuess:
    # After a plus sign chardet would look for UTF-7, which it may not name, and that is slow.
    found = _detector(among)(_without_control_codes(data).replace(b"+", b"-"))
    if found.encoding is None:
        raise UnreadableError("it does not hold text, whatever its ending says")
    name = encoding_name(found.encoding)
    # Windows-1252 is Latin-1 with quotes and dashes in the place of control codes.
    return EncodingGuess("windows-1252" if name == "iso8859-1" else name, found.confidence >= _SURE)


@cache
def _detector(among: frozenset[str]) -> Callable[[bytes], DetectionResult]:
    """`chardet.detect` without its last step, a guess at the language, which is 90% of a small file's time.

    The name is private, so the package allows only the minor version of chardet that was tested.
    """
    from chardet import EncodingEra
    from chardet.pipeline.orchestrator import _run_pipeline_core
    from chardet.registry import normalize_encodings

    allowed = normalize_encodings(among, "among")
    return lambda data: _run_pipeline_core(data, EncodingEra.ALL, len(data) + 1, include_encodings=allowed)[0]


def _without_control_codes(data: bytes) -> bytes:
    """Those that belong in a text would make it look binary. Nothing is copied unless there is one."""
    for mark, plain in _WORD_MARKS.items():
        data = data.replace(mark, plain)
    return _COLOUR_CODE.sub(b" ", data) if b"\x1b" in data else data


def detect(data: bytes) -> str:
    return guess(data).encoding


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that was used: the given one, or else a detected one.

    A byte that does not fit becomes U+FFFD, so that one stray byte does not cost a whole file.
    """
    encoding = encoding or detect(data)
    return data.decode(encoding, "replace").removeprefix("\ufeff"), encoding
