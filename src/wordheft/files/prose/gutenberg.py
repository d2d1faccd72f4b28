"""A book from Project Gutenberg, without the header and the licence around it."""

import re

from wordheft.files.arrow_text import BREAK, with_plain_line_ends
from wordheft.files.content import Prose

_MARK = r"^[ \t]*\*{3} ?%s OF TH(?:E|IS) (?:COPYRIGHTED )?PROJECT GUTENBERG"
_START = re.compile(_MARK % "START" + r"(?:[^*]{0,300}\*{3}|.*)", re.I | re.M)
# Older books say that they end just above the mark, too.
_END = re.compile(_MARK % "END" + r"|^[ \t]*End of (?:the |this )?Project Gutenberg", re.I | re.M)
# A text that only quotes the marks does not name the project at its very top.
_TOP_CHARACTERS = 300


def without_licence(prose: Prose) -> Prose:
    if prose.pages or "project gutenberg" not in prose.text[:_TOP_CHARACTERS].lower():
        return prose
    text = with_plain_line_ends(prose.text)
    # One file may hold several books, one after the other.
    books = [_END.split(book, maxsplit=1)[0].strip() for book in _START.split(text)[1:]]
    return Prose(BREAK.join(books)) if books else prose
