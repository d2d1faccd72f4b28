"""The prose of a page, with a blank line after every heading, paragraph, item and cell."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from selectolax.lexbor import LexborHTMLParser, LexborNode

from wordheft.files.arrow_text import BREAK

_BLOCKS = {
    "address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "dialog", "dir", "div",
    "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6",
    "header", "hgroup", "hr", "legend", "li", "listing", "main", "menu", "nav", "ol", "p", "plaintext", "pre",
    "search", "section", "summary", "table", "td", "th", "tr", "ul", "xmp",
}  # fmt: skip
_PREFORMATTED = {"pre", "listing", "plaintext", "xmp"}
NEVER_PROSE = (
    "title", "script", "style", "noscript", "noembed", "template", "svg", "math", "iframe",
    "object", "select", "datalist", "button", "textarea", "rt", "rp",
)  # fmt: skip
# XHTML closes any element with “/>”. To an HTML parser, <script/> opens a script that never ends.
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][\w:-]*+)([^<>]*)/>", re.I)
# The parser would end the head at the first paragraph of a <noscript>, and ignore all after a <frameset>.
_MISLEADING = re.compile(
    r"<noscript\b(?:(?!<noscript).)*?</noscript\s*>|</?(?:frameset|noframes)\b[^<>]*>", re.I | re.S
)
_NESTING_TAG = re.compile(r"<(/?)(?:div|blockquote|center|section|article|[uod]l|font|span|[biu])[\s>]", re.I)
_DEEPEST_SEARCH = 2000
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_BLOCK_END = "\0"  # the parser leaves none in a text


@dataclass(slots=True, eq=False)
class Element:
    tag: str
    attributes: Mapping[str, str | None]
    parent: "Element | None"
    start: int  # its pieces of text are HtmlPage.pieces[start:end]
    end: int = 0

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute) or ""


class HtmlPage:
    """A page laid flat, so that measuring or dropping an element costs the same at any depth."""

    def __init__(self, markup: str) -> None:
        self.pieces: list[str] = []
        self.elements: list[Element] = []
        markup = _MISLEADING.sub("", _SELF_CLOSED.sub(_opened_and_closed, markup))
        parser = LexborHTMLParser(_with_bounded_searches(markup).encode("utf-8", "replace"))
        self._flatten(parser.root)
        self.root = self.elements[0]
        self.is_kept = np.ones(len(self.pieces), bool)

    def within(self, elements: Iterable[Element]) -> np.ndarray:
        """For each piece, whether one of these elements holds it."""
        changes = np.zeros(len(self.pieces) + 1, np.int64)
        for element in elements:
            changes[element.start] += 1
            changes[element.end] -= 1
        return changes.cumsum()[:-1] > 0

    def drop(self, elements: Iterable[Element]) -> None:
        self.is_kept &= ~self.within(elements)

    def prose(self) -> str:
        # A block that was dropped still keeps its neighbours apart.
        pieces = zip(self.pieces, self.is_kept.tolist(), strict=True)
        text = "".join(piece for piece, is_kept in pieces if is_kept or piece == _BLOCK_END)
        blocks = re.sub(r" ?\n ?", "\n", re.sub(" {2,}", " ", text)).split(_BLOCK_END)
        return BREAK.join(filter(None, map(str.strip, blocks)))

    def _flatten(self, root: LexborNode | None) -> None:
        waiting: list[LexborNode | Element | None] = [root]  # an Element stands for its closing tag
        parent, preformatted = None, 0
        while waiting:
            node = waiting.pop()
            if isinstance(node, Element):
                self.pieces += _BLOCK_END * (node.tag in _BLOCKS)
                node.end, parent = len(self.pieces), node.parent
                preformatted -= node.tag in _PREFORMATTED
            elif node is not None:
                waiting.append(node.next)
                if (text := node.text_content) is not None:
                    self.pieces.append(text if preformatted else _WHITE_SPACE.sub(" ", text))
                elif node.is_element_node:
                    parent = Element(node.tag or "", node.attributes, parent, len(self.pieces))
                    self.elements.append(parent)
                    self.pieces += "\n" if parent.tag == "br" else _BLOCK_END * (parent.tag in _BLOCKS)
                    preformatted += parent.tag in _PREFORMATTED
                    waiting += (parent, None if _is_never_prose(parent) else node.first_child)


def _with_bounded_searches(markup: str) -> str:
    """At each tag the parser searches all those still open, but by the standard never past a <marquee>."""
    depth = 0

    def bounded(tag: re.Match[str]) -> str:
        nonlocal depth
        depth = max(depth - 1, 0) if tag[1] else (depth + 1) % _DEEPEST_SEARCH
        return tag[0] if tag[1] or depth else f"<marquee>{tag[0]}"

    return _NESTING_TAG.sub(bounded, markup)


def _opened_and_closed(tag: re.Match[str]) -> str:
    # In <a href=/news/>, the slash is the end of the address.
    is_closed = not tag[2] or tag[2][-1] in "\"' \t\r\n"
    return f"<{tag[1]}{tag[2]}></{tag[1]}>" if is_closed else tag[0]


def _is_never_prose(element: Element) -> bool:
    is_hidden = "hidden" in element.attributes and element.get("hidden") != "until-found"
    return is_hidden or element.tag in NEVER_PROSE
