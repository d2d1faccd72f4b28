"""Rich Text Format, read like Word's. The libraries for it lose footnotes and count hidden text."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, replace

import ftfy.bad_codecs  # noqa: F401 (registers the “sloppy” codecs)

from wordheft.files.arrow_text import with_whole_characters
from wordheft.files.content import Prose
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.prose.paragraphs import Paragraphs

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?[0-9]{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<plain>[^\\{}\r\n\0]+)",
    re.S,
)
_DEEPEST = 10_000
_PARAGRAPH_ENDS = {"par", "sect", "page", "cell", "nestcell", "row", "\n", "\r"}
_SIGNS = {
    "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’",
    "ldblquote": "“", "rdblquote": "”", "emspace": " ", "enspace": " ", "qmspace": " ",
    "zwnj": "\u200c", "zwj": "\u200d", "~": "\u00a0", "_": "-",
}  # fmt: skip
# Newer kinds of group need no listing, since they start with \*.
_LEFT_OUT = {
    "fonttbl", "colortbl", "stylesheet", "info", "listtable", "listoverridetable", "revtbl", "pict",
    "objdata", "fldinst", "listtext", "pntext", "pntxta", "pntxtb", "nonshppict", "nonesttables",
    "shprslt", "sp", "xe", "tc", "NeXTGraphic",
    *(f"{place}{pages}" for place in ("header", "footer") for pages in ("", "l", "r", "f")),
}  # fmt: skip
_INSETS = {"footnote": True, "shptxt": False}  # is it a note?
_READ_DESPITE_STAR = {"footnote", "shpinst"}
_DOCUMENT_ENCODINGS = {"mac": "mac-roman", "pc": "cp437", "pca": "cp850"}
# A font's \fcharset. Any other number means the document's own code page.
_FONT_ENCODINGS = {
    77: "mac-roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253", 162: "cp1254",
    163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250",
}  # fmt: skip


def parse(data: bytes, budget: Budget) -> Prose:
    start = data.find(b"{\\rtf", 0, 100)
    if start < 0:
        raise UnreadableError("it is not really RTF; open it and save a new copy")
    paragraphs = Paragraphs(budget)
    _RtfReader(paragraphs).read(data[start:])
    return Prose(with_whole_characters(paragraphs.text()))


@dataclass(slots=True)
class _Group:
    """The formatting between a pair of braces."""

    font: int | None = None
    stand_ins: int = 1  # how many characters follow each \u, for programs that do not know it
    is_left_out: bool = False
    is_hidden: bool = False
    is_deleted: bool = False
    is_inset: bool = False


class _RtfReader:
    def __init__(self, paragraphs: Paragraphs) -> None:
        self._paragraphs = paragraphs
        self._groups = [_Group()]
        self._encoding = "cp1252"
        self._font_encodings: dict[int | None, str] = {}
        self._default_font: int | None = None
        self._bytes = bytearray()  # gathered before decoding, since a character may take two
        self._stand_ins = 0
        self._is_after_star = False

    def read(self, data: bytes) -> None:
        position = 0
        while token := _TOKEN.search(data, position):
            position = token.end()
            if token["plain"] or token["hex"] or token["symbol"] in (b"\\", b"{", b"}"):
                self._gather(token["plain"] or token["symbol"] or bytes.fromhex(token["hex"].decode()))
                continue
            self._flush()
            if token["brace"] == b"{":
                self._open_group()
            elif token["brace"]:
                self._close_group()
                if len(self._groups) == 1:
                    return
            elif token["word"] == b"bin":
                position += max(int(token["number"] or 0), 0)
            else:
                word = (token["word"] or token["symbol"]).decode("latin-1")
                self._control(word, int(token["number"] or 1))
        raise UnreadableError("it stops before its end; open it and save a new copy")

    def _open_group(self) -> None:
        if len(self._groups) > _DEEPEST:
            raise UnreadableError(f"its groups are nested more than {_DEEPEST:,} deep")
        self._groups.append(replace(self._groups[-1], is_inset=False))

    def _close_group(self) -> None:
        if self._groups.pop().is_inset:
            self._paragraphs.close_inset()

    def _control(self, word: str, number: int) -> None:
        group = self._groups[-1]
        is_unknown_group = self._is_after_star and word not in _READ_DESPITE_STAR
        self._is_after_star = word == "*"
        if word in _LEFT_OUT or is_unknown_group:
            group.is_left_out = True
        elif word in _INSETS and not group.is_inset:
            group.is_inset = True
            self._paragraphs.open_inset(is_note=_INSETS[word])
        elif word in _PARAGRAPH_ENDS and not group.is_left_out:
            self._paragraphs.end()
        elif word in _SIGNS:
            self._add(_SIGNS[word])
        elif word == "u":
            self._add(chr(number % 0x10000))
            self._stand_ins = group.stand_ins
        else:
            self._set(group, word, number)

    def _set(self, group: _Group, word: str, number: int) -> None:
        match word:
            case "f":
                group.font = number
            case "uc":
                group.stand_ins = max(number, 0)
            case "v":
                group.is_hidden = bool(number)
            case "deleted":
                group.is_deleted = bool(number)
            case "plain":
                group.font, group.is_hidden, group.is_deleted = None, False, False
            case "deff":
                self._default_font = number
            case "fcharset" if number in _FONT_ENCODINGS:
                self._font_encodings[group.font] = _FONT_ENCODINGS[number]
            case "ansicpg":
                with suppress(LookupError):
                    self._encoding = codecs.lookup("mac-roman" if number == 10000 else f"cp{number}").name
            case _:
                self._encoding = _DOCUMENT_ENCODINGS.get(word, self._encoding)

    def _gather(self, data: bytes) -> None:
        if not self._groups[-1].is_left_out:
            self._bytes += data[self._stand_ins :]
        self._stand_ins = max(self._stand_ins - len(data), 0)

    def _flush(self) -> None:
        self._stand_ins = 0
        if self._bytes:
            font = self._groups[-1].font
            encoding = self._font_encodings.get(self._default_font if font is None else font, self._encoding)
            # Like Windows, a sloppy codec drops no byte. So UTF-8 from a script can be mended later.
            self._add(self._bytes.decode(encoding.replace("cp125", "sloppy-cp125"), "replace"))
            self._bytes.clear()

    def _add(self, text: str) -> None:
        group = self._groups[-1]
        if not (group.is_left_out or group.is_hidden or group.is_deleted):
            self._paragraphs.add(text)
