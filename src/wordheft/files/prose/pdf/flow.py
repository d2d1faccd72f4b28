"""The lines of a PDF become paragraphs, by their spacing, size and length."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from wordheft.files.arrow_text import BREAK, SENTENCE_END, UNSPACED
from wordheft.files.content import Pages, Prose
from wordheft.files.prose.pdf.page_headers import Page, PdfLine

_BROKEN_WORD = re.compile(r"\w[-\u2010]$")
_BULLET = re.compile(r"[•▪◦●■‣\uf0a7\uf0b7]")


def flow(pages: Sequence[Page]) -> Prose:
    spacing = _usual_spacing(pages)
    pages = [_broken_word_last(page, after, spacing) for page, after in pairwise([*pages, []])]
    pieces: list[str] = []
    starts, numbers, length = [], [], 0
    before: PdfLine | None = None
    room = 0.0
    for number, page in enumerate(pages, 1):
        for place, line in enumerate(page):
            joint = _joint(before, line, room, spacing if place else None) if before else ""
            if place == 0:
                starts.append(length + len(joint))
                numbers.append(number)
            pieces += (joint, line.text)
            length += len(joint) + len(line.text)
            before, room = line, _room(line, page[max(place - 6, 0) : place + 7])
    return Prose("".join(pieces), Pages(tuple(starts), tuple(numbers)))


def _usual_spacing(pages: Sequence[Page]) -> float:
    """The commonest step from one line down to the next, in line heights."""
    steps = Counter(
        round((above.baseline - below.baseline) / below.height, 1)
        for page in pages
        for above, below in pairwise(page)
        if above.baseline - below.baseline > below.height / 2
    )
    return min(steps.most_common(1)[0][0], 2.2) if steps else 1.2


def _broken_word_last(page: Page, next_page: Page, spacing: float) -> Page:
    """Footnotes may stand between the halves of a word; its line then moves below them."""
    if page and next_page and next_page[0].text[0].islower() and not _is_broken(page[-1]):
        for place in reversed(range(len(page) - 1)):
            line, below = page[place : place + 2]
            is_apart = line.baseline - below.baseline > 1.25 * spacing * line.height
            if _is_broken(line) and is_apart and not below.text[0].islower():
                return [*page[:place], *page[place + 1 :], line]
    return page


def _is_broken(line: PdfLine) -> bool:
    return bool(_BROKEN_WORD.search(line.text[-2:]))


def _room(line: PdfLine, neighbours: Sequence[PdfLine]) -> float:
    """How much shorter a line is than the widest near it in the same column."""
    column = [other for other in neighbours if other.left <= line.right and other.right >= line.left]
    return max(other.right - other.left for other in column) - (line.right - line.left)


def _joint(above: PdfLine, below: PdfLine, room: float, spacing: float | None) -> str:
    """What stands between two lines; `spacing` is None where a page ends between them."""
    if _is_broken(above):
        return "\n"
    if _ends_paragraph(above, below, room, spacing):
        return BREAK
    # Chinese, Japanese and Thai lines wrap in the middle of a word, with no hyphen.
    return "" if UNSPACED.match(above.text[-1]) and UNSPACED.match(below.text) else "\n"


def _ends_paragraph(above: PdfLine, below: PdfLine, room: float, spacing: float | None) -> bool:
    step, height = above.baseline - below.baseline, min(above.height, below.height)
    same_column = spacing is not None and step > 0
    if _BULLET.match(below.text) or (spacing and step > 1.25 * spacing * height):
        return True
    if below.text[0].islower():
        return False
    if max(above.height, below.height) > 1.25 * height and step > height / 2:
        return True
    next_word = 1 if UNSPACED.match(below.text) else len(below.text.split()[0])
    had_room = room > (next_word + 3) * (below.right - below.left) / len(below.text)
    if SENTENCE_END.search(above.text[-8:]) or above.text[-1] in ";、；，":
        return had_room or (same_column and 0.7 * height < below.left - above.left < 4 * height)
    return had_room and room > above.right - above.left  # a heading in the size of the text
