"""Word documents: paragraphs, tables, text boxes and notes, with tracked changes accepted."""

from wordheft.files.content import Prose
from wordheft.files.limits import Budget
from wordheft.files.prose.paragraphs import Paragraphs
from wordheft.files.xml_package import Package
from wordheft.files.xml_stream import Attributes, XmlReader

_W = "wordprocessingml:"
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A text box is stored a second time as a fallback; tabs are tab stops; rt is a reading aid.
_LEFT_OUT = {"markup-compatibility:Fallback", "del", "moveFrom", "pPrChange", "rPrChange", "tabs", "rt"}


def parse(data: bytes, budget: Budget) -> Prose:
    package, paragraphs = Package(data, budget), Paragraphs(budget)
    main = package.main_part("word/document.xml")
    hidden = {style for part in package.related(main, "styles") for style in _hidden_styles(package, part)}
    for part in (main, *package.related(main, "footnotes", "endnotes")):
        _WordReader(paragraphs, hidden).read(package.blocks(part))
    return Prose(paragraphs.text())


def _is_on(attributes: Attributes) -> bool:
    return attributes.get(f"{_W}val") not in ("0", "false", "off")


def _hidden_styles(package: Package, part: str) -> set[str]:
    says_hidden: dict[str, bool] = {}
    heirs: dict[str, list[str]] = {}
    style = ""
    for name, attributes in package.elements(part):
        if name == f"{_W}style":
            style = attributes.get(f"{_W}styleId", "")
        elif name == f"{_W}basedOn":
            heirs.setdefault(attributes.get(f"{_W}val", ""), []).append(style)
        elif name == f"{_W}vanish":
            says_hidden[style] = _is_on(attributes)
    hidden = [style for style, is_hidden in says_hidden.items() if is_hidden]
    for style in hidden:  # the list grows as heirs are found
        hidden += (heir for heir in heirs.pop(style, ()) if heir not in says_hidden)
    return set(hidden)


class _WordReader(XmlReader):
    def __init__(self, paragraphs: Paragraphs, hidden_styles: set[str]) -> None:
        super().__init__()
        self._paragraphs, self._hidden_styles = paragraphs, hidden_styles
        self._is_hidden = [False]  # for each open paragraph and run

    def start(self, name: str, attributes: Attributes) -> None:
        name = name.removeprefix(_W)
        if name in _LEFT_OUT or (name == "rPr" and self.path[-2] == f"{_W}pPr"):
            self.skip()
        elif name in ("p", "r"):
            self._is_hidden.append(self._is_hidden[-1])
        elif name in ("pStyle", "rStyle", "vanish") and self.path[-3] in (f"{_W}p", f"{_W}r"):
            by_style = self._is_hidden[-1] or attributes.get(f"{_W}val") in self._hidden_styles
            self._is_hidden[-1] = _is_on(attributes) if name == "vanish" else by_style
        elif name == "showingPlcHdr" and _is_on(attributes):
            self.skip(levels_up=2)  # a form field that still says “Click here to enter text”
        elif name == "txbxContent":
            self._paragraphs.open_inset(is_note=False)
        elif name in _SIGNS and not self._is_hidden[-1]:
            self._paragraphs.add(_SIGNS[name])

    def text(self, text: str) -> None:
        if self.path[-1] == f"{_W}t" and not self._is_hidden[-1]:
            self._paragraphs.add(text)

    def end(self, name: str) -> None:
        name = name.removeprefix(_W)
        if name in ("p", "r"):
            self._is_hidden.pop()
        if name == "p":
            self._paragraphs.end()
        elif name == "txbxContent":
            self._paragraphs.close_inset()
