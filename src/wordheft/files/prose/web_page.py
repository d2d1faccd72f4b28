"""Web pages, without the parts that their tags and roles mark as menus, banners, sidebars or footers."""

import re
from collections.abc import Callable

import numpy as np

from wordheft.files.content import Prose
from wordheft.files.limits import Budget
from wordheft.files.prose.html_text import Element, HtmlPage

_ROLES = {"navigation", "banner", "contentinfo", "complementary", "search", "dialog", "menu"}
_INVISIBLE = re.compile(r"display\s*:\s*none", re.I)


def parse(markup: str, budget: Budget) -> Prose:
    page = HtmlPage(markup)
    letters = np.array([len(piece.strip().strip("\0")) for piece in page.pieces])
    _drop_landmarks(page, letters)
    mains = [each for each in page.elements if each.tag == "main" or each.get("role") == "main"]
    if len(mains) == 1 and _sum_of(letters * page.is_kept)(mains[0]):
        page.is_kept &= page.within(mains)
    _drop_asides_and_hidden(page, letters * page.is_kept)
    return Prose(page.prose())


def _sum_of(of_pieces: np.ndarray) -> Callable[[Element], int]:
    sums = [0, *of_pieces.cumsum().tolist()]
    return lambda element: sums[element.end] - sums[element.start]


def _within(page: HtmlPage, *tags: str) -> np.ndarray:
    return page.within(element for element in page.elements if element.tag in tags)


def _drop_landmarks(page: HtmlPage, letters: np.ndarray) -> None:
    is_quoted = _within(page, "blockquote")
    length, content_marks = _sum_of(letters), _sum_of(_within(page, "h1", "main", "article"))

    def is_landmark(element: Element) -> bool:
        is_footer = element.tag == "footer" and not is_quoted[element.start]
        return is_footer or element.tag in ("nav", "dialog") or element.get("role").lower() in _ROLES

    # One that is never closed holds the rest of the page.
    page.drop(
        element
        for element in filter(is_landmark, page.elements)
        if not (content_marks(element) and 2 * length(element) > length(page.root))
    )


def _drop_asides_and_hidden(page: HtmlPage, letters: np.ndarray) -> None:
    """An <aside> is a sidebar if it stands beside the article. What holds most of the page always stays."""
    length, in_article = _sum_of(letters), _within(page, "article")
    has_article = in_article.any()
    page.drop(
        each
        for each in page.elements
        if _INVISIBLE.search(each.get("style"))
        or (each.tag == "aside" and has_article and not in_article[each.start])
        if 2 * length(each) < length(page.root)
    )
