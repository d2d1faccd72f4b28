from playwright.sync_api import expect

SPEECH = (
    "This is a day for democracy, and the people know it. We have been told that unity is a dream, "
    "but unity is the way, and the people have time. Democracy has had a good day, and we have work to do. "
) * 3


def test_a_pasted_text_shows_its_keywords_with_no_further_click(visit, address):
    visitor = visit(f"{address}/corpus")
    visitor.tab("Add or paste")
    visitor.page.get_by_label("Paste a text").fill(SPEECH)
    visitor.click("Find its keywords")
    expect(visitor.words.first).to_have_text("unity")
    expect(visitor.words.nth(1)).to_have_text("democracy")
    expect(visitor.page.get_by_text("compared with everyday English")).to_be_visible()
    visitor.settle()
    visitor.words.first.get_by_role("button").click()
    expect(visitor.page.get_by_text("827 against 1,607")).to_be_visible()
