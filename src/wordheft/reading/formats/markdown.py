"""Markdown, without its markup, front matter and code blocks."""

import re

from markdown_it import MarkdownIt

from wordheft.reading.content import Prose
from wordheft.reading.formats.html_text import drop, parse_html, prose
from wordheft.reading.limits import Budget
from wordheft.reading.texts import with_plain_line_ends

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=[\w\"'-]+ *[:=]).*?\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S
)
# CommonMark has no footnotes or task lists, and would leave their marks in the text.
_MARKS = re.compile(r"\[\^[^\]\s]{1,50}\]:?|(?<=[-*+] )\[[ xX]\] ")


def parse(text: str, budget: Budget) -> Prose:
    text = _MARKS.sub("", _FRONT_MATTER.sub("", with_plain_line_ends(text)))
    # With `breaks`, a line end survives, and a word hyphenated across it can be mended.
    renderer = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    # Indented text is more often a typist's paragraph than code, so only fenced code is left out.
    root = parse_html(f"<body>{renderer.disable('code').render(text)}")
    drop(root.xpath("//pre[code]"))
    return Prose(prose(root))
