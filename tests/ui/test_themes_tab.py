import io
import re
from dataclasses import replace

import pandas as pd
import pytest

from wordheft.corpus.labels.conditions import Condition
from wordheft.counts.lookup.theme import Theme
from wordheft.project.project_files import sample
from wordheft.ui.live.panels import clicked

ROWS = [("My bag was lost.", 1, "2025-01-01")] * 9 + [("The luggage came late.", 1, "2025-01-20")] * 2
ROWS += [("A rude crew.", 1, "2025-02-11"), ("My bag was heavy.", 5, "2025-02-12")]
ROWS += [(f"A kind crew on flight {day}.", 5, f"2025-03-{day:02}") for day in range(1, 12)]
ROWS += [("Two bags and no rating.", "", "2025-03-12")]
REVIEWS = pd.DataFrame(ROWS, columns=["text", "stars", "date"]).to_csv(index=False)


@pytest.fixture
def tab(app):
    return app.upload({"reviews.csv": REVIEWS}).go("groups", "Themes")


def send(app, action, value="", panel="themes", **more):
    actions = app.test.session_state["exchange"].actions[panel]
    clicked(app.session, actions, {"action": action, "value": value, **more})
    return app.run()


def themes(app):
    return {theme.name: list(theme.words) for theme in app.session.project.themes}


def test_a_theme_is_typed_changed_and_removed_and_each_step_is_undone(tab):
    steps = [
        (("new_theme", "bag*, lost luggage"), {"bag": ["bag*", "lost luggage"]}),
        (("add_words", "BAG*; suitcase"), {"bag": ["bag*", "lost luggage", "suitcase"]}),
        (("remove_word", "lost luggage"), {"bag": ["bag*", "suitcase"]}),
        (("new_theme", "Staff: crew, 10:30"), {"bag": ["bag*", "suitcase"], "Staff": ["crew", "10:30"]}),
        (("remove_theme", ""), {"Staff": ["crew", "10:30"]}),
    ]
    for click, expected in steps:
        assert themes(send(tab, *click, theme="bag")) == expected
    for _, expected in steps[-2::-1]:
        assert themes(tab.undo()) == expected
    assert "bag* 11 lost luggage not found" in tab.text


def test_a_name_that_is_taken_is_refused_and_a_theme_goes_with_its_last_word(tab):
    send(send(tab, "new_theme", "bag"), "new_theme", "crew")
    assert "Two themes are named" in send(tab, "rename_theme", "BAG", theme="crew").text
    assert themes(send(tab, "rename_theme", "Staff", theme="crew")) == {"bag": ["bag"], "Staff": ["crew"]}
    assert themes(send(tab, "remove_word", "bag", theme="bag")) == {"Staff": ["crew"]}


def test_a_suggestion_adds_as_many_documents_as_it_says(tab):
    send(tab, "new_theme", "bag")
    assert "Add bags to bag: 1 more document" in tab.markup and "bag in all 40%" in tab.text
    assert "bag in all 44%" in send(tab, "add_words", "bags", theme="bag").text


def test_a_keyword_starts_one_theme_however_often_it_is_clicked_and_leads_to_it(app):
    app.upload({"reviews.csv": REVIEWS}).session.go("keywords", tab="set")
    assert "share of documents" in app.run().text
    assert "The new theme “crew” finds 12 documents." in app.press("set-words", "theme", "crew").text
    assert "“crew” is already in the theme “crew”" in app.press("set-words", "theme", "crew").text
    app.press("set-words", "theme", "bag").click("Show the themes")
    assert themes(app) == {"crew": ["crew"], "bag": ["bag"]}
    assert "Documents that mention each theme, by stars" in app.text and "new theme “" not in app.text


def test_the_headline_the_bars_and_the_table_give_the_same_shares(tab):
    send(tab, "new_theme", "Bags: bag*, luggage")
    assert "92% of the documents with 1 star mention “Bags”: 11 of 12. Of the others, 15% do." in tab.text
    assert "1 star 92% 65–99% 11 of 12 5 stars 8.3% 1.5–35% 1 of 12 (no stars) 100%" in tab.text
    assert "48% have no theme: 12 of 25." in tab.text and "Make a theme of crew: 12" in tab.markup
    table = pd.read_csv(io.BytesIO(tab.download("Download CSV")))
    assert table[["documents", "of"]].values.tolist() == [[11, 12], [1, 12], [1, 1]]
    tab.set("selectbox", "Compare by", "nothing")
    assert "52% of the documents mention “Bags”: 13 of 25." in tab.text and "1 star" not in tab.text


