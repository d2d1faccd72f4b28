import gc
import weakref
from urllib.parse import parse_qs, urlsplit

import pytest
import streamlit as st

import wordheft
from wordheft.ranking.decisions import Mark
from wordheft.ui.live.messenger import Received
from wordheft.ui.navigation import PAGES

TEXTS = {
    "a.txt": "ferry ferry tide whale",
    "b.txt": "orchard tide",
    "c.txt": "frost dawn",
    "d.txt": "ferry library",
}
TABLE = (
    "id,ward,gold,text\n"
    "a,North,ferry; tide,The ferry was late and the ferry was full of sheep\n"
    "b,South,orchard,The orchard was late and bare this year\n"
)


def link_of(app):
    app.go("share", "Link")
    return parse_qs(urlsplit(app.test.code[0].value).query)["view"][0]


def n_decisions(app):
    return app.session.decisions.tally.total()


def test_decisions_outlive_other_files_and_come_back_with_their_own(app):
    app.upload(TEXTS).decide("keep", "ferry").decide("reject", "whale")
    assert n_decisions(app.upload({"0.txt": "gull"})) == 2
    assert n_decisions(app.go("corpus").press("files", "remove", "b.txt")) == 2
    app.press("files", "remove", "a.txt")
    assert "not here now: 2 decisions" in app.go("keywords").text
    app.upload({"a.txt": TEXTS["a.txt"]}).set("selectbox", "Document", "a.txt")
    assert app.words == ["ferry", "tide"]


def test_decisions_and_the_gold_column_leave_each_other_alone(app):
    app.upload({"rows.csv": TABLE}).decide("reject", "sheep")
    assert "recall 75.0%" in app.set("selectbox", "Column of right answers", "gold").text
    assert "recall 50.0%" in app.decide("reject", "ferry").text
    assert "recall 75.0%" in app.decide("take_back", "ferry").text
    assert app.set("selectbox", "Column of right answers", "").session.project.marks == (
        Mark(app.session.counts.corpus.key(0), "sheep", False),
    )


def test_a_decision_is_taken_back_under_another_spelling(app):
    app.upload({"a.txt": "walls walls wall tide", "b.txt": "orchard tide"})
    app.decide("keep", "wall").session.change_words(stem=True, language="en")
    assert app.run().decide("take_back", "walls").session.project.marks == ()


def test_removing_a_table_drops_only_the_choice_that_needed_it(app):
    app.upload({"rows.csv": TABLE}).session.change_reading(group_by="ward")
    app.run().upload({"notes.txt": "ferry tide\n\norchard frost"}).session.change_reading(split="paragraphs")
    app.go("corpus").press("files", "remove", "rows.csv")
    assert app.session.counts.documents == ("notes.txt #1", "notes.txt #2")
    assert "have no “ward”" in app.text


def test_a_refused_paste_stays_in_its_box(app):
    app.go("corpus", "Add or paste").widget("text_area", "Paste a text").set_value("the and of the, it is")
    assert "Nothing was changed" in app.click("Find its keywords").text
    assert app.widget("text_area", "Paste a text").value == "the and of the, it is"
    app.widget("text_area", "Paste a text").set_value("ferry tide")
    app.click("Find its keywords")
    assert app.go("corpus").widget("text_area", "Paste a text").value == ""


def test_a_sample_stays_a_sample_without_one_of_its_files(app, open_app):
    app.go("corpus").press("files", "remove", "meeting-01.txt")
    assert "fictional" in app.text
    assert len(open_app(view=link_of(app)).session.counts.documents) == 17
    assert app.upload(TEXTS).session.counts.documents == tuple(TEXTS)


@pytest.mark.parametrize("end", [lambda app: app.click("Reset"), lambda app: app.experiment("Favour rarity")])
def test_the_stop_list_comes_back_when_its_experiment_ends(app, end):
    assert app.experiment("Why “the” loses").words[0] == "the"
    assert end(app).session.words.stop_words == "auto"
    app.session.change_words(stop_words="none")
    assert end(app.run().experiment("Why “the” loses")).session.words.stop_words == "none"


def test_the_smart_box_shows_the_weighting_and_applies_a_code_again(app):
    app.unfold("More options").set("text_input", "SMART code", "ltc")
    assert app.click("Reset").widget("text_input", "SMART code").value == ""
    assert app.set("text_input", "SMART code", "ltc").session.weighting == wordheft.preset("smart:ltc")


def test_a_mistyped_letter_resets_no_slider(app):
    app.session.weigh(wordheft.preset(formula="count * idf^a", letters={"a": 2.5}))
    app.unfold("More options").set("text_input", "Your own formula", "count * idf^s")
    assert app.set("text_input", "Your own formula", "tf * idf^a").session.weighting.letters == (("a", 2.5),)


def test_sliders_without_a_say_do_not_hide_a_preset(app):
    app.session.weigh(wordheft.preset(k1=2, b=0.1))
    assert app.run().widget("selectbox", "Preset").value == "classic"
    assert "Move a slider to see" in app.text


def test_a_link_says_which_of_its_files_are_missing_or_changed(app, open_app):
    app.upload(TEXTS).set("selectbox", "Preset", "no-log")
    guest = open_app(view=link_of(app))
    assert "drop in a.txt, b.txt, c.txt and d.txt" in guest.text
    guest.upload({"b.txt": "other words", "a.txt": TEXTS["a.txt"]})
    assert "Still missing: c.txt and d.txt. Changed since: b.txt." in guest.text
    guest.go("corpus").press("files", "remove", "b.txt")
    guest.upload({name: TEXTS[name] for name in ("d.txt", "c.txt", "b.txt")})
    assert "files differ" not in guest.text
    assert guest.session.project == app.session.project


