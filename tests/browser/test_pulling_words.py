"""A keyword is dragged up its list, and the sliders follow."""

from playwright.sync_api import expect

WORD, RANK = "amendment", 5
GLIDES = """() => {
    const animate = Element.prototype.animate;
    window.glided = [];
    HTMLInputElement.prototype.animate = function (...parts) {
        glided.push(this.labels[0].textContent);
        return animate.apply(this, parts);
    };
}"""


def hold_over(visitor, word, rank):
    start = visitor.words.get_by_text(word, exact=True)
    start.hover()
    visitor.page.mouse.down()
    held, target = start.bounding_box(), visitor.words.nth(rank - 1).bounding_box()
    visitor.page.mouse.move(held["x"] + held["width"] / 2, target["y"] + target["height"] / 2, steps=4)


def test_a_dragged_word_lands_on_its_rank_in_one_step_to_undo(visit):
    visitor = visit().open_document("meeting-13.txt")
    page, before = visitor.page, visitor.words.all_inner_texts()
    page.evaluate(GLIDES)
    place = page.locator(".wh-list").bounding_box()["y"]
    hold_over(visitor, WORD, RANK)
    page.mouse.up()
    expect(visitor.words.nth(RANK - 1)).to_have_text(WORD)
    expect(page.locator(".wh-headline")).to_contain_text(
        f"“{WORD}” is at rank {RANK}, in a tie with 5 other words (tf weight 1 → 0.5"
    )
    expect(visitor.slider("tf weight")).to_have_value("0.5")
    page.wait_for_function("glided.join() === 'tf weight,df threshold'")
    assert page.locator(".wh-list").bounding_box()["y"] == place

    page.emulate_media(reduced_motion="reduce")
    page.keyboard.press("Control+z")
    expect(visitor.words).to_have_text(before)
    expect(visitor.slider("df threshold")).to_have_value("1")
    assert len(page.evaluate("glided")) == 2


def test_escape_cancels_a_drag_and_a_plain_click_still_opens_the_word(visit):
    visitor = visit().open_document("meeting-13.txt")
    page, word = visitor.page, visitor.words.get_by_text(WORD, exact=True)
    word.hover()
    place = word.bounding_box()["y"]
    hold_over(visitor, WORD, RANK)
    assert word.bounding_box()["y"] < place
    page.keyboard.press("Escape")
    assert word.bounding_box()["y"] == place
    # Let go on the word itself, which would otherwise be a click.
    word.hover()
    page.mouse.up()
    visitor.settle()
    expect(page.locator(".wh-headline")).to_contain_text("Move a slider to see")
    word.click()
    expect(page.locator(".st-key-page-word")).to_be_visible()
