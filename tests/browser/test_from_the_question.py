from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

SAYS = {"Green": "solar panels", "Blue": "free trade", "Red": "fair wages"}
_COUNT_CLICKS = "window.clicks = 0, addEventListener('click', (event) => (clicks += event.isTrusted), true)"


def speeches(n_rows, label):
    parties = [list(SAYS)[row % 3] for row in range(n_rows)]
    texts = [
        f"We spoke of {SAYS[party]} in item{row}, in the age of {'steam' if row < n_rows / 2 else 'radio'}."
        for row, party in enumerate(parties)
    ]
    rows = pd.DataFrame({"text": texts, "party": parties, "year": range(1700, 1700 + n_rows)})
    return {"speeches.csv": rows[["text", label]].to_csv(index=False)}


def save_the_chart(visitor):
    if visitor.page.locator(".st-key-page-keywords").count():
        visitor.click("Save")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="PNG").first.click()
    return Path(download.value.path()).read_bytes()


@pytest.mark.parametrize(
    ("question", "n_rows", "label"),
    [
        ("What sets each document apart?", 36, "party"),
        ("What is each document about?", 36, "party"),
        ("How do the groups differ?", 36, "party"),
        ("How many mention a theme?", 36, "party"),
        ("What changed over time?", 36, "year"),
        ("What is the whole set about?", 240, "party"),
    ],
)
def test_from_an_upload_to_a_saved_chart_in_five_clicks(visit, question, n_rows, label):
    visitor = visit()
    visitor.page.evaluate(_COUNT_CLICKS)
    visitor.upload(speeches(n_rows, label))
    expect(visitor.words.first).to_be_in_viewport()
    visitor.click(question)
    assert save_the_chart(visitor).startswith(b"\x89PNG")
    # The upload is one more.
    assert 2 <= visitor.page.evaluate("clicks") <= 4


def test_a_reload_keeps_an_upload_that_waits_and_the_cards_dismissed(visit):
    visitor = visit()
    cards = visitor.page.locator(".wh-cards")
    visitor.upload(speeches(36, "party"))
    expect(cards).to_be_visible()
    visitor.click("Hide the questions")
    visitor.drop({"a.txt": "ferry ferry tide", "b.txt": "orchard tide"})
    expect(visitor.notice).to_contain_text("start a new one?")
    visitor.reload()
    expect(cards).to_have_count(0)
    visitor.page.get_by_role("button", name="Start a new project").dblclick()
    expect(visitor.words).to_have_text(["ferry"])
    expect(cards).to_contain_text("a.txt: ferry")