def test_a_link_carries_the_controls_of_its_page(app, open_app):
    app.go("curves").set("multiselect", "Weightings", ["bm25"]).unfold("Change the imaginary corpus")
    app.set("number_input", "Documents (N)", 500).set("toggle", "Scaled to 1", False)
    guest = open_app(view=link_of(app)).go("curves")
    assert guest.widget("multiselect", "Weightings").value == ["bm25"]
    assert not guest.widget("toggle", "Scaled to 1").value
    assert "in 500 documents" in guest.text


def test_a_view_with_wrong_values_opens_on_the_usual_ones(app):
    app.session.choose("curves", tab=7, weightings="bm25", imaginary={"n_docs": "x"}, **{"idf-scaled": []})
    assert app.go("curves").widget("multiselect", "Weightings").value == ["classic", "rarity-boost"]


def test_a_damaged_project_changes_nothing_and_a_whole_one_everything(app, open_app):
    saved = app.upload(TEXTS).set("selectbox", "Preset", "no-log").go("share").download("Save project")
    other = open_app().upload({"work.wordheft": saved[:-30]})
    assert "“work.wordheft” is damaged" in other.text
    assert not other.session.history.past
    assert other.upload({"work.wordheft": saved}).session.project == app.session.project


def test_a_link_leaves_the_work_on_uploads_among_the_recent_projects(app, open_app, monkeypatch):
    link = link_of(open_app().experiment("Favour rarity"))
    tab = app.upload(TEXTS).test.session_state["tab"]
    # Pasted into the same tab, it loads the page anew, and the browser says which work it held.
    greeting = {"own": {"key": tab.key}, "secret": tab.session.browser, "heard": 0}
    monkeypatch.setattr("wordheft.ui.app.receive", lambda: Received(greeting))
    app = open_app(view=link)
    assert "work on “a.txt and 3 more” is kept among the recent projects" in app.text
    app.go("share", "Recent projects").click("Open")
    assert app.session.counts.documents == tuple(TEXTS)


def test_a_link_s_name_is_given_only_to_its_own_files(app, open_app):
    app.upload(TEXTS).session.change("name it", lambda project: project.named("Harbour talks"))
    link = link_of(app.run())
    guest = open_app(view=link).upload({"mine.txt": "gull tide", "more.txt": "tide net"})
    assert "Harbour talks" not in guest.text + guest.click("Go on with these").text
    assert open_app(view=link).click("Go on without").session.project.titles.corpus == ""
    assert "Harbour talks" in open_app(view=link).upload(TEXTS).text


def test_settings_wait_for_the_file_that_they_need(app, open_app):
    app.upload({"rows.csv": TABLE, "notes.txt": "ferry gull"}).session.change_reading(id_column="gold")
    app.session.change_words(min_df=2)
    guest = open_app(view=link_of(app.run())).upload({"notes.txt": "ferry gull"})
    assert "Still missing: rows.csv." in guest.text and not guest.words
    assert "Save project" not in [button.label for button in guest.go("share").test.button]
    assert guest.upload({"rows.csv": TABLE}).session.project == app.session.project
    assert "Still missing: rows.csv." in guest.undo().text


def test_a_recipe_keeps_the_reference_unless_it_names_another_and_says_which(app):
    app.set("selectbox", "Rare compared with", "everyday").upload({"plain.toml": "version = 3"})
    assert app.session.project.recipe.reference == "everyday"
    assert "Words are still compared with everyday English" in app.text
    app.upload({"these.toml": 'version = 3\nreference = "these"'})
    assert "Words are no longer compared with everyday English" in app.text


@pytest.mark.parametrize(
    "short_of_memory", ["wordheft.project.derived.count_with", "wordheft.files.loading.guess"]
)
def test_a_job_that_runs_out_of_memory_leaves_the_page_and_the_work(app, monkeypatch, short_of_memory):
    before, words = app.upload(TEXTS).session.project, app.words
    monkeypatch.setattr(short_of_memory, lambda *_: bytearray(2**62))
    assert "not enough memory" in app.upload({"huge.txt": "gull"}).text and "Try fewer" in app.text
    assert (app.session.project, app.words) == (before, words)


def test_a_page_that_runs_out_of_memory_says_so_beside_its_sidebar(app, monkeypatch):
    monkeypatch.setattr("wordheft.ui.pages.curves.curves_page.show", lambda _: bytearray(2**62))
    assert "not enough memory" in app.go("curves").text and "Town council minutes" in app.text
    assert app.go("keywords").words


def test_a_deleted_project_is_let_go_by_every_page(app):
    app.upload({"rows.csv": TABLE, **TEXTS})
    held = [weakref.ref(each) for each in (app.session.project.files, app.session.counts.corpus)]
    for page in PAGES:
        app.go(page)
        for tab in [tab.label for tab in app.test.tabs]:
            app.open_tab(tab)
    app.go("share", "Recent projects").click("Delete for good")
    gc.collect()
    assert [each() for each in held] == [None, None]


def test_a_file_arrives_though_another_click_interrupts_its_making(app, monkeypatch):
    attempts = iter([st.rerun, lambda: b"picture"])
    monkeypatch.setattr("wordheft.figures.chart.Chart.png", lambda chart: next(attempts)())
    assert app.download("PNG") == b"picture"
