"""Fifty abstracts from upload to table: look, drag, decide and hand in."""

import csv
import io
import random

from playwright.sync_api import expect

N_DOCUMENTS, N_DONE = 50, 45
# What each row of All documents holds. A folded tie sets apart the words that a table takes.
_LISTS = """() => [...document.querySelectorAll(".wh-overview tbody tr")].map((row) => [
    row.querySelector("button").textContent,
    [...row.querySelectorAll("[data-word]:not(del) > button, .wh-tie .taken button")].map(
        (word) => word.textContent,
    ),
])"""


def abstracts():
    rng = random.Random(1)
    words = [
        a + b + c
        for a in "bdfgklmt"
        for b in ("ar", "en", "il", "ov")
        for c in ("ak", "em", "ip", "ud", "ox")
    ]
    weights = [1 / (rank + 5) for rank in range(len(words))]
    rows = (f"paper{n:02},{' '.join(rng.choices(words, weights, k=70))}" for n in range(N_DOCUMENTS))
    return "\n".join(["id,text", *rows])


def on_screen(visitor):
    """Of both pages."""
    page, lists = visitor.page, {}
    for first, turn in (("paper00", "Next"), ("paper25", "Previous")):
        expect(page.locator(".wh-overview tbody tr").first).to_contain_text(first)
        lists |= dict(page.evaluate(_LISTS))
        visitor.click(turn)
    return lists


def in_the_table(visitor):
    lists = {}
    for row in csv.DictReader(io.StringIO(visitor.download("Download CSV").decode("utf-8-sig"))):
        lists.setdefault(row["document"], []).append(row["term"])
    return lists


def test_the_table_that_is_handed_in_equals_the_screen(visit):
    visitor = visit()
    page, keys = visitor.page, visitor.page.keyboard
    visitor.upload({"abstracts.csv": abstracts()})

    visitor.choose("View", "All documents")
    expect(page.locator(".wh-overview tbody tr")).to_have_count(25)
    visitor.type_value("idf weight", "0.5")
    expect(page.locator(".wh-overview ins").first).to_be_visible()
    before = on_screen(visitor)

    visitor.click("paper00")
    visitor.click("Show the text")
    visitor.words.first.get_by_role("button").focus()
    wanted = {}
    for place, (name, words) in enumerate(before.items()):
        expect(page.locator(f'.wh-list[data-document="{place}"] tbody th button').first).to_be_focused()
        page.wait_for_function("!wordheft.messenger.outbox.length")
        keys.press("x")
        keys.press("k")
        wanted[name] = {words[1]}
        if place % 10 == 0:
            for key, typed in (("r", f"new name {place}"), ("a", f"missing {place}")):
                keys.press(key)
                keys.type(typed)
                keys.press("Enter")
                expect(visitor.words.filter(has_text=typed)).to_be_visible()
                wanted[name].add(typed)
            keys.press("Escape")
        keys.press("d" if place < N_DONE else "n")
    expect(page.get_by_text(f"{N_DONE} of {N_DOCUMENTS} done")).to_be_visible()
    visitor.settle()

    def handed_in():
        lists = on_screen(visitor)
        assert in_the_table(visitor) == lists
        for name, words in lists.items():
            assert len(words) == 15
            assert wanted[name] <= set(words)
            assert before[name][0] not in words
        return [set(words) for words in lists.values()]

    visitor.choose("View", "All documents")
    decided = handed_in()
    visitor.reload()
    assert handed_in() == decided
    visitor.choose("Preset", "As search engines do (bm25)")
    under_bm25 = handed_in()
    assert under_bm25[:N_DONE] == decided[:N_DONE]
    assert under_bm25[N_DONE:] != decided[N_DONE:]
