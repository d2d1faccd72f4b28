from playwright.sync_api import expect
from scoring.makers import WORDS

FILES = {"a.txt": " ".join(["ferry"] * 9 + ["tide"] * 5 + WORDS[:40]), "b.txt": "gull"}


def test_a_tie_opens_on_a_click_stays_open_under_a_slider_and_leads_to_its_words(visit):
    visitor = visit()
    visitor.upload(FILES)
    visitor.switch("Show the maths")
    tie = visitor.page.locator(".st-key-keywords .wh-tie")
    word = tie.get_by_role("button", name=WORDS[30], exact=True)
    expect(tie).to_contain_text("40 words share a score of 0.07702")
    expect(word).to_be_hidden()
    tie.locator("summary").click()
    visitor.type_value("tf weight", "2")
    expect(tie).to_contain_text("40 words share a score of 0.008557")
    word.click()
    expect(visitor.page.get_by_text(f"“{WORDS[30]}” is at rank 3 with 39 other words")).to_be_visible()
