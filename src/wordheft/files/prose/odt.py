"""OpenDocument texts, as LibreOffice saves them: read like Word's."""

import re

from wordheft.files.content import Prose
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.prose.paragraphs import Paragraphs
from wordheft.files.xml_package import Package
from wordheft.files.xml_stream import Attributes, XmlReader

_PARAGRAPHS = {"text:p", "text:h"}
_SIGNS = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_INSETS = {"text:note": True, "drawing:text-box": False, "drawing:custom-shape": False}  # is it a note?
_LEFT_OUT = {
    *("office:annotation", "office:binary-data", "drawing:object", "svg-compatible:desc"),
    *("svg-compatible:title", "text:note-citation", "text:number", "text:placeholder", "text:ruby-text"),
    *("text:script", "text:tracked-changes", "text:index-title-template"),
}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


def parse(data: bytes, budget: Budget) -> Prose:
    package, paragraphs = Package(data, budget), Paragraphs(budget)
    if any(name == "manifest:encryption-data" for name, _ in package.elements("META-INF/manifest.xml")):
        raise UnreadableError("it is locked with a password; save a copy without one")
    reader = _OpenDocumentReader(paragraphs)
    for part in ("styles.xml", "content.xml") if "styles.xml" in package else ("content.xml",):
        reader.read(package.blocks(part))
    return Prose(paragraphs.text())


class _OpenDocumentReader(XmlReader):
    def __init__(self, paragraphs: Paragraphs) -> None:
        super().__init__()
        self._paragraphs = paragraphs
        self._open_paragraphs = 0
        self._style = ""
        self._hidden_styles: set[str] = set()

    def start(self, name: str, attributes: Attributes) -> None:
        self._open_paragraphs += name in _PARAGRAPHS
        if name in _INSETS:
            self._paragraphs.open_inset(is_note=_INSETS[name])
        elif name == "style:style":
            self._style = attributes.get("style:name", "")
            self._set_hidden(attributes.get("style:parent-style-name") in self._hidden_styles)
        elif name == "style:text-properties" and "text:display" in attributes:
            self._set_hidden(attributes["text:display"] == "none")
        # The master styles hold the headers and footers.
        elif name in _LEFT_OUT or name == "office:master-styles" or self._is_hidden(attributes):
            self.skip()
        elif name in _SIGNS:
            self._paragraphs.add(_SIGNS[name])

    def text(self, text: str) -> None:
        if self._open_paragraphs:
            self._paragraphs.add(_WHITE_SPACE.sub(" ", text))

    def end(self, name: str) -> None:
        if name in _PARAGRAPHS:
            self._open_paragraphs -= 1
            self._paragraphs.end()
        elif name in _INSETS:
            self._paragraphs.close_inset()

    def _set_hidden(self, is_hidden: bool) -> None:
        (self._hidden_styles.add if is_hidden else self._hidden_styles.discard)(self._style)

    def _is_hidden(self, attributes: Attributes) -> bool:
        return (
            attributes.get("text:style-name") in self._hidden_styles
            or attributes.get("text:is-hidden") == "true"
            or (self.path[-1] == "text:section" and attributes.get("text:display") == "none")
        )