def test_a_lead_that_chance_would_give_makes_no_headline(tab):
    send(tab, "new_theme", "luggage")
    assert "1 star 17%" in tab.text
    assert "8.0% of the documents mention “luggage”: 2 of 25. No group stands out" in tab.text


def test_every_figure_opens_on_exactly_its_documents(tab):
    send(tab, "new_theme", "Bags: bag*, luggage")
    table = pd.read_csv(io.StringIO(REVIEWS))
    has = table["text"].str.contains("bag|luggage")
    groups = {
        "": True,
        "1": table["stars"] == 1,
        "5": table["stars"] == 5,
        "(no stars)": table["stars"].isna(),
    }
    cells = re.findall(r'"theme_documents" data-value="([^"]*)" data-group="([^"]*)"', tab.markup)
    assert sorted(cells) == sorted((theme, group) for theme in ("Bags", "") for group in groups)
    for theme, group in cells:
        send(tab, "theme_documents", theme, "theme-bars", group=group)
        expected = table["text"][(has == bool(theme)) & groups[group]].tolist()
        assert ("<mark>" in tab.markup) == bool(theme)
        if expected:
            listed = pd.read_csv(io.BytesIO(tab.download("Download these documents (CSV)")))
            assert len(listed) == len(expected) and all(text in listed.to_csv() for text in expected)
        else:
            assert "There are no such documents." in tab.text
        tab.click("Back to the themes")


def test_dates_are_named_in_order_and_lead_to_the_time_chart(tab):
    send(tab, "new_theme", "crew").set("selectbox", "Compare by", "date")
    tab.set("selectbox", "In bins of", "month")
    assert re.search("by month .* Jan 2025 0% .* Feb 2025 50% .* 1–12 Mar 2025 92%", tab.text)
    groups = tab.click("Draw them over time").session.project.groups
    assert (groups.timeline.label, groups.timeline.bin, groups.comparison) == ("date", "month", None)
    assert tab.session.view.choice("groups", "tab") == "time"


def test_themes_need_no_labels_and_no_measure(app):
    app.upload({"a.txt": "A lost bag.", "b.txt": "A kind crew."}).go("groups")
    assert "Measure" in [box.label for box in app.test.get("selectbox")]
    send(app.open_tab("Themes"), "new_theme", "bag")
    assert "50% of the documents mention “bag”: 1 of 2." in app.text and "no labels" not in app.text
    assert "Measure" not in [box.label for box in app.test.get("selectbox")]


def test_a_filter_that_leaves_one_group_still_gives_its_share(tab):
    send(tab, "new_theme", "crew").set("selectbox", "Compare by", "stars")
    tab.session.change("filter", lambda project: replace(project, where=(Condition("stars", "=", "5"),)))
    assert "92% of the documents mention “crew”: 11 of 12." in tab.run().text


def test_a_name_stays_text(tab):
    name = '<img src=x> "a"'
    tab.session.change("add", lambda project: project.with_themes([Theme(name, ("bag", name))]))
    assert name in tab.run().text and "<img" not in tab.markup
    assert "<img" not in send(tab, "theme_documents", name, "theme-bars", group="").markup


def test_a_word_with_signs_says_what_was_sought(tab):
    send(tab, "new_theme", "Odd: $10, 👍, rude late")
    assert "$10 1 as “10” 👍 signs are not counted rude late not found as a phrase" in tab.text
    assert "“👍” is no word" in send(tab, "hits", "👍").text


def test_another_corpus_keeps_the_themes_and_counts_them_by_a_label_that_it_has(tab):
    send(tab, "new_theme", "ferry").set("selectbox", "Compare by", "date")
    tab.session.change("open the sample", lambda project: project.with_other_corpus(sample("council")))
    assert "of the documents mention “ferry”: 13 of 18." in tab.go("groups", "Themes").text
