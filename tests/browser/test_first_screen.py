import re

import pytest
from browsing import Visitor
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 800}
SCREENS = {
    "laptop": {"width": 1366, "height": 768},
    "projector": {"width": 1024, "height": 768},
    "phone": PHONE,
}
# On the whole page and not only in the window, and with Streamlit's own. A select box is one, with its arrow.
CONTROLS = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter((each) => !each.closest(".st-key-keywords") && !each.matches('[role="group"] > input ~ button'))
    .map((each) => (each.type === "checkbox" ? each.closest("label") : each))
    .filter((each) => each.checkVisibility({ visibilityProperty: true }) && each.offsetWidth > 1)
    .map((each) => each.ariaLabel || each.innerText || each.type)"""
TEXT = """() => [...document.querySelectorAll("input:not([type=range])")]
    .reduce((text, box) => `${text} ${box.value}`, document.body.innerText)"""
TOO_WIDE = """() => [...document.querySelectorAll('[data-testid="stMain"], .wh-scroll')]
    .filter((each) => each.scrollWidth > each.clientWidth + 1).length"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("screen", SCREENS)
def test_the_first_screen_has_few_controls_and_few_numbers(visit, screen, scheme, tmp_path):
    visitor = visit(viewport=SCREENS[screen], color_scheme=scheme)
    page = visitor.page
    expect(visitor.words.first).to_have_text("bees")
    expect(page.locator(".wh-grid tbody td")).to_have_count(9)
    expect(visitor.slider("df threshold")).to_be_visible()
    page.screenshot(path=tmp_path / f"first-screen-{screen}-{scheme}.png")
    controls, text = page.evaluate(CONTROLS), page.evaluate(TEXT)
    numbers = re.findall(r"\d+(?:[.,]\d+)*", text)
    print(f"{screen}, {scheme}: {len(controls)} controls and {len(numbers)} numbers")
    assert 15 < len(controls) <= 34, controls
    assert 30 < len(numbers) <= 70, numbers
    assert "baseline" not in text.lower() and "Your own formula" not in text
    assert page.evaluate(TOO_WIDE) == 0
    expect(visitor.words.nth(4)).to_be_in_viewport()


def test_the_maths_is_remembered_after_a_reload_and_in_a_new_tab(visit, browser, address):
    visitor = visit(locale="en-GB")
    visitor.switch("Show the maths")
    visitor.reload()
    expect(visitor.page.locator(".wh-formula")).to_be_visible()
    later = Visitor(browser, address, visitor.page.context)
    expect(later.page.get_by_role("columnheader", name="idf")).to_be_visible()
    later.switch("Show the maths")
    expect(later.page.locator(".wh-formula")).to_have_count(0)
    assert Visitor(browser, address, visitor.page.context).page.locator(".wh-formula").count() == 0


def test_no_tooltip_can_open_over_the_sidebars_sliders(visit):
    visitor = visit()
    visitor.type_value("idf weight", "2")
    visitor.switch("More options")
    expect(visitor.sidebar.get_by_role("button", name="Reset")).to_be_visible()
    expect(visitor.slider("early words")).to_be_attached()
    assert visitor.sidebar.get_by_test_id("stTooltipHoverTarget").count() == 0
    visitor.go("groups")
    expect(visitor.slider("repeats")).to_be_visible()
    assert visitor.sidebar.get_by_test_id("stTooltipHoverTarget").count() == 0


def test_on_a_phone_each_step_of_learn_opens_with_its_title_in_view(visit, address):
    visitor = visit(f"{address}/learn", viewport=PHONE | {"height": 600})
    title = visitor.page.get_by_role("heading", level=1)
    for _ in range(4):
        before = title.inner_text()
        visitor.page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, main.scrollHeight)")
        visitor.page.get_by_role("button", name="Next").last.click()
        expect(title).not_to_have_text(before)
        expect(title).to_be_in_viewport()


def test_on_a_phone_an_upload_closes_the_sidebar_over_its_keywords(visit):
    visitor = visit(viewport=PHONE)
    visitor.page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, main.scrollHeight)")
    visitor.page.get_by_test_id("stExpandSidebarButton").click()
    expect(visitor.sidebar).to_have_attribute("data-collapsed", "false")
    visitor.drop({"a.txt": "The ferry and the ferry left the quay.", "b.txt": "The library roof leaks."})
    expect(visitor.sidebar).to_have_attribute("data-collapsed", "true")
    expect(visitor.words.first).to_have_text("ferry")
    expect(visitor.words.first).to_be_in_viewport()
