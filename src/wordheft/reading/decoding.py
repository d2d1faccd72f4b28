"""Bytes to text."""

import codecs

from wordheft.errors import WordheftError
from wordheft.reading.limits import UnreadableError

COMMON_ENCODINGS = (
    "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "windows-1252", "iso8859-15", "mac-roman", "cp850",
    "windows-1250", "iso8859-2", "windows-1257", "windows-1254", "windows-1258",
    "windows-1251", "koi8-r", "koi8-u", "cp866", "windows-1253", "windows-1255", "windows-1256",
    "cp874", "gb18030", "big5", "cp932", "euc-jp", "iso2022-jp-2", "cp949",
)  # fmt: skip

# Offered all it knows, chardet takes three times as long and finds DOS and Mac code pages in short
# Windows texts. ISO 8859-15 is left out because it wins over Windows-1252 and then loses the quotes.
_DETECTED = {*COMMON_ENCODINGS, "ascii", "utf-8-sig"} - {"iso8859-15"}

# Word saves its own hyphens and line breaks as control bytes, which would make a short text look binary.
_WORD_MARKS = {b"\x1e": b"-", b"\x1f": b"-", b"\x0b": b"\n", b"\x0c": b"\n"}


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


def detect(data: bytes) -> str:
    import chardet

    for mark, plain in _WORD_MARKS.items():
        data = data.replace(mark, plain)  # copies only where there is one
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_DETECTED, compat_names=False)[
        "encoding"
    ]
    if found is None:
        raise UnreadableError("it does not hold text, whatever its ending says")
    return encoding_name(found)


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that was used: the given one, or else a detected one.

    A byte that does not fit becomes U+FFFD, so that one stray byte does not cost a whole file.
    """
    encoding = encoding or detect(data)
    return data.decode(encoding, "replace").removeprefix("\ufeff"), encoding
