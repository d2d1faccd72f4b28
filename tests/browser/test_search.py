import base64
import json
import zlib
from pathlib import Path

from playwright.sync_api import expect

# What the first release put into a link to the Documents page's third tab, Search.
RELEASED = {
    **{"corpus": "council", "corpus_label": "Town council minutes", "document": "meeting-13.txt"},
    **{"word": "", "top": 15, "part": 2, "reading": {}, "baseline": {}},
    "recipe": {"version": 1, "weighting": {"tf": "bm25", "idf": "bm25"}},
}


def test_the_address_of_tune_leads_to_the_page_of_the_tab_that_was_open(visit, address):
    visitor = visit(f"{address}/tune")
    expect(visitor.page.locator(".wh-reading")).to_be_visible()
    link = (Path(__file__).parents[1] / "project" / "on_tune" / "search-link-v2.txt").read_text().strip()
    visitor.page.goto(f"{address}/_stcore/health")
    visitor.page.context.clear_cookies()
    # As the released version left a tab on the sample. It set no cookie.
    left = json.dumps({"key": "released", "copy": link, "hasWork": False})
    visitor.page.evaluate("left => sessionStorage.setItem('wordheft-tab', left)", left)
    visitor.open(f"{address}/tune")
    expect(visitor.page.get_by_role("textbox", name="Search for")).to_have_value("loan")
    expect(visitor.page).to_have_url(f"{address}/search")


def test_a_released_link_opens_a_search_whose_marks_and_landscape_work(visit, address):
    link = base64.urlsafe_b64encode(zlib.compress(json.dumps(RELEASED).encode())).decode().rstrip("=")
    visitor = visit(f"{address}/documents?view=1.{link}")
    page, quality = visitor.page, visitor.page.locator(".st-key-search-quality")
    expect(page.locator(".st-key-page-search .wh-hit").first).to_contain_text("meeting-13.txt")
    expect(visitor.slider("k1")).to_have_count(1)

    page.locator('.st-key-hits [data-action="good"]').nth(1).click()
    expect(quality).to_contain_text("63.1%")
    page.get_by_text("Landscape", exact=True).click()
    page.get_by_role("button", name="at k1 2.4, b 0.3").click()
    expect(visitor.slider("k1")).to_have_value("2.4")
    expect(visitor.slider("b")).to_have_value("0.3")
    visitor.reload()
    expect(quality).to_contain_text("Means over 1 query")
