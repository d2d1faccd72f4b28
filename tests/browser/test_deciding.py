"""Deciding on a list, with the mouse and with the keyboard alone."""

from playwright.sync_api import expect

_PLACE_OF = """(reading, letters) => {
    const texts = document.createTreeWalker(reading, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.data.includes(letters));
    const range = new Range(), at = texts.currentNode.data.indexOf(letters);
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + letters.length);
    return range.getBoundingClientRect().toJSON();
}"""
TEXTS = {
    "a.txt": "Whale, whale, whale. The ferry and the ferry met the budget. Harbour dues rose.",
    "b.txt": "Bees and bees. The budget. Harbour dues rose. Met.",
}


def select(page, letters):
    box = page.locator(".wh-reading").evaluate(_PLACE_OF, letters)
    middle = box["top"] + box["height"] / 2
    page.mouse.move(box["left"] + 1, middle)
    page.mouse.down()
    page.mouse.move(box["right"] - 1, middle, steps=3)
    page.mouse.up()


def test_a_double_click_rejects_one_word_and_the_decision_can_be_taken_back(visit):
    visitor = visit().open_document("meeting-13.txt")
    page = visitor.page
    reject = page.get_by_role("button", name="Reject defibrillator")
    box = reject.bounding_box()
    reject.click()
    expect(visitor.words.first).to_have_text("pound")
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    visitor.settle()
    expect(visitor.words.first).to_have_text("pound")
    visitor.click("Bring back defibrillator")
    expect(visitor.words.first).to_have_text("defibrillator")


def test_words_that_are_selected_in_the_text_are_added_whole(visit):
    visitor = visit()
    page = visitor.page
    visitor.upload(TEXTS)
    visitor.click("Show the text")
    expect(page.locator(".wh-reading mark")).to_have_text(["Whale", "whale", "whale", "ferry", "ferry"])
    select(page, "bour du")
    expect(visitor.words).to_have_text(["whale", "ferry", "Harbour dues"])
    expect(page.locator(".wh-reading mark").last).to_have_text("Harbour dues")
    visitor.switch("Show the maths")
    expect(page.locator(".wh-list tr.added")).to_contain_text("no score")


def test_quick_keys_decide_on_one_word_each_and_never_on_a_document_that_was_left(visit):
    visitor = visit().open_document("meeting-13.txt")
    page, keys = visitor.page, visitor.page.keyboard
    visitor.click("Show the text")
    visitor.words.first.get_by_role("button").focus()
    visitor.line.hold_answers()
    for key in "xxkdx":
        keys.press(key)
    visitor.line.deliver()
    expect(page.get_by_text("1 of 18 done")).to_be_visible()
    expect(page.get_by_role("combobox", name="Document")).to_have_value("meeting-14.txt")
    expect(visitor.words.first.get_by_role("button")).to_be_focused()
    visitor.settle()
    keys.press("p")
    expect(page.locator(".wh-decided .wh-chip")).to_have_text(["↩ defibrillator", "↩ pound"])
    expect(page.locator(".wh-list tr.kept")).to_have_count(15)


def test_a_keyword_is_renamed_where_it_stands_and_the_name_stays_text(visit):
    visitor = visit().open_document("meeting-13.txt")
    page = visitor.page
    page.get_by_role("button", name="More for loan").press("Enter")
    page.get_by_role("menuitem", name="Rename").press("Enter")
    expect(page.get_by_label("New name for loan")).to_be_focused()
    page.keyboard.type("<b>public</b> loan")
    page.keyboard.press("Enter")
    expect(visitor.words.nth(2)).to_have_text("<b>public</b> loan")
    expect(page.get_by_role("button", name="More for <b>public</b> loan")).to_be_focused()
    page.keyboard.press("u")
    expect(visitor.words.nth(2)).to_have_text("loan")
