import csv
import io

from playwright.sync_api import expect

from wordheft.ui.navigation import PAGES

NAMES = ["![x](x.png)", "<b>x</b>", "=1+1", "<img src=x.png>"]


def test_hostile_names_show_as_typed_and_fetch_nothing(visit, address):
    words = ["ferry <img src=x.png> ferry tide", "orchard ![x](x.png) tide", "library books", "frost dawn"]
    table = "id,text\n" + "".join(
        f"{name},{text} came up at the meeting\n" for name, text in zip(NAMES, words, strict=True)
    )
    visitor = visit()
    page = visitor.page
    visitor.upload({"![x](x.png).csv": table, "![x](x.png).bmp": "no text"})
    expect(page.locator(".st-key-notice")).to_contain_text("![x](x.png).bmp was skipped")

    page.get_by_text("All documents").click()
    expect(page.locator(".st-key-keywords td:first-child")).to_have_text(NAMES)
    rows = csv.DictReader(io.StringIO(visitor.download("Download CSV").decode("utf-8-sig")))
    assert {row["document"] for row in rows} == {"![x](x.png)", "<b>x</b>", "'=1+1", "<img src=x.png>"}

    for name in PAGES:
        visitor.go(name)
        for _ in visitor.each_tab():
            assert page.locator("img[src*='x.png'], b:text-is('x')").count() == 0
    assert [url for url in visitor.requests if "x.png" in url] == []
    assert [url for url in visitor.requests if not url.startswith((address, "data:", "blob:"))] == []


def test_one_visitor_never_sees_the_corpus_of_another(visit):
    first = visit()
    first.upload({"mine.txt": "marzipan marzipan tide", "other.txt": "orchard tide"})
    expect(first.words).to_have_text(["marzipan"])
    first.go("share")
    first.tab("Link")

    second = visit(first.page.locator(".st-key-link code").inner_text())
    expect(second.page.locator(".st-key-notice")).to_contain_text(
        "made on “mine.txt and 1 more”, which stays private"
    )
    assert "marzipan" not in second.page.content()
    second.upload({"mine.txt": "nougat nougat tide", "other.txt": "orchard tide"})
    expect(second.words).to_have_text(["nougat"])
    first.go("keywords")
    expect(first.words).to_have_text(["marzipan"])
