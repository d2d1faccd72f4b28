"""A document's text, with its keywords marked in it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from wordheft.figures import markup
from wordheft.ranking.keyword_places import PartedText

_BLANK_LINES = re.compile(r"\n\s*\n")


def _running(raw: str) -> str:
    """Lines are wrapped anew to fit the column, and paragraphs stay apart."""
    return _BLANK_LINES.sub(" <hr> ", markup.text(raw))


def marked_text(parted: PartedText, part: int, words: Iterable[str]) -> str:
    text, (at, stop) = parted.text, parted.edges[part : part + 2]
    pieces = []
    for start, end, word in parted.occurrences(part, words):
        found = f'<mark data-of="{markup.text(word)}">{markup.text(text[start:end])}</mark>'
        pieces += [_running(text[at:start]), found]
        at = end
    return (
        f'<div class="wh-reading" dir="auto" tabindex="0" role="group" aria-label="The text" '
        f'data-document="{parted.document}" data-part="{part}">'
        f"{''.join(pieces)}{_running(text[at:stop])}</div>"
        f'<p class="wh-text muted">{_turning(part, len(parted))}Select a few words to add them.</p>'
    )


def _turning(part: int, n_parts: int) -> str:
    if n_parts == 1:
        return ""
    back, on = (
        markup.button(sign, "part", (part + step) % n_parts, spoken=f"{name} part of the text", kind="turn")
        for sign, step, name in (("‹", -1, "Previous"), ("›", 1, "Next"))
    )
    return f"{back} Part {part + 1:,} of {n_parts:,} {on} "
