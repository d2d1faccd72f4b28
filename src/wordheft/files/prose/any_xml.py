"""XML of any kind as one text, with what TEI and JATS mark as apparatus left out."""

import re
from xml.parsers import expat

from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.prose.paragraphs import Paragraphs
from wordheft.files.xml_stream import Attributes, XmlReader

# Inside one of these, or beside text, an element is part of the sentence unless it is itself listed.
_PARAGRAPHS = {"p", "para", "ab", "head", "item", "li", "cell", "td", "th", "u", "speaker", "lg"}
_PARAGRAPHS |= {f"h{level}" for level in range(1, 7)}
_BLOCKS = _PARAGRAPHS | {"div", "list", "table", "sp", "stage"}
# These are part of a sentence wherever they stand.
_INLINE = {"hi", "emph", "foreign", "name", "persName", "placeName", "orgName", "rs", "seg", "choice", "pc"}
_INLINE |= {"c", "w", "s", "span", "i", "b", "em", "strong", "italic", "bold"}
_SPACED = {"w": " ", "s": " ", "l": "\n"}
_LINE_ENDS = {"lb", "pb", "cb", "br"}
_NOTES = {"note", "fn", "footnote"}
_LEFT_OUT = {
    *("teiHeader", "facsimile", "standOff", "fw", "del", "rdg", "figDesc", "gap", "binaryObject"),
    *("journal-meta", "ref-list", "math", "tex-math", "script", "style", "binary", "binData", "binaryData"),
}
# Of an editor's two versions, the corrected, modern or written-out one is read.
_OTHER_VERSIONS = {"sic", "orig", "abbr", "am"}

_JOINT = "\0"  # no XML holds this; it marks a line end inside a word
_AT_A_JOINT = re.compile(rf"[-¬\u00ad\u2e17]? ?{_JOINT} ?")
_BLOCK_CHARACTERS = 1 << 20


class ProseReader(XmlReader):
    uses_namespaces = False  # which lets a prefix go undeclared

    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self.budget, self._paragraphs = budget, Paragraphs(budget)
        self._is_in_prose = [False]  # for each open element: is it, or one around it, running text?
        # What separates the next text from the last. Only text after an element shows that it was inline.
        self._may_break = False
        self._line_end = ""

    def read_whole(self, markup: str) -> None:
        markup = markup.lstrip()
        try:
            self.read(markup[at : at + _BLOCK_CHARACTERS] for at in range(0, len(markup), _BLOCK_CHARACTERS))
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise UnreadableError(f"its XML is broken on line {error.lineno:,} ({cause})") from None

    def take_text(self) -> str:
        """What was read since the last call."""
        text = _AT_A_JOINT.sub("", re.sub(" {2,}", " ", self._paragraphs.text()))
        self._paragraphs = Paragraphs(self.budget)
        return re.sub(r" ?\n ?", "\n", text).replace("¬\n", "-\n").replace("\u2e17\n", "-\n")

    def start(self, name: str, attributes: Attributes) -> None:
        name = local_name(name)
        is_inline = name not in _BLOCKS and (self._is_in_prose[-1] or name in _INLINE)
        self._is_in_prose.append(is_inline or name in _PARAGRAPHS)
        is_other_version = name in _OTHER_VERSIONS and "choice" in map(local_name, self.path[-3:-1])
        is_note_number = attributes.get("ref-type") in ("fn", "bibr")
        if name in _LEFT_OUT or is_other_version or is_note_number:
            self.skip()
        elif name in _NOTES and is_inline:
            self._paragraphs.open_inset(is_note=True)
        elif name in _LINE_ENDS:
            self._line_end = _JOINT if attributes.get("break") == "no" else self._line_end or "\n"
        elif name in _SPACED:
            self._line_end = self._line_end or _SPACED[name]
        elif not is_inline and (self._may_break or name in _BLOCKS):
            self._paragraphs.end()
            self._may_break = False

    def text(self, text: str) -> None:
        if not text.isspace():
            self._is_in_prose[-1], self._may_break = True, False
            self._paragraphs.add(self._line_end)
            self._line_end = ""
        if not self._line_end and local_name(self.path[-1]) != "choice":
            self._paragraphs.add(re.sub(r"[ \t\r\n]+", " ", text))

    def end(self, name: str) -> None:
        name = local_name(name)
        self._is_in_prose.pop()
        if name in _NOTES and self._is_in_prose[-1]:
            self._paragraphs.close_inset()
        elif name in _BLOCKS:
            self._paragraphs.end()
        elif name not in _INLINE and name not in _LINE_ENDS and not self._is_in_prose[-1]:
            self._may_break = True


def local_name(name: str) -> str:
    return name.rpartition(":")[2]
