"""Web pages, without their menus, banners and footers."""

import re

from lxml.html import HtmlElement

from wordheft.reading.content import Prose
from wordheft.reading.formats.html_text import drop, parse_html, prose
from wordheft.reading.limits import Budget

_ROLES = ("navigation", "banner", "contentinfo", "complementary", "search", "dialog", "menu")
_LANDMARKS = "//nav | //aside | //dialog | //footer[not(ancestor::blockquote)]" + "".join(
    f" | //*[@role='{role}']" for role in _ROLES
)
_BOILERPLATE_NAME = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navbox|navigation|menu|sidebar|footer|breadcrumbs?|cookies?|consent|share|social"
    r"|related|advert|ads?|newsletter|toc|editsection|skip|sr-only)(?:$|[\s_-])",
    re.I,
)
_INVISIBLE = re.compile(r"display\s*:\s*none", re.I)


def parse(markup: str, budget: Budget) -> Prose:
    root = parse_html(markup)
    drop(root.xpath(_LANDMARKS))
    main = root.xpath("//main | //*[@role='main']")
    content = main[0] if len(main) == 1 and _length(main[0]) else root
    # A wrapper around most of the page is content, whatever it is called ("layout has-sidebar").
    half = _length(content) / 2
    drop(
        [
            element
            for element in content.iterdescendants()
            if _is_boilerplate(element) and _length(element) < half
        ]
    )
    menus = [
        element
        for element in content.iterdescendants("ul", "ol", "div", "header", "table")
        if _is_menu(element)
    ]
    drop([menu for menu in menus if not menu.xpath(".//h1 | .//h2")])
    return Prose(prose(content))


def _is_boilerplate(element: HtmlElement) -> bool:
    if _INVISIBLE.search(element.get("style", "")):
        return True
    # Headings and sections take their ids from their own words ("social-policy"), so only a whole id counts.
    is_box = element.tag in ("div", "ul", "table")
    names = "" if element.tag in ("p", "h1", "h2", "h3", "td", "section") else element.get("class", "")
    return bool(
        _BOILERPLATE_NAME.search(names) or (is_box and _BOILERPLATE_NAME.fullmatch(element.get("id", "")))
    )


def _is_menu(element: HtmlElement) -> bool:
    links = element.findall(".//a[@href]")
    return len(links) > (element.tag != "header") and sum(map(_length, links)) > 0.9 * _length(element)


def _length(element: HtmlElement) -> int:
    return sum(map(len, element.text_content().replace("|", " ").split()))
