import pandas as pd
from playwright.sync_api import expect


def speeches():
    """One speech harps on grain, while most of its party mention solar once. The last comes much later."""
    rows = [("grain " * 40 + "grain tax", "Green", 1901), ("grain solar tax steam", "Green", 1902)]
    rows += [("solar tax steam", "Green", 1903 + n) for n in range(4)]
    rows += [
        (f"freedom tax {'radio' if year > 1930 else 'steam'}", "Blue", year) for year in range(1911, 1971, 10)
    ]
    rows += [("freedom tax internet", "Blue", 2021)]
    return pd.DataFrame(rows, columns=["text", "party", "year"]).to_csv(index=False)


def test_from_an_upload_to_saved_charts_of_two_groups_and_of_words_over_time(visit):
    visitor = visit()
    page, words = visitor.page, visitor.words
    visitor.upload({"speeches.csv": speeches()})
    visitor.click("How do the groups differ?")
    # The words are named in the order that they must have.
    expect(words).to_contain_text(["freedom", "grain", "solar"])
    visitor.drag("repeats", 1, 0)
    expect(words).to_contain_text(["freedom", "solar", "grain"])
    page.mouse.up()
    assert b"counting once" in visitor.download("SVG")

    visitor.choose("Measure", "Rare or common (simple-maths)")
    k = page.get_by_role("textbox", name="type a value for k", exact=True)
    for key, value in (("ArrowRight", "120"), ("End", "10000"), ("ArrowLeft", "8000")):
        visitor.slider("k").press(key)
        expect(k).to_have_value(value)
    visitor.type_value("k", "1,234")
    expect(k).to_have_value("1234")

    visitor.tab("Over time")
    visitor.choose("In bins of", "decade")
    visitor.drag("cut", 0.1, 0.24)
    expect(page.get_by_role("heading", name="Risers: 1930 and later")).to_be_visible()
    expect(words).to_contain_text(["steam", "radio"])
    page.mouse.up()
    visitor.type_value("cut", "1955")
    visitor.reload()
    expect(page.get_by_role("heading", name="Risers: 1950 and later")).to_be_visible()
    assert b"by decade" in visitor.download("SVG")
