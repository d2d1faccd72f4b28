"""Web pages, without the parts that their tags and roles mark as menus, banners, sidebars or footers."""

import re

import numpy as np

from wordheft.files.content import Prose
from wordheft.files.limits import Budget
from wordheft.files.prose.html_text import Element, HtmlPage

_ROLES = {"navigation", "banner", "contentinfo", "complementary", "search", "dialog", "menu"}
_INVISIBLE = re.compile(r"display\s*:\s*none", re.I)


def parse(markup: str, budget: Budget) -> Prose:
    page = HtmlPage(markup)
    letters = np.array([len(piece.strip().strip("\0")) for piece in page.pieces])
    _drop_surroundings(page, letters)
    mains = [each for each in page.elements if each.tag == "main" or each.get("role") == "main"]
    if len(mains) == 1 and (letters * page.is_kept)[mains[0].start : mains[0].end].any():
        page.is_kept &= page.within(mains)
    return Prose(page.prose())


def _drop_surroundings(page: HtmlPage, letters: np.ndarray) -> None:
    def within(*tags: str) -> np.ndarray:
        return page.within(element for element in page.elements if element.tag in tags)

    is_quoted, in_article = within("blockquote"), within("article")
    has_article = in_article.any()
    length, content = (np.r_[0, each.cumsum()] for each in (letters, within("h1", "main", "article")))

    def is_surrounding(element: Element) -> bool:
        return (
            element.tag in ("nav", "dialog", "search")
            or (element.tag == "footer" and not is_quoted[element.start])
            or (element.tag == "aside" and has_article and not in_article[element.start])
            or not _ROLES.isdisjoint(element.get("role").lower().split())
            or _is_invisible(element)
        )

    def is_the_page(element: Element) -> bool:
        """As an element is that is never closed, or that a script reveals."""
        start, end = element.start, element.end
        is_most = 2 * (length[end] - length[start]) > length[-1]
        return is_most and (content[end] > content[start] or _is_invisible(element))

    page.drop(each for each in page.elements if is_surrounding(each) and not is_the_page(each))


def _is_invisible(element: Element) -> bool:
    return bool(_INVISIBLE.search(element.get("style")))
