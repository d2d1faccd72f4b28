"""Markdown, without its markup, front matter and code blocks."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, paragraph

from wordheft.files.arrow_text import with_plain_line_ends
from wordheft.files.content import Prose
from wordheft.files.limits import Budget
from wordheft.files.prose.html_text import NEVER_PROSE, HtmlPage

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=[\w\"'-]+ *[:=]).*?\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S
)
# CommonMark has no footnotes or task lists, and would leave their marks in the text.
_MARKS = re.compile(r"\[\^[^\]\s]{1,50}\]:?|(?<=[-*+] )\[[ xX]\] ")
# What opens a part that is no prose. Where the writer only mentions it, nothing closes that part.
_OPENER = re.compile(rf"<({'|'.join(NEVER_PROSE)}|plaintext|xmp)(?=[\s/>])([^<>]*)>?|<!--", re.I)
# The parser drops whatever is nested deeper than its limit. A list takes two levels.
_DEEPEST = 60


def parse(text: str, budget: Budget) -> Prose:
    text = _MARKS.sub("", _FRONT_MATTER.sub("", with_plain_line_ends(text)))
    markdown = _markdown()
    render = markdown.renderer.render
    tokens = [token for token in markdown.parse(text) if token.type != "fence"]
    for token in tokens:
        if token.type in ("inline", "html_block"):
            html = render([token], markdown.options, {})
            token.type, token.content = "html_block", _OPENER.sub(_unless_left_open, html)
    page = HtmlPage(f"<body>{render(tokens, markdown.options, {})}")
    page.drop(
        code for code in page.elements if code.tag == "code" and code.parent and code.parent.tag == "pre"
    )
    return Prose(page.prose())


@cache
def _markdown() -> MarkdownIt:
    # With `breaks`, a line end survives, and a word hyphenated across it can be mended.
    markdown = MarkdownIt("commonmark", {"breaks": True, "maxNesting": _DEEPEST + 5})
    # Indented text is more often a typist's paragraph than code, so only fenced code is left out.
    markdown.enable(["table", "strikethrough"]).disable("code")
    markdown.block.ruler.at(
        "html_block", _closed_html_block, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    markdown.block.ruler.before("table", "too_deep", _too_deep)
    return markdown


def _too_deep(state: StateBlock, first_line: int, last_line: int, silent: bool) -> bool:
    return state.level >= _DEEPEST and paragraph(state, first_line, last_line, silent)


def _closed_html_block(state: StateBlock, first_line: int, last_line: int, silent: bool) -> bool:
    opener = _OPENER.match(state.src, state.bMarks[first_line] + state.tShift[first_line])
    return (not opener or _is_closed(opener)) and html_block(state, first_line, last_line, silent)


def _is_closed(opener: re.Match[str]) -> bool:
    """Whether its closing tag comes before another one like it opens."""
    next_tag = re.compile(rf"<(/)?{opener[1]}(?=[\s/>])" if opener[1] else "<!--|(-->)", re.I)
    found = next_tag.search(opener.string, opener.end())
    return bool(found and found[1])


def _unless_left_open(opener: re.Match[str]) -> str:
    if _is_closed(opener):
        return opener[0]
    return " " if opener[2] else opener[0].replace("<", "&lt;")
