"""A drag of the cut claims nothing about chance, and the marks follow when the hand lets go."""

import pandas as pd
from playwright.sync_api import expect

JUDGED, NOT_JUDGED = "beyond chance; the others are paler", "Let go of the cut"


def test_marks_of_chance_wait_for_the_cut_to_rest_and_stay_under_other_sliders(visit):
    texts = [
        f"tax {'steam' if row < 50 else 'radio'} {'whim' if row in (1, 2) else 'toll'} day {row}"
        for row in range(100)
    ]
    visitor = visit()
    page = visitor.page
    table = pd.DataFrame({"text": texts, "year": [1901 + row // 5 for row in range(100)]})
    visitor.upload({"speeches.csv": table.to_csv(index=False)})
    visitor.go("groups")
    visitor.tab("Over time")
    movers = page.locator(".st-key-keywords")
    pale = movers.locator("tr.wh-chance")
    expect(movers).to_contain_text(JUDGED)
    top = movers.locator(".wh-sides").bounding_box()["y"]

    visitor.drag("cut", 0.5, 0.39)
    expect(movers).to_contain_text("Risers: 1909 and later")
    expect(movers).to_contain_text(NOT_JUDGED)
    expect(pale).to_have_count(0)
    assert movers.locator(".wh-sides").bounding_box()["y"] == top
    page.mouse.up()
    expect(movers).to_contain_text(JUDGED)
    expect(pale.filter(has_text="whim")).to_be_visible()

    # By now the browser holds a frame for every cut, and for this one too.
    page.wait_for_function("wordheft.drawnAhead && !wordheft.drawnAhead.grows")
    visitor.slider("cut").press("ArrowRight")
    expect(movers).to_contain_text("Risers: 1910 and later")
    visitor.settle()
    expect(movers).to_contain_text(JUDGED)

    visitor.drag("repeats", 1, 0.5)
    expect(movers).to_contain_text("to the power of 0.5")
    expect(pale.filter(has_text="whim")).to_be_visible()
    page.mouse.up()

    # A hand that only comes near asks for frames, which must not replace the marks.
    visitor.slider("cut").hover()
    page.wait_for_function("wordheft.drawnAhead?.slider === 'cut' && !wordheft.drawnAhead.grows")
    visitor.settle()
    expect(movers).to_contain_text(JUDGED)
