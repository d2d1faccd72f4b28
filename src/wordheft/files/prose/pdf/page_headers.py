"""Headers, footers and page numbers: what stands at the same place on page after page."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

_EDGE_LINES = 3
_MARGIN, _WIDE_MARGIN = 0.12, 0.2  # shares of the page's height
_SAME_PLACE = 3.0  # points
_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
_NUMBERING = re.compile(rf"\b{_ROMAN}\b|[\W\d]", re.I)
_PAGE_NUMBER = re.compile(
    rf"\W*(?:\d{{1,5}}|{_ROMAN})\W*|(?:page|seite|página|p\.) *\d+(?: *\S+ *\d+)?", re.I
)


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
