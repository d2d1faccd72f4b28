import pandas as pd
from playwright.sync_api import expect


def test_every_tab_can_be_saved_without_scrolling_and_in_a_colour_of_ones_own(visit):
    parties = ["Green", "Blue", "Red"] * 8
    texts = [
        f"tax {' '.join(f'{party}{letter}' for letter in 'abcdefghijklmnop'[: 16 - row // 3] * 2)}"
        for row, party in enumerate(parties)
    ]
    visitor = visit()
    page = visitor.page
    visitor.upload({"talks.csv": pd.DataFrame({"text": texts, "party": parties}).to_csv(index=False)})
    visitor.go("groups")
    for tab, button in (
        ("Across measures", "Save"),
        ("Rate against rate", "PNG"),
        ("Side by side", "PNG"),
        ("All groups", "PNG"),
    ):
        visitor.tab(tab)
        expect(
            page.locator(".st-key-beside-tabs").get_by_role("button", name=button).first
        ).to_be_in_viewport(ratio=1)

    page.get_by_role("button", name="Chart style").click()
    page.get_by_test_id("stColorPickerBlock").first.click()
    page.get_by_test_id("stColorPickerPopover").locator("input").fill("#123456")
    page.get_by_test_id("stPopoverBody").get_by_text("The saved chart shows").click()
    expect(page.locator(".wh-groups .name").first).to_have_css("border-left-color", "rgb(18, 52, 86)")
    page.keyboard.press("Escape")
    assert b"#123456" in visitor.download("SVG")
