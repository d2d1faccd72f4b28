import csv
import io
import re
from xml.etree import ElementTree

from wordheft.figures.bar_list import for_readers
from wordheft.project.saving import read_project
from wordheft.ui.pages.learn.learn_page import TITLES


def lines(svg):
    return list(ElementTree.fromstring(svg).itertext())


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_title_stays_with_its_chart_and_is_saved_and_undone(app, tmp_path):
    def word(kind, label, value):
        app.run(**{"bars-editor": True}).widget(kind, label).set_value(value)
        app.run(**{"bars-editor": True})

    app.go("share").set("text_input", "Name of the corpus", "Minutes of 2024")
    word("text_input", "Title", "<b>Hearts</b>")
    word("text_area", "Note under the title", "First line\nSecond line")
    drawn = lines(app.download("SVG"))
    assert {"<b>Hearts</b>", "First line", "Second line"} <= set(drawn)
    assert any(line.startswith("Source: Minutes of 2024, 18 documents") for line in drawn)

    (saved := tmp_path / "saved.wordheft").write_bytes(app.download("Save project"))
    assert read_project(saved)[0].titles == app.session.project.titles
    assert "<b>Hearts</b>" in app.text
    assert "Hearts" not in app.set("selectbox", "Document", "meeting-01.txt").text
    assert app.undo().undo().session.project.titles.captions == ()


def test_a_saved_chart_says_that_its_list_was_edited(app):
    def edits():
        return [line for line in lines(app.download("SVG")) if "by hand" in line]

    assert edits() == []
    app.decide("reject_everywhere", app.words[0])
    assert edits() == ["Edited by hand: 1 term left out."]


def test_the_small_charts_of_the_home_screen_are_saved_from_a_menu(app):
    def saved(key):
        app.open_save_menu().test.button(key).click()
        app.open_save_menu()
        return lines(app.test.session_state["exchange"].deliveries.popitem()[1][1])

    app.experiment("Favour repetition")
    assert {"What rarity is worth", "baseline", "defibrillator & 2 more"} <= set(saved("view-1-svg"))
    what_if = saved("view-2-svg")
    assert "How its score would differ from the outlined one." in what_if
    assert not any(line.startswith("Source") for line in what_if)


def test_every_view_with_a_figure_has_a_way_to_save_it(app):
    def lacks_one():
        has_figure = re.search("wh-(plot|grid|list|sides|multiples|bar)", app.markup)
        return has_figure and not any(button.label == "SVG" for button in app.test.button)

    views = [("keywords", tab) for tab in ("document", "set", "bursts")]
    views += [("word", "across"), ("word", "where"), ("corpus", "matrix"), ("corpus", "similar")]
    views += [("learn", step) for step in TITLES]
    lacking = []
    for page, tab in views:
        app.session.go(page, tab=tab)
        app.open_save_menu()
        lacking += [(page, tab)] * bool(lacks_one())
    # Its bars belong to search results, which are no figure.
    assert lacking == [("learn", "bm25")]


def test_the_code_for_many_files_says_where_to_put_them(app):
    app.upload({f"{number}.txt": f"ferry {'tide ' * number}" for number in range(31)})
    app.session.go("share", tab="code")
    assert "Put your 31 files in the folder my-documents/" in app.run().text
    assert any("my-documents/" in code.value for code in app.test.code)


def test_all_groups_make_one_figure_and_one_table(app):
    said = {"constructor": "ferry tide", "green": "apple tide", "red": "wage tide"}
    table = "".join(f"{party},{text} and {text} as ever\n" * 12 for party, text in said.items())
    app.upload({"town_talk.csv": f"party,text\n{table}"})
    app.session.choose("share", chart="groups")
    drawn = lines(app.go("share").download("SVG"))
    assert {"Typical words by party", *said, "ferry", "apple", "wage"} <= set(drawn)
    assert drawn.count("uses per 10,000 words") == len(said)
    assert any(line.startswith("Source: town talk, 36 documents") for line in drawn)
    listed = {row["group"]: row["keywords"] for row in rows(app.download("A row for each group (CSV)"))}
    assert listed == {"constructor": "ferry", "green": "apple", "red": "wage"}


def test_the_table_has_a_row_for_each_document(app):
    words = app.words
    listed = {row["document"]: row for row in rows(app.go("share").download("A row for each document (CSV)"))}
    assert len(listed) == 18
    assert listed["meeting-13.txt"]["keywords"] == ", ".join(words)


def test_numbers_are_rounded_alike():
    assert for_readers([1.23456, 0.5, 0.0004]) == ["1.23", "0.50", "0.0004"]
    assert for_readers([1234.5, -20.2]) == ["1,234", "−20"]
    assert for_readers([7.0, 2.0]) == ["7", "2"]


def test_a_saved_slope_or_burst_chart_names_its_document_and_its_weightings(app):
    app.session.weigh(app.session.weighting.changed(idf_weight=2))
    app.set("selectbox", "View", "bursts")
    for page, key in (("keywords", "view-1-svg"), ("compare", "slope-svg")):
        app.go(page).open_save_menu().test.button(key).click()
        svg = app.open_save_menu().test.session_state["exchange"].deliveries.popitem()[1][1]
        assert "meeting-13.txt" in svg and "classic with idf weight 2" in svg
    assert "The baseline is classic." in svg


def test_the_report_can_begin_with_the_lesson(app):
    app.upload({"a.txt": "the gull and the gull and the quay", "b.txt": "the hill"})
    app.go("share").unfold("Choose what it holds").set(
        "checkbox", "Begin with the lesson, as a handout", True
    )
    assert "the five steps of Learn" in app.text
    assert "Why common words lose" in app.download("Report (HTML)")
