"""PowerPoint files: each slide that is shown, with its diagrams and the speaker's notes, as a page."""

import re
from itertools import accumulate

from wordheft.files.arrow_text import BREAK
from wordheft.files.content import Pages, Prose
from wordheft.files.limits import Budget
from wordheft.files.prose.paragraphs import Paragraphs
from wordheft.files.xml_package import Package
from wordheft.files.xml_stream import Attributes, XmlReader

_ON_EVERY_SLIDE = ("dt", "ftr", "hdr", "sldNum")
_USUAL_NAME = re.compile(r"ppt/slides/slide(\d+)\.xml")


def parse(data: bytes, budget: Budget) -> Prose:
    package = Package(data, budget)
    done: set[str] = set()
    texts = {
        number: text
        for number, slide in enumerate(_slides(package), 1)
        if (text := _slide_text(package, slide, done, budget))
    }
    starts = accumulate((len(text) + len(BREAK) for text in texts.values()), initial=0)
    return Prose(BREAK.join(texts.values()), Pages(tuple(starts)[:-1], tuple(texts)) if texts else None)


def _slides(package: Package) -> list[str]:
    """In the order of the show, or by their numbers where a program has written no list of them."""
    main = package.main_part("ppt/presentation.xml")
    parts = {each.id: each.part for each in package.relationships(main) if each.kind == "slide"}
    ids = (each.get("relationships:id", "") for _, each in package.elements(main))
    numbers = {part: int(match[1]) for part in package if (match := _USUAL_NAME.fullmatch(part))}
    return list(dict.fromkeys(parts[id] for id in ids if id in parts)) or sorted(
        numbers, key=numbers.__getitem__
    )


def _slide_text(package: Package, slide: str, done: set[str], budget: Budget) -> str:
    paragraphs = Paragraphs(budget)
    reader = _SlideReader(paragraphs)
    for part in (slide, *package.related(slide, "diagramData"), *package.related(slide, "notesSlide")):
        if part not in done and not reader.is_hidden:
            done.add(part)
            reader.read(package.blocks(part))
    return paragraphs.text()


class _SlideReader(XmlReader):
    def __init__(self, paragraphs: Paragraphs) -> None:
        super().__init__()
        self._paragraphs = paragraphs
        self.is_hidden = False

    def start(self, name: str, attributes: Attributes) -> None:
        if name == "presentationml:sld" and attributes.get("show") in ("0", "false"):
            self.is_hidden = True
            self.skip()
        elif name == "presentationml:ph" and attributes.get("type") in _ON_EVERY_SLIDE:
            self.skip(levels_up=3)  # the shape that it describes
        elif name == "markup-compatibility:Fallback":
            self.skip()
        elif name == "drawingml:br":
            self._paragraphs.add("\n")

    def text(self, text: str) -> None:
        if self.path[-1] == "drawingml:t":
            self._paragraphs.add(text)

    def end(self, name: str) -> None:
        if name == "drawingml:p":
            self._paragraphs.end()
