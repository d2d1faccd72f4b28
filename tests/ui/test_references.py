from scoring.makers import COUNCIL, council

import wordheft
from wordheft.export.reference_file import reference_file
from wordheft.project.link import link_text

CHOICE = "Rare compared with"
MINUTES = {"march.txt": (COUNCIL / "meeting-13.txt").read_text(encoding="utf-8")}
SAVED = {"minutes.reference": reference_file(council(stem=True), wordheft.preset())}
IN_ITS_CORPUS = wordheft.keywords(council(stem=True), "classic", 15, "meeting-13.txt").score.tolist()


def scores(app):
    return app.session.document_view.ranking(app.session.weighting).scored.scores.tolist()


def test_a_single_text_is_compared_with_everyday_language_and_hands_that_on(app):
    app.upload(MINUTES)
    assert "compared with everyday English" in app.text
    assert "defibrillator" in app.words[:3]
    assert app.widget("selectbox", CHOICE).value == "everyday"
    assert "wordfreq" in app.go("share").unfold("Details, to repeat it").test.code[1].value
    assert 'reference = "everyday"' in app.go("share", "Recipe").download("Save the recipe")
    assert all("reference='everyday'" in code.value for code in app.go("share", "Code").test.code)


def test_a_handful_of_texts_gets_the_suggestion(app):
    assert "too few" not in app.text
    app.upload(MINUTES | {"other.txt": "The ferry was late, and the orchard was bare."})
    assert app.press("cards", "compare", "").session.counts.statistics.n_docs == 100_000
    assert "too few" in app.undo().text


def test_a_text_in_a_language_without_frequencies_opens_on_bursts_and_says_why(app):
    app.upload({"th.txt": "ทุกคนมีสิทธิในการมีชีวิต เสรีภาพ และความมั่นคงแห่งบุคคล"})
    assert "no everyday word frequencies for Thai" in app.text
    assert "ranked by how they cluster" in app.text


def test_a_reference_is_saved_by_a_button_and_brings_its_word_options(app, open_app):
    app.session.change_words(stem=True)
    saved = app.run().set("selectbox", CHOICE, "saved").download("Save these as a reference")
    later = open_app().upload(MINUTES).set("selectbox", CHOICE, "saved")
    later.upload({"minutes.reference": saved}, "Load a reference")
    assert scores(later) == IN_ITS_CORPUS
    assert "word options are now those" in later.text

    later.session.change_words(stem=False)
    assert "was counted with stem on" in later.run().text
    assert scores(later.click("Use its word options")) == IN_ITS_CORPUS
    later.set("selectbox", CHOICE, "everyday").set("selectbox", CHOICE, "saved")
    assert scores(later) == IN_ITS_CORPUS


def test_a_project_holds_its_reference(app, open_app):
    project = app.upload(MINUTES | SAVED).go("share").download("Save project")
    assert scores(open_app().upload({"p.wordheft": project})) == IN_ITS_CORPUS


def test_a_link_names_its_reference_and_asks_for_it(app, open_app):
    app.upload(SAVED)
    other = open_app(view=link_text(app.session.project, app.session.view, app.session.derived))
    assert "“minutes.reference” is not loaded" in other.text
    assert "not loaded" not in other.upload(SAVED, "Load a reference").text
    assert other.session.counts.reference.name == "minutes.reference"


def test_a_recipe_cannot_make_the_app_read_a_file_of_the_server(app, tmp_path):
    (path := tmp_path / "minutes.reference").write_bytes(SAVED["minutes.reference"])
    recipe = f"version = 2\nreference = '{path}'\n[words]\nstem = true"
    app.go("share", "Recipe").upload({"r.toml": recipe})
    assert "is not loaded" in app.text
    assert app.session.counts.reference is None


def test_a_file_that_is_no_reference_changes_nothing(app):
    before = app.session.project
    app.set("selectbox", CHOICE, "saved").upload({"t.csv": "term,df\nferry,3\n"}, "Load a reference")
    assert "add a column “N”" in app.text
    assert app.session.project == before
