import io
from dataclasses import replace

import pandas as pd
import pytest

from wordheft.corpus.labels.conditions import conditions
from wordheft.files.sources import Upload
from wordheft.project.link import link_text
from wordheft.project.saving import read_project, write_project

SAYS = {"Green": "solar wind", "Blue": "freedom order", "Red": "wages", "": "applause"}


def table(n_rows=48, **more):
    parties = [list(SAYS)[row % 4] for row in range(n_rows)]
    texts = [
        f"the tax on {SAYS[party]} in the age of {'steam' if row < n_rows / 2 else 'radio'}"
        for row, party in enumerate(parties)
    ]
    years = [1900 + row * 48 // n_rows for row in range(n_rows)]
    return {
        "speeches.csv": pd.DataFrame({"text": texts, "party": parties, "year": years, **more}).to_csv(
            index=False
        )
    }


def test_an_upload_leads_to_a_comparison_that_is_undone_linked_saved_and_cited(app, open_app):
    app.upload(table()).press("cards", "ask", "groups")
    assert app.words[:2] == ["freedom", "order"] and "beyond chance" in app.text
    assert "The rest includes 12 documents with no party" in app.text
    assert "applause" in app.words and "applause" not in app.click("Leave them out").words

    app.set("selectbox", "Against", "Red").set("selectbox", "Group", "Red")
    assert (app.words[0], app.widget("selectbox", "Against").value) == ("wages", "Blue")
    assert app.undo().words[0] == "freedom"
    app.set("selectbox", "Measure", "log-ratio").press("sides", "hide", "freedom")
    assert app.words[:2] == ["order", "wages"] and "Hidden: ↩ freedom" in app.text
    rows = pd.read_csv(io.BytesIO(app.download("Download CSV")))
    assert rows["term"].tolist() == app.words

    project, view, words = app.session.project, app.session.view, app.words
    saved, _ = read_project(Upload("p.wordheft", write_project(project, view)), lambda *_: None)
    assert saved.groups == project.groups
    assert (
        open_app(view=link_text(project, view, app.session.derived)).upload(table()).go("groups").words
        == words
    )

    method, details = (code.value for code in app.go("share").unfold("Details, to repeat it").test.code)
    assert "Blue (12 documents, 120 words) were compared with those of Red" in method
    assert "log-ratio (Hardie 2014)" in method and "A filter kept 36 of 48 documents" in details


def test_a_score_leads_to_its_arithmetic_and_a_group_in_the_overview_to_its_lists(app):
    app.upload(table()).go("groups").press("sides", "working", "order")
    assert "at rank 1 with 1 other word among the words that are typical of Blue" in app.text
    assert "a 12 its count in Blue" in app.text
    assert (
        "not among the counted terms"
        in app.set("text_input", "Click a coloured dot, or type a word", "the").text
    )
    assert app.go("groups", "All groups").press("all-groups", "group", "Green").words[:2] == ["solar", "wind"]


def test_joining_into_a_few_documents_points_to_groups(app):
    app.upload(table()).session.change_reading(group_by="party")
    app.run().click("Compare them as groups")
    assert (app.session.view.page, len(app.session.counts.documents), app.words[0]) == (
        "groups",
        48,
        "freedom",
    )


@pytest.mark.parametrize(
    ("where", "way_out"),
    [("party = Blue", "choose another label or widen the filter"), ("party != Blue", "commonest values are")],
)
def test_a_filter_that_takes_a_side_away_gets_a_sentence_and_loses_no_choice(app, where, way_out):
    app.upload(table()).go("groups").set("selectbox", "Against", "Red")
    app.session.change("filter", lambda project: replace(project, where=conditions(where)))
    assert way_out in app.run().text
    assert app.undo().words[0] == "freedom"


def test_a_label_with_too_many_values_or_an_open_question_gets_a_way_out(app):
    days = [f"0{1 + row % 9}/0{1 + row % 7}/2021" for row in range(600)]
    app.upload(table(600, user=[f"u{row}" for row in range(600)], day=days)).go("groups")
    assert (
        "600 groups, which is too many to choose from; filter"
        in app.set("selectbox", "Compare by", "user").text
    )
    app.go("groups", "Over time").set("selectbox", "Along", "day")
    assert "In “day”, what does" in app.text
    next(button for button in app.test.button if button.key == "groups-question-day-first").click()
    assert "Risers: " in app.run().text


def test_many_short_rows_open_on_the_whole_set_whose_phrases_lead_to_their_rows(app):
    app.upload(table(400))
    assert app.words[:2] == ["age", "tax"] and "age of radio" in app.words
    app.press("set-phrases", "hits", "age of radio")
    assert "“age of radio” occurs 200 times, in 200 of 400 documents" in app.text
    assert "Hits 1 to 25 of 200" in app.text and "Hits 26 to 50" in app.click("Next").text
    app.set("segmented_control", "Sort by", "left")
    hits = pd.read_csv(io.BytesIO(app.download("Download CSV")))
    assert list(hits) == ["document", "left", "hit", "right", "party", "year", "sentence"]
    assert (len(hits), hits["left"][0]) == (200, "the tax on applause in the")
