"""The lines of a PDF become paragraphs, without the headers and footers that recur on page after page."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from wordheft.files.arrow_text import BREAK, SENTENCE_END, UNSPACED
from wordheft.files.content import Pages, Prose

_EDGE_LINES = 3
_MARGIN, _WIDE_MARGIN = 0.12, 0.2  # shares of the page's height
_SAME_PLACE = 3.0  # points
_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
_NUMBERING = re.compile(rf"\b{_ROMAN}\b|[\W\d]", re.I)
_PAGE_NUMBER = re.compile(
    rf"\W*(?:\d{{1,5}}|{_ROMAN})\W*|(?:page|seite|página|p\.) *\d+(?: *\S+ *\d+)?", re.I
)
_BROKEN_WORD = re.compile(r"\w[-\u2010]$")
_BULLET = re.compile(r"[•▪◦●■‣\uf0a7\uf0b7]")


@dataclass(frozen=True, eq=False, slots=True)
class PdfLine:
    text: str
    left: float
    right: float
    baseline: float  # in points, rising up the page
    height: float
    margin: float  # how far it is from the nearer of top and bottom, as a share of the page


Page = list[PdfLine]


def without_page_headers(pages: Sequence[Page]) -> list[Page]:
    headers = _repeated(pages)
    # Pages with nothing else on them are alike in their content, not in their headers.
    if all(line in headers for page in pages for line in page):
        headers = set()
    bodies = [[line for line in page if line not in headers] for page in pages]
    headers = _running_titles(bodies) | {
        line
        for body in bodies
        for line in _outermost(body, 1)
        if line.margin < _MARGIN and _PAGE_NUMBER.fullmatch(line.text)
    }
    return [[line for line in body if line not in headers] for body in bodies]


def _repeated(pages: Sequence[Page]) -> set[PdfLine]:
    """Lines near an edge that recur, apart from their numbers and spacing."""
    alike: dict[str, list[PdfLine]] = defaultdict(list)
    apart: set[PdfLine] = set()
    for page in pages:
        apart.update(line for line in _outermost(page, 1) if line.margin < _MARGIN)
        for line in {*_outermost(page, _EDGE_LINES), *page[:_EDGE_LINES]}:
            letters = _NUMBERING.sub("", line.text)
            if line.margin < _WIDE_MARGIN:
                alike["" if _PAGE_NUMBER.fullmatch(line.text) else letters].append(line)
            elif len(letters) <= 3:  # marks down the side, such as (A) and (B)
                alike[line.text].append(line)
    count = sum(map(bool, pages))
    # Left and right pages may differ, and the outermost line may change with the chapter.
    many, few = max(2, 0.4 * count), max(2, min(3, 0.6 * count))
    found: set[PdfLine] = set()
    for lines in alike.values():
        levels = _levels(lines)
        found.update(line for level in levels if len(level) >= many for line in level)
        if any(len(level) >= few for level in levels):
            found.update(apart.intersection(lines))
    return found


def _running_titles(bodies: Sequence[Page]) -> set[PdfLine]:
    """A line above the text that is written after it, such as the name of the current speaker."""
    found = []
    for body in bodies:
        for length in range(1, min(_EDGE_LINES, len(body) // 2) + 1):
            title, rest = body[-length:], body[:-length]
            top = max(line.baseline for line in rest)
            if all(line.baseline > top + _SAME_PLACE and line.margin < _WIDE_MARGIN for line in title):
                found += title
                break
    enough = max(3, 0.25 * len(bodies))
    return set(found) if any(len(level) >= enough for level in _levels(found)) else set()


def _outermost(page: Page, lines: int) -> list[PdfLine]:
    ordered = sorted(page, key=lambda line: line.baseline)
    return ordered[:lines] + ordered[-lines:]


def _levels(lines: Sequence[PdfLine]) -> list[list[PdfLine]]:
    levels: list[list[PdfLine]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if not levels or line.baseline - levels[-1][0].baseline > _SAME_PLACE:
            levels.append([])
        levels[-1].append(line)
    return levels


def as_paragraphs(pages: Sequence[Page]) -> Prose:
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
