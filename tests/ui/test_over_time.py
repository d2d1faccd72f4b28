"""The tab Over time, and which results Share then describes."""

import io
import re

import pandas as pd
import pytest


@pytest.fixture
def speeches(app):
    rows = [
        (f"the tax of day {year} in the age of {'steam' if year < 1924 else 'radio'}", "AB"[year % 2], year)
        for year in range(1900, 1948)
    ]
    table = pd.DataFrame(rows, columns=["text", "party", "year"])
    return app.upload({"speeches.csv": table.to_csv(index=False)}).go("groups").go("groups", "Over time")


def methods(app):
    return [code.value for code in app.go("share").test.code]


def test_the_greatest_movers_are_drawn_until_one_starts_a_theme(speeches):
    app = speeches.set("selectbox", "In bins of", "year")
    assert "“radio” and “steam” by year" in app.text and app.words == ["steam", "radio"]
    assert "Every word listed is beyond chance." in app.text

    app.press("movers", "theme", "radio").set("selectbox", "In bins of", "decade")
    assert "“radio” by decade" in app.text
    shares = pd.read_csv(io.BytesIO(app.download("Download CSV")))
    assert shares[["period", "documents", "of"]].values.tolist()[2:] == [
        ["1920–1929", 6, 10],
        ["1930–1939", 10, 10],
        ["1940–1947", 8, 8],
    ]
    app.set("selectbox", "Show", "rate of words").set("selectbox", "Split by", "party")
    assert pd.read_csv(io.BytesIO(app.download("Download CSV"))).groupby("group")["count"].sum().tolist() == [
        12,
        12,
    ]


def test_a_point_opens_on_its_documents(speeches):
    app = speeches.press("movers", "theme", "radio").set("selectbox", "In bins of", "decade")
    point = re.search(r'1920–1929[^>]*data-value="(\w+)"', app.markup)[1]
    assert "radio, 1920–1929: 6 documents." in app.press("lines", "point", point).text
    assert re.findall(r"day (\d+)", app.text) == [str(year) for year in range(1924, 1930)]
    assert app.click("Back to the chart").words == ["steam", "radio"]


def test_share_describes_no_comparison_that_was_only_passed_on_the_way(speeches):
    over_time, movers = methods(speeches)
    assert "per 10,000 words" in over_time and "log-likelihood" in movers and "party" not in movers


def test_a_comparison_gets_its_own_two_sentences_and_the_rest_is_in_the_details(speeches):
    app = speeches.go("groups", "Side by side").set("selectbox", "Group", "B").go("groups", "Over time")
    (method,) = methods(app)
    assert "party B" in method and len(method.split()) < 70
    details = app.unfold("Details, to repeat it").test.code[1].value
    assert all(fact in details for fact in ("wordheft", "stop words", "ln(a / Ea)", "“long documents” at 0"))
    assert "df" not in method + details


def test_to_save_a_suggested_chart_is_to_choose_it(speeches):
    speeches.go("groups", "Side by side").download("SVG")
    (method,) = methods(speeches.go("groups", "Over time"))
    assert "party A" in method
