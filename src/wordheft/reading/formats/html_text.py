"""The prose of an HTML tree, with a blank line after every heading, paragraph, item and cell."""

import re

from lxml import etree, html

from wordheft.reading.texts import BREAK

_BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "caption",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "figcaption",
        "figure",
        "footer",
        "form",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "legend",
        "li",
        "main",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "td",
        "th",
        "tr",
        "ul",
    ]
)
_NEVER_PROSE = (
    "//head | //script | //style | //noscript | //template | //svg | //math | //iframe | //object | //select"
    " | //button | //textarea | //rt | //rp | //*[@hidden]"
)


def parse_html(markup: str) -> html.HtmlElement:
    # The text is already decoded, so whatever encoding the page declares must not apply again.
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode("utf-8", "replace"), parser)
    root = html.Element("html") if root is None else root
    drop(root.xpath(_NEVER_PROSE))
    return root


def drop(elements: list[html.HtmlElement]) -> None:
    """Empty the elements but leave them in place, where they still keep their neighbours apart."""
    for element in elements:
        element.clear(keep_tail=True)


def prose(root: html.HtmlElement) -> str:
    blocks: list[list[str]] = [[]]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in _BLOCKS:
            blocks.append([])
        elif element.tag == "br" and event == "start":
            blocks[-1].append("\n")
        text = element.text if event == "start" else element.tail if element is not root else None
        if text:
            is_preformatted = element.tag == "pre" and event == "start"
            blocks[-1].append(text if is_preformatted else re.sub(r"[ \t\r\n]+", " ", text))
    texts = (re.sub(r" *\n *", "\n", re.sub(" {2,}", " ", "".join(block))).strip() for block in blocks)
    return BREAK.join(filter(None, texts))
