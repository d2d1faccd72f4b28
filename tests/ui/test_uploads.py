from dataclasses import replace

import pytest
from scoring.makers import council

import wordheft
from wordheft.corpus.labels.conditions import conditions
from wordheft.counts.lookup.theme import Theme
from wordheft.export.reference_file import reference_file
from wordheft.project.link import link_text
from wordheft.project.start import start
from wordheft.ranking.recipe import Recipe, write_recipe

FIRST = {"a.txt": "The ferry and the tide", "b.txt": "The orchard and the tide"}
LABELS = {"labels.csv": "file,party\na.txt,Red\nb.txt,Blue\n"}
ARTICLE = "The ferry of the island is in the harbour, and the ferry is in need of the repairs."
BM25 = {"recipe.toml": write_recipe(Recipe(weighting=wordheft.preset("bm25")))}


def buttons(app):
    return [button.label for button in app.test.button]


def documents(app):
    return list(app.session.counts.documents)


@pytest.fixture
def asked(app):
    return app.upload(FIRST).upload({"a.txt": "frost at dawn"}, answer=None)


def test_nothing_is_merged_before_the_answer_and_a_second_upload_waits_too(asked):
    asked.upload({"d.txt": "whale at dawn"} | BM25, answer=None)
    assert documents(asked) == list(FIRST) and "Add “a.txt and 1 more” to this project" in asked.text
    asked.click("Add to this project")
    assert len(documents(asked)) == 4 and asked.words == ["frost", "dawn"]
    assert asked.session.weighting == wordheft.preset("bm25")
    assert "Start a new project" not in buttons(asked)


def test_a_new_project_starts_afresh_and_leaves_the_other_as_it_was(asked):
    asked.session.change("hide", lambda project: project.hiding("frost"))
    earlier = asked.run().session.project
    asked.click("Start a new project")
    assert documents(asked) == ["a.txt"] and not asked.session.listing.hidden
    assert earlier in [kept.project for kept in asked.session.kept.values()]
    assert asked.undo().session.project == earlier


def test_an_answer_that_fails_leaves_the_other_one_open(app):
    app.upload(FIRST).upload({"c.txt": "the and of"}, answer="Start a new project")
    assert "Nothing was changed" in app.text
    assert len(documents(app.click("Add to this project"))) == 3


def test_an_upload_can_be_called_off(asked):
    assert "Start a new project" not in buttons(asked.click("Cancel")) and documents(asked) == list(FIRST)


@pytest.mark.parametrize(
    ("first", "second", "label"),
    [
        (FIRST, LABELS, "Add your own files"),
        (LABELS, FIRST, "Add your own files"),
        (FIRST, BM25, "Add your own files"),
        (FIRST, {"photo.png": b"\x89PNG"}, "Add your own files"),
        (FIRST, {"qrels.tsv": "query_id\tdoc_id\trelevance\nq1\ta.txt\t1\n"}, "Add your own files"),
        (FIRST, {"c.txt": "frost"}, "Add files or a zip"),
    ],
)
def test_nothing_is_asked_where_the_answer_is_plain(app, first, second, label):
    before = app.upload(first).session.project
    app.session.go("corpus", tab="add")
    app.run().upload(second, label, answer=None)
    assert "Start a new project" not in buttons(app) and app.session.project != before


def test_a_filter_hides_no_added_document_and_outlasts_added_labels(app):
    app.upload(FIRST | LABELS).session.change("", lambda now: replace(now, where=conditions(["party=Red"])))
    assert documents(app.run().upload({"more.csv": "file,year\na.txt,1990\nb.txt,1991\n"})) == ["a.txt"]
    app.upload({"c.txt": "frost and the tide"})
    assert app.words == ["frost"] and "The filter is off" in app.text
    assert documents(app.undo()) == ["a.txt"]


def play(app):
    def more(project):
        nudged = project.with_weighting(project.weighting.changed(idf_weight=0.1))
        return nudged.pinned().hiding("ferry").with_themes([Theme("Kiosk", ("kiosk",))])

    app.session.choose("keywords", tab="document")
    app.session.change("try", lambda project: more(project.pausing_stop_words()))
    return app.run()


def test_what_was_tried_on_a_sample_stays_there(app):
    project = play(app).upload({"article.txt": ARTICLE}).session.project
    assert app.words[0] == "ferry" and "the" not in app.words
    assert (project.recipe, project.baseline) == (start().project.recipe, start().project.baseline)


def test_a_recipe_or_a_link_on_a_sample_still_applies_without_what_was_tried(app, open_app):
    app.session.weigh(wordheft.preset("bm25"))
    link = link_text(app.run().session.project, app.session.view, app.session.derived)
    # The recipe is that of the settings which the app has already.
    for each in (app.upload(BM25), open_app(view=link)):
        assert play(each).upload(FIRST).session.project.recipe == Recipe(weighting=wordheft.preset("bm25"))


def test_a_reference_that_was_loaded_on_a_sample_still_applies(app):
    app.upload({"minutes.reference": reference_file(council(stem=True), wordheft.preset())})
    session = play(app).upload(FIRST).session
    assert session.counts.statistics.n_docs == 18 and session.words.stem and not session.listing.hidden


def test_settings_outlast_the_sample_that_stands_in_for_a_removed_file(app):
    app.upload({"a.txt": ARTICLE}).session.change_words(stem=True)
    assert app.go("corpus").click("Remove all").upload({"a.txt": ARTICLE}).session.words.stem


def test_a_notice_never_offers_the_page_that_is_open(app):
    assert "See the keywords" in buttons(app.go("corpus").upload(FIRST))
    assert "See the keywords" not in buttons(app.go("keywords")) and "2 documents." in app.text
    assert "Open the Corpus page" in buttons(app.upload({"photo.png": b"\x89PNG"}))
    assert "Open the Corpus page" not in buttons(app.go("corpus"))


@pytest.mark.parametrize(
    ("answer", "n_documents"), [("Add it to this project", 2), ("Start a new project with it", 1)]
)
def test_a_text_that_is_pasted_beside_your_own_goes_where_you_say(app, answer, n_documents):
    app.upload({"a.txt": "The night ferry was late again."}).session.go("corpus", tab="add")
    app.run().widget("text_area", "Paste a text").set_value("The orchard was bare this year.")
    assert len(app.click(answer).session.counts.documents) == n_documents
    assert app.session.document_name == "pasted text.txt"


def test_a_first_pasted_text_opens_on_its_keywords_with_no_notice(app):
    app.session.go("corpus", tab="add")
    app.run().widget("text_area", "Paste a text").set_value("The orchard was bare, and the orchard was old.")
    assert app.click("Find its keywords").words[0] == "orchard" and not app.session.jobs.notice
