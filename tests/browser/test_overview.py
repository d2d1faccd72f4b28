"""All documents under a hand and a finger."""

from playwright.sync_api import expect

_PLACES = """() => [...document.querySelectorAll(".wh-overview tr")].map(
    (row) => [row.cells[0].textContent, row.getBoundingClientRect().top, row.offsetHeight])"""


def open_all_documents(visitor):
    visitor.choose("View", "All documents")
    row = visitor.page.locator(".wh-keywords").first
    expect(row).to_be_visible()
    visitor.settle()
    return row


def test_words_light_up_and_are_struck_in_mid_drag_while_the_rows_stand_still(visit):
    visitor = visit()
    page, row = visitor.page, open_all_documents(visitor)
    track, places = visitor.slider("idf weight").bounding_box(), page.evaluate(_PLACES)
    y = track["y"] + track["height"] / 2
    page.mouse.move(track["x"] + track["width"] / 3, y)
    page.mouse.down()
    page.mouse.move(track["x"] - 5, y, steps=5)
    expect(page.locator(".wh-headline")).not_to_contain_text("how rare")
    expect(page.locator(".wh-headline")).to_contain_text("lists changed")
    expect(row.get_by_role("insertion").first).to_be_visible()
    expect(page.get_by_role("deletion").first).to_be_visible()
    expect(page.locator("del").first).to_have_css("text-decoration-line", "line-through")
    assert page.evaluate(_PLACES) == places
    last_row = page.locator(".wh-keywords").last
    last_row.evaluate("row => row.scrollIntoView()")
    expect(last_row.locator("ins").first).to_be_visible()

    page.mouse.up()
    chip = page.locator("del[data-word]").first
    word = chip.get_attribute("data-word")
    chip.get_by_role("button").first.focus()
    expect(chip.get_by_role("button", name=f"Keep {word}")).to_be_attached()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".wh-chip.decided")).to_have_text(f"{word} kept")


def test_a_first_tap_brings_a_words_buttons_and_a_rejected_word_can_be_brought_back(visit):
    visitor = visit(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    row = open_all_documents(visitor)
    chip = row.locator("[data-word]").first
    word = chip.get_attribute("data-word")
    expect(chip.locator(".wh-chip-buttons")).to_have_css("opacity", "0")
    chip.tap()
    expect(chip.locator(".wh-chip-buttons")).to_have_css("opacity", "1")
    chip.get_by_role("button", name=f"Reject {word}").tap()
    expect(chip).not_to_have_text(word)
    row.get_by_role("button", name=f"Bring back {word}").tap()
    expect(chip).to_have_text(word)
