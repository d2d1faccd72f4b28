"""The encodings that a user may choose from, and how a file reads in each."""

import codecs
import re
from itertools import islice

# The commonest come first. The list does not limit what is detected or typed.
COMMON_ENCODINGS = (
    "utf-8", "windows-1252", "mac-roman", "windows-1250", "windows-1251", "gb18030", "cp932", "cp949", "big5",
    "windows-1253", "windows-1254", "windows-1255", "windows-1256", "windows-1257", "windows-1258", "cp874",
    "iso8859-15", "iso8859-2", "iso8859-5", "iso8859-7", "koi8-r", "koi8-u", "cp850", "cp866", "euc-jp",
    "iso2022-jp-2", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
)  # fmt: skip

_FROM_FIRST_ACCENT = re.compile(rb"[\x80-\xff][^\r\n]*")
_LINES_COMPARED, _BYTES_BEFORE, _BYTES_AFTER = 100, 12, 32


def telling_line(data: bytes) -> bytes:
    """A piece of a line with many bytes outside ASCII, on which encodings disagree."""
    starts = (found.start() for found in islice(_FROM_FIRST_ACCENT.finditer(data), _LINES_COMPARED))
    pieces = (
        re.split(rb"[\r\n]", data[max(start - _BYTES_BEFORE, 0) : start])[-1]
        + data[start : start + _BYTES_AFTER].splitlines()[0]
        for start in starts
    )
    return max(pieces, key=lambda piece: sum(byte > 0x7F for byte in piece), default=b"")


def readings(line: bytes, guessed: str) -> dict[str, str]:
    """The line in the guessed encoding, and in each common one that fits it and reads it another way."""
    found = {guessed: _read(line, guessed)}
    for encoding in COMMON_ENCODINGS:
        if not encoding.startswith(("utf-16", "utf-32")):  # these cannot start in the middle of a file
            text = _read(line, encoding)
            if "\ufffd" not in text and text.isprintable() and text not in found.values():
                found[encoding] = text
    return found


def _read(line: bytes, encoding: str) -> str:
    # The piece may end within a character, which this decoder holds back.
    return " ".join(codecs.getincrementaldecoder(encoding)("replace").decode(line).split())
