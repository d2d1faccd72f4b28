import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from wordheft.ui.navigation import PAGES

# Later rows and chips repeat the first ones, and would make the scan slow.
OURS = {"include": [".wh"], "exclude": [".wh tr:nth-child(n+7)", ".wh-chip:nth-child(n+7)"]}
SCAN = """async (parts) => {
    const { passes, violations } = await axe.run(parts, { resultTypes: ["violations"] });
    return { passes: passes.length, violations };
}"""


# Only the colours differ in the dark theme, and two pages hold them all.
@pytest.mark.parametrize(("theme", "pages"), [("light", list(PAGES)), ("dark", ["keywords", "word"])])
def test_axe_finds_nothing_serious_in_what_we_draw(visit, theme, pages):
    visitor, found = visit(color_scheme=theme, reduced_motion="reduce"), set()
    visitor.page.evaluate(Axe().axe_script)
    visitor.type_value("idf weight", "2")
    for name in pages:
        visitor.go(name)
        for _ in visitor.each_tab():
            results = visitor.page.evaluate(SCAN, OURS)
            assert results["passes"]
            found |= {
                (name, fault["id"], node["html"][:100])
                for fault in results["violations"]
                if fault["impact"] in ("serious", "critical")
                for node in fault["nodes"][:2]
            }
    assert sorted(found) == []


def test_the_list_works_from_the_keyboard_and_keeps_the_focus(visit):
    visitor = visit()
    page = visitor.page
    page.get_by_role("button", name="Hide defibrillator").press("Enter")
    expect(page.get_by_role("button", name="Hide pound")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("“pound” is at rank 1")).to_be_visible()
