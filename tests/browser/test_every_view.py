"""One walk through every page and tab, on a hostile corpus: all is accessible, and nothing is fetched."""

import csv
import io

import pandas as pd
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from wordheft.bundled import SAMPLE_CORPUS
from wordheft.ui.navigation import PAGES

NAMES = ["![x](x.png)", "<b>x</b>", "=1+1", "<img src=x.png>", "plain", "simple"]
# A table's cells lose their tags, but an escaped one becomes text.
MARKUP = "zeppelin <img src=x.png> zeppelin &lt;img src=x.png&gt; ![x](x.png) tide. "
SIDEBAR_COLOURS = {"light": "rgb(242, 244, 248)", "dark": "rgb(31, 36, 47)"}
# Later rows and chips repeat the first ones. Contrast is slow to judge, so each look of text is judged once.
SCAN = """async () => {
    const exclude = [".wh tr:nth-child(n+7)", ".wh-chip:nth-child(n+7)"];
    const judged = (window.judgedLooks ??= new Set());
    const lookOf = (part) => {
        if (!part) return "";
        const { color, background, opacity, font } = getComputedStyle(part);
        const name = part.closest(".wh") ? [part.tagName, part.classList, part.disabled] : [];
        return [...name, color, background, opacity, font, lookOf(part.parentElement)].join();
    };
    const hasText = (part) =>
        part.matches("input, select, textarea") ||
        [...part.childNodes].some((node) => node instanceof Text && node.data.trim());
    // Axe gives no verdict on a lone letter or on signs, so these must not stand for words.
    const isNew = (part) => {
        const look = [/[a-z0-9].*[a-z0-9]/i.test(part.textContent || part.value), lookOf(part)].join();
        return !judged.has(look) && judged.add(look);
    };
    const newLooks = [...document.querySelectorAll(".wh, .wh *")].filter(
        (part) => hasText(part) && part.checkVisibility() && !part.closest(exclude.join()) && isNew(part),
    );
    const brief = { resultTypes: ["violations"], selectors: false, preload: false };
    const scan = (include, choice) => axe.run({ include, exclude }, { ...brief, ...choice });
    const { passes, violations } = await scan([".wh"], { rules: { "color-contrast": { enabled: false } } });
    const faint = newLooks.length ? (await scan(newLooks, { runOnly: ["color-contrast"] })).violations : [];
    return { passes: passes.length, violations: [...violations, ...faint] };
}"""


def hostile_table():
    """Real minutes give every page its figures, and the markup stands beside the best keywords."""
    minutes = sorted((SAMPLE_CORPUS / "council").iterdir())[: len(NAMES)]
    texts = [path.read_text(encoding="utf-8") for path in minutes]
    texts[0] = MARKUP * 4 + texts[0]
    sides = ["![x](x.png)", "<img src=x.png>"] * 3
    return pd.DataFrame({"id": NAMES, "side": sides, "text": texts}).to_csv(index=False)


def serious_faults(visitor, name):
    results = visitor.page.evaluate(SCAN)
    assert results["passes"], name
    return {
        (name, fault["id"], node["html"][:100])
        for fault in results["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:2]
    }


def switch_theme(visitor, theme):
    visitor.page.emulate_media(color_scheme=theme)
    expect(visitor.page.get_by_test_id("stSidebar")).to_have_css("background-color", SIDEBAR_COLOURS[theme])
    visitor.settle()


def assert_names_show_as_typed(visitor):
    visitor.choose("View", "All documents")
    expect(visitor.page.locator(".st-key-keywords td:first-child")).to_have_text(NAMES)
    rows = csv.DictReader(io.StringIO(visitor.download("Download CSV").decode("utf-8-sig")))
    assert {row["document"] for row in rows} == {*NAMES, "'=1+1"} - {"=1+1"}


def test_every_view_passes_axe_shows_hostile_names_as_typed_and_fetches_nothing(visit, address):
    visitor = visit()
    page = visitor.page
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(Axe().axe_script)
    visitor.type_value("idf weight", "2")
    found = serious_faults(visitor, "keywords")
    # Only the colours differ in the dark theme, and this page and that of a word hold them all.
    switch_theme(visitor, "dark")
    found |= serious_faults(visitor, "keywords, dark")
    switch_theme(visitor, "light")

    visitor.upload({"![x](x.png).csv": hostile_table(), "![x](x.png).bmp": "no text"})
    expect(visitor.notice).to_contain_text("![x](x.png).bmp was skipped")
    visitor.type_value("idf weight", "2")
    assert_names_show_as_typed(visitor)
    for name in PAGES:
        visitor.go(name)
        for _ in visitor.each_tab():
            assert page.locator("img[src*='x.png'], b:text-is('x')").count() == 0, name
            found |= serious_faults(visitor, name)

    expect(page.locator(".st-key-page-word")).to_be_visible()
    switch_theme(visitor, "dark")
    shown = ""
    for tab in page.get_by_role("tab").all_inner_texts():
        visitor.tab(tab)
        found |= serious_faults(visitor, "word, dark")
        shown += page.locator(".st-key-page-word").inner_text()
    assert "<img src=x.png> ![x](x.png) tide" in shown

    assert sorted(found) == []
    assert [url for url in visitor.requests if "x.png" in url] == []
    assert [url for url in visitor.requests if not url.startswith((address, "data:", "blob:"))] == []
