import pandas as pd
from playwright.sync_api import expect


def reviews():
    rows = [("My bag was lost, and my bag was new.", 1)] * 6 + [
        ("The luggage and the bags came late.", 1)
    ] * 2
    rows += [("A kind crew.", 5)] * 7 + [("A heavy bag.", 5)]
    return pd.DataFrame(rows, columns=["text", "stars"]).to_csv(index=False)


def test_from_a_keyword_to_a_saved_chart_of_themes_and_the_documents_of_one_bar(visit):
    visitor = visit()
    page = visitor.page
    visitor.upload({"reviews.csv": reviews()})
    visitor.click("More for bag")
    page.get_by_role("menuitem", name="Make a theme of it").click()
    expect(visitor.notice).to_contain_text("The new theme “bag” finds 7 documents.")
    visitor.click("Show the themes")

    new = page.get_by_role("textbox", name="New theme")
    new.fill("crew, pilot")
    new.press("Enter")
    expect(page.locator(".wh-themes .absent")).to_contain_text("pilot")
    expect(new).to_be_focused()
    expect(new).to_have_value("")
    page.get_by_role("button", name="Add bags to bag").click()
    expect(page.get_by_role("button", name="Take bags out of bag")).to_be_visible()
    # Leaving a box counts as Enter.
    page.get_by_role("textbox", name="Name of bag").fill("Baggage")
    new.click()
    bar = page.get_by_role("button", name="100% of the documents with 1 star mention “Baggage”: 8 of 8.")
    expect(bar).to_be_visible()
    expect(page.get_by_role("button", name="SVG")).to_be_in_viewport()
    picture = visitor.download("SVG").decode()
    assert all(part in picture for part in ("share of documents", "100% (8 of 8)", "5 stars", "Baggage"))

    bar.click()
    expect(page.locator(".st-key-documents mark")).to_have_text(["bag"] * 12 + ["bags"] * 2)
