import json

import wordheft
from wordheft.tuning import quick_quality

TABLE = (
    "id,ward,gold,text\n"
    "a,1,ferry; <b>high</b> tide,The ferry was late and the ferry was full of sheep\n"
    "b,2,orchard,The orchard was late and bare this year\n"
)
PICKER, FIND, CLEAR = "Column of right answers", "Find the best setting", "Take back all decisions"


def labels(app):
    app.unfold("More options")
    return {widget.label for widget in (*app.test.button, *app.test.selectbox)} & {PICKER, FIND, CLEAR}


def quality_line(app):
    panels = (json.loads(element.proto.json or "{}") for element in app.test.get("bidi_component"))
    return next(each["html"] for each in panels if each.get("name") == "quality")


def reports(n_documents):
    """Each text opens with its right answer, and then repeats other words."""
    rows = (
        f"first{name} {' '.join(f'{word}{name} ' * 2 for word in 'abcdefgh')},first{name}\n"
        for name in "klmnopqrst"[:n_documents]
    )
    return {"reports.csv": f"text,gold\n{''.join(rows)}"}


def test_each_part_shows_only_once_it_can_do_something(app):
    assert not labels(app) and "own top" not in app.text
    assert not labels(app.upload({"years.csv": "year,text\n1990,the ferry was late\n1991,a bare orchard\n"}))
    assert labels(app.upload({"rows.csv": TABLE})) == {PICKER} and "own top" not in app.text
    assert labels(app.set("selectbox", PICKER, "gold")) == {PICKER, FIND}


def test_a_gold_column_gives_the_right_answers_and_the_quality_at_the_length_on_screen(app):
    app.upload({"rows.csv": TABLE}).set("selectbox", PICKER, "gold")
    assert "Right answers: ferry ; <b>high</b> tide" in app.text and "<b>high" not in app.markup
    assert "own top 15: precision 33.3% , recall 75.0% , F 45.0% , in 2 documents" in app.text
    app.session.look(top=5)
    assert "own top 5:" in app.run().text
    assert app.click("Count phrases and merge word forms").session.words.phrases == 4


def test_the_quality_is_that_of_the_list_before_decisions_and_follows_a_drag(app):
    app.upload({"a.txt": "budget " * 9 + "ferry whale elm fir gum", "b.txt": "orchard budget"})
    app.session.weigh(wordheft.preset(idf="none"))
    app.session.look(top=5)
    assert "Keep good keywords in 2 documents (0 so far)" in app.run().decide("reject", "budget").text
    assert "(1 so far)" in app.decide("keep", "elm").text and labels(app) == {CLEAR}
    app.set("selectbox", "Document", "b.txt").decide("keep", "orchard")
    assert "before your decisions: precision 75.0% , recall 100.0% , F 83.3% (baseline 100.0%)" in app.text
    moved = wordheft.preset()
    frame = app.test.session_state["exchange"].frames(app.session.project.with_weighting(moved))
    before = quality_line(app)
    app.session.weigh(moved)
    assert before != frame["quality"] == quality_line(app.run())
    assert "F 100.0% , in 2 documents" in app.text


def test_a_sample_is_named(app, monkeypatch):
    monkeypatch.setattr(quick_quality, "MOST_SLOTS", 0)
    monkeypatch.setattr(quick_quality, "FEWEST_SAMPLED", 4)
    assert (
        "a fixed sample of 4 of 8 documents" in app.upload(reports(8)).set("selectbox", PICKER, "gold").text
    )


def test_tuning_twice_is_one_step_with_one_true_note(app):
    app.upload(reports(8)).session.look(top=5)
    before = app.set("selectbox", PICKER, "gold").session.project
    app.click(FIND).click(FIND)
    assert "It chose" in app.text and "Nothing was changed" not in app.text
    assert "firstk" in app.words
    # A frame would leave the verdict standing.
    assert app.test.session_state["exchange"].frames is None
    assert "It chose" not in app.set("selectbox", "Preset", "bm25").text
    assert app.undo().undo().session.project == before


def test_without_a_gain_nothing_changes_and_there_is_nothing_to_undo(app):
    app.upload(reports(3)).session.look(top=5)
    history = app.set("selectbox", PICKER, "gold").session.history
    assert "Nothing was changed: it takes good keywords in 6 documents" in app.click(FIND).text
    assert app.session.history == history and "firstk" not in app.words
    assert "firstk" in app.click("Try that anyway").words


def test_all_decisions_are_taken_back_in_one_step(app):
    decided = app.decide("reject", "pound").decide("done", panel="beside").session.project
    assert decided.done
    project = app.click(CLEAR).session.project
    assert (project.marks, project.done, labels(app)) == ((), (), set())
    assert app.undo().session.project == decided


def test_right_answers_that_are_mostly_phrases_switch_to_keyphrases(app):
    table = TABLE.replace("ferry; <b>high</b> tide", "late ferry; high tide")
    assert app.upload({"t.csv": table}).set("selectbox", PICKER, "gold").session.project.lists_keyphrases
    assert not app.undo().session.project.lists_keyphrases
