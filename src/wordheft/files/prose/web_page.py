"""Web pages, without their menus, banners and footers."""

import re
from collections.abc import Callable

import numpy as np

from wordheft.files.content import Prose
from wordheft.files.limits import Budget
from wordheft.files.prose.html_text import Element, HtmlPage

_ROLES = ("navigation", "banner", "contentinfo", "complementary", "search", "dialog", "menu")
_BOILERPLATE_NAME = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navbox|navigation|menu|sidebar|footer|breadcrumbs?|cookies?|consent|share|social"
    r"|related|advert|ads?|newsletter|toc|editsection|skip|sr-only)(?:$|[\s_-])",
    re.I,
)
_INVISIBLE = re.compile(r"display\s*:\s*none", re.I)

Measure = Callable[[Element], int]


def parse(markup: str, budget: Budget) -> Prose:
    page = HtmlPage(markup)
    letters = np.array([len("".join(piece.split()).replace("|", "").strip("\0")) for piece in page.pieces])
    _drop_landmarks(page, _sum_of(letters))
    length = _sum_of(letters * page.is_kept)
    mains = [each for each in page.elements if each.tag == "main" or each.get("role") == "main"]
    content = mains[0] if len(mains) == 1 and length(mains[0]) else page.root
    page.is_kept &= page.within([content])
    # A wrapper around most of the page is content, whatever it is called ("layout has-sidebar").
    length = _sum_of(letters * page.is_kept)
    page.drop(
        [each for each in page.elements if _is_boilerplate(each) and 2 * length(each) < length(content)]
    )
    _drop_sidebars(page, letters * page.is_kept)
    _drop_menus(page, letters * page.is_kept, content)
    return Prose(page.prose())


def _sum_of(of_pieces: np.ndarray) -> Measure:
    sums = [0, *of_pieces.cumsum().tolist()]
    return lambda element: sums[element.end] - sums[element.start]


def _tagged(page: HtmlPage, *tags: str) -> list[Element]:
    return [element for element in page.elements if element.tag in tags]


def _links(page: HtmlPage) -> list[Element]:
    return [link for link in _tagged(page, "a") if "href" in link.attributes]


def _drop_landmarks(page: HtmlPage, length: Measure) -> None:
    is_quoted = page.within(_tagged(page, "blockquote"))
    content_marks = _sum_of(page.within(_tagged(page, "h1", "main", "article")))

    def is_landmark(element: Element) -> bool:
        is_footer = element.tag == "footer" and not is_quoted[element.start]
        return is_footer or element.tag in ("nav", "dialog") or element.get("role") in _ROLES

    # One that is never closed holds the rest of the page.
    page.drop(
        element
        for element in filter(is_landmark, page.elements)
        if not (content_marks(element) and 2 * length(element) > length(page.root))
    )


def _is_boilerplate(element: Element) -> bool:
    if not element.attributes:
        return False
    if _INVISIBLE.search(element.get("style")):
        return True
    # Headings and sections take their ids from their own words ("social-policy"), so only a whole id counts.
    is_box = element.tag in ("div", "ul", "table", "aside")
    names = "" if element.tag in ("p", "h1", "h2", "h3", "td", "section") else element.get("class")
    return bool(
        _BOILERPLATE_NAME.search(names) or (is_box and _BOILERPLATE_NAME.fullmatch(element.get("id")))
    )


def _drop_sidebars(page: HtmlPage, letters: np.ndarray) -> None:
    """An <aside> may be part of the text, or all of it. A sidebar is full of links, or beside the article."""
    in_article = page.within(_tagged(page, "article"))
    length, linked = _sum_of(letters), _sum_of(letters * page.within(_links(page)))
    has_article = 2 * (letters * in_article).sum() > letters.sum()
    page.drop(
        aside
        for aside in _tagged(page, "aside")
        if 2 * length(aside) < length(page.root)
        and (2 * linked(aside) > length(aside) or (has_article and not in_article[aside.start]))
    )


def _drop_menus(page: HtmlPage, letters: np.ndarray, content: Element) -> None:
    links = _links(page)
    length, linked = _sum_of(letters), _sum_of(letters * page.within(links))
    link_count = _sum_of(np.bincount([link.start for link in links], minlength=len(letters) + 1))
    headings = _sum_of(page.within(_tagged(page, "h1", "h2")) & page.is_kept)
    page.drop(
        [
            box
            for box in _tagged(page, "ul", "ol", "div", "header", "table")
            if content.start < box.start or box.end < content.end or content is page.root
            if link_count(box) > (box.tag != "header")
            and linked(box) > 0.9 * length(box)
            and not headings(box)
        ]
    )
