"""Takes HTML and forum tags out of the cells of a table.

A cell is typed text that may hold tags, so only known tags go. An HTML parser would drop “<name@example.org>”
and all between “x<y” and the next “>”, would join the cell's paragraphs, and takes four times as long.
"""

import html
import html.entities
import re

import pyarrow as pa
import pyarrow.compute as pc

from wordheft.files.arrow_text import BREAK, chunks_with_matches, to_array

_BLOCKS = (
    "address|article|aside|blockquote|body|caption|center|dd|div|dl|dt|figcaption|figure|footer|h[1-6]|head"
    "|header|hr|html|li|main|ol|p|pre|section|table|tbody|td|tfoot|th|thead|title|tr|ul"
)
_INLINE = (
    r"a|abbr|b|big|br|cite|code|del|em|font|i|iframe|img|inf|ins|kbd|link|mark|meta|q|s|small|span|strike|strong"
    r"|sub|sup|time|tt|u|wbr|\w+:\w+"
)
_ATTRIBUTES = (
    r"""(?:\s+(?:[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>][^\s<>]*)|nowrap|allowfullscreen|hidden))*"""
)
_TAG = rf"</?({_BLOCKS}|{_INLINE}){_ATTRIBUTES}\s*/?>"
_FORUM_TAG = r"\[(b|i|u|h[1-3]|url|quote|spoiler|list|strike)(?:=[^\]\[]*)?\]"
_ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});"
_ANY_MARKUP = r"<[a-zA-Z/!@#][^<>]*>|&#?\w+;|\[/\w+\]"

# Slack writes a mention as <@U02AB12CD>, and a link or channel as <address|its words>.
_SLACK_TAGS = re.compile(r"<(?:[@#][A-Z0-9]{8,}|https?://[^\s<>|]+(?=\|)|!here|!channel)(?:\|([^<>]*))?>")
_TAGS = re.compile(_TAG, re.I)
_FORUM_TAGS = re.compile(_FORUM_TAG.replace(r"\[(", r"\[/?(", 1), re.I)
_ENTITIES = re.compile(_ENTITY)
_IS_BLOCK = re.compile(_BLOCKS, re.I)
# Each stops at the next of its kind, so that many which are never closed cost no more than one.
_UNSEEN = re.compile(
    r"<(script|style)\b[^<>]*>(?:(?!<\1).)*?</\1\s*>|<!--(?:(?!<!--).)*?-->|<!doctype[^<>]*>", re.I | re.S
)
_BLANK_LINES = re.compile(r"\n[^\S\n]*+\n\s*+")
_MOST_ESCAPINGS = 3


def without_markup(column: pa.ChunkedArray) -> tuple[pa.ChunkedArray, int]:
    """The cells' prose, and how many held HTML tags or entities, as scraped reviews often do."""
    chunks, changed = [], 0
    for chunk, suspects in chunks_with_matches(column, _ANY_MARKUP):
        cells = chunk.filter(suspects).to_pylist()
        plain = list(map(_prose, cells))
        differing = sum(before != after for before, after in zip(cells, plain, strict=True))
        chunks.append(pc.replace_with_mask(chunk, suspects, to_array(plain)) if differing else chunk)
        changed += differing
    return pa.chunked_array(chunks, column.type), changed


def _prose(cell: str) -> str:
    text, had_tags = _SLACK_TAGS.sub(r"\1", cell), False
    # An export may have escaped what was already escaped: &amp;quot; or &lt;br&gt;.
    for _ in range(_MOST_ESCAPINGS):
        if not had_tags:
            bare = _TAGS.sub(_gap, _UNSEEN.sub(" ", text))
            text, had_tags = bare, bare != text
        text, entities = _ENTITIES.subn(_character, text)
        if not entities:
            break
    if "[/" in text:
        text = _FORUM_TAGS.sub(_gap, text)
    return cell if text == cell else _BLANK_LINES.sub(BREAK, text).strip()


def _gap(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    return BREAK if _IS_BLOCK.fullmatch(name) else {"br": "\n", "img": " "}.get(name, "")


def _character(entity: re.Match[str]) -> str:
    # html.unescape alone would also read the start of a name, and turn “&copying;” into “©ing;”.
    name = entity[0][1:]
    return html.unescape(entity[0]) if name.startswith("#") else html.entities.html5.get(name, entity[0])
