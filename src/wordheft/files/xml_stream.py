"""XML read as a stream, so that memory follows the text and not the markup."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html.entities import html5
from xml.parsers import expat

from wordheft.files.limits import UnreadableError

_DEEPEST = 10_000
Attributes = dict[str, str]


@lru_cache(maxsize=4096)
def _short(name: str) -> str:
    """“wordprocessingml:p”: the last word of the namespace, which all versions of a format share."""
    namespace, _, local = name.rpartition(" ")
    words = [word for word in re.findall(r"[A-Za-z][\w-]+", namespace) if word != "main"]
    return f"{words[-1]}:{local}" if words else local


class XmlReader:
    """A format overrides `start`, `text` and `end`. Nothing outside the file is ever fetched."""

    uses_namespaces = True

    def __init__(self) -> None:
        self.path: list[str] = []  # the open elements, without those inside a skipped one
        self._depth = 0
        self._skipped_depth = 0

    def start(self, name: str, attributes: Attributes) -> None: ...

    def text(self, text: str) -> None: ...

    def end(self, name: str) -> None: ...

    def skip(self, levels_up: int = 0) -> None:
        """Pass over the rest of the current element, or of one around it. Its `end` is still called."""
        self._skipped_depth = max(self._depth - levels_up, 1)

    def read(self, blocks: Iterable[bytes | str]) -> None:
        parser = expat.ParserCreate(namespace_separator=" " if self.uses_namespaces else None)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        # Entities such as &eacute; are defined in other files, mostly as HTML defines them.
        parser.UseForeignDTD(True)
        parser.SkippedEntityHandler = lambda name, _: self._text(html5.get(f"{name};", " "))
        for block in blocks:
            parser.Parse(block)
        parser.Parse(b"", True)

    def _start(self, name: str, attributes: Attributes) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise UnreadableError(f"its elements are nested more than {_DEEPEST:,} deep")
        if not self._skipped_depth:
            self.path.append(name := _short(name))
            self.start(name, attributes and {_short(key): value for key, value in attributes.items()})

    def _text(self, text: str) -> None:
        if not self._skipped_depth:
            self.text(text)

    def _end(self, _: str) -> None:
        if self._depth == len(self.path):
            self.end(self.path.pop())
        if self._depth == self._skipped_depth:
            self._skipped_depth = 0
        self._depth -= 1


class Elements(XmlReader):
    """For lists of contents and the like, which say all in their attributes."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[str, Attributes]] = []

    def start(self, name: str, attributes: Attributes) -> None:
        self.found.append((name, attributes))
