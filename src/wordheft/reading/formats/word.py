"""Word documents: paragraphs, tables, text boxes and notes, with tracked changes accepted."""

import io
from collections.abc import Iterator

import docx
from docx.oxml import parse_xml
from lxml import etree

from wordheft.reading.archives import check_office_file
from wordheft.reading.content import Prose
from wordheft.reading.limits import Budget
from wordheft.reading.texts import BREAK

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SIGNS = {f"{_W}tab": "\t", f"{_W}ptab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# A text box is stored a second time as a fallback; the properties hold tab stops; rt is a reading aid.
_LEFT_OUT = {"{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"} | {
    f"{_W}{tag}" for tag in ("del", "moveFrom", "pPr", "rt")
}


def parse(data: bytes, budget: Budget) -> Prose:
    check_office_file(data, budget)
    document = docx.Document(io.BytesIO(data))
    notes = [
        parse_xml(relation.target_part.blob)
        for relation in document.part.rels.values()
        if relation.reltype.endswith(("/footnotes", "/endnotes"))
    ]
    # python-docx's own `paragraphs` miss tables, text boxes, content controls and tracked insertions.
    texts = (text.strip() for root in (document.element, *notes) for text in _paragraphs(root))
    return Prose(BREAK.join(filter(None, texts)))


def _paragraphs(root: etree._Element) -> Iterator[str]:
    open_paragraphs: list[list[str]] = [[]]  # a text box nests paragraphs inside a paragraph
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            if element.tag == f"{_W}p":
                yield "".join(open_paragraphs.pop())
        elif element.tag in _LEFT_OUT:
            walk.skip_subtree()
        elif element.tag == f"{_W}p":
            open_paragraphs.append([])
        elif element.tag == f"{_W}t":
            open_paragraphs[-1].append(element.text or "")
        elif element.tag in _SIGNS:
            open_paragraphs[-1].append(_SIGNS[element.tag])
