"""E-books: the chapters in reading order, without the table of contents."""

from wordheft.files.arrow_text import BREAK
from wordheft.files.content import Prose
from wordheft.files.decoding import decode
from wordheft.files.limits import Budget, UnreadableError
from wordheft.files.prose.html_text import Element, HtmlPage
from wordheft.files.xml_package import Package, resolve

_NOT_PROSE = {"pagebreak", "noteref", "backlink", "toc", "doc-pagebreak", "doc-noteref", "doc-backlink"}


def parse(data: bytes, budget: Budget) -> Prose:
    package = Package(data, budget)
    chapters = _chapters(package)
    # Fonts are often scrambled in books that are not locked.
    locked = {resolve("", each.get("URI", "")) for _, each in package.elements("META-INF/encryption.xml")}
    if locked.intersection(chapters):
        raise UnreadableError("it is locked against copying (DRM); use an edition that is not")
    texts = (_chapter_text(b"".join(package.blocks(chapter))) for chapter in chapters)
    return Prose(BREAK.join(filter(None, texts)))


def _chapters(package: Package) -> list[str]:
    container = package.elements("META-INF/container.xml")
    contents = resolve("", next(each["full-path"] for _, each in container if "full-path" in each))
    elements = [attributes for _, attributes in package.elements(contents)]
    parts = {
        each["id"]: resolve(contents, each["href"])
        for each in elements
        if {"id", "href"} <= each.keys()
        and "html" in each.get("media-type", "html")
        and "nav" not in each.get("properties", "").split()
    }
    return list(dict.fromkeys(parts[each["idref"]] for each in elements if each.get("idref") in parts))


def _chapter_text(data: bytes) -> str:
    page = HtmlPage(decode(data)[0])
    page.drop(filter(_is_apparatus, page.elements))
    return page.prose()


def _is_apparatus(element: Element) -> bool:
    kinds = f"{element.get('epub:type')} {element.get('role')}".split()
    return element.tag == "nav" or not _NOT_PROSE.isdisjoint(kinds)
