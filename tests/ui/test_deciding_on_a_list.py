"""Keeping, rejecting, renaming and adding keywords on the Keywords page."""

import csv
import io
import re

import pytest

from wordheft.ranking.keyword_places import PART_CHARACTERS


def csv_rows(app):
    return list(csv.DictReader(io.StringIO(app.download("Download CSV").decode("utf-8-sig"))))


def test_decisions_hold_under_any_weighting_and_reach_the_table(app):
    app.decide("reject", "pound").decide("keep", "budget").decide("add", " flood   wall ;; Kiosk")
    app.decide("rename", "loan", name="=public loan")
    for preset in ("classic", "bm25", "sklearn"):
        app.set("selectbox", "Preset", preset)
        rows = csv_rows(app)
        assert [row["term"].lstrip("'") for row in rows] == app.words
        assert len(rows) == 15
        assert {row["term"]: row["decision"] for row in rows if row["decision"]} == {
            "budget": "kept",
            "kiosk": "kept",
            "flood wall": "added",
            "'=public loan": "renamed from loan",
        }
        assert "pound" not in app.words
        assert [row["term"] for row in rows if not row["score"]] == ["flood wall"]


def test_a_rejected_word_can_be_brought_back_after_it_has_left_the_formulas_list(app):
    app.decide("reject", "budget").click("Favour rarity")
    assert "budget" not in app.session.document_view.ranking(app.session.weighting).words
    app.press("decisions", "take_back", "budget")
    assert app.session.project.marks == ()


def test_another_form_of_a_listed_word_is_listed_as_it_was_typed(app):
    app.session.change_words(stem=True)
    assert app.run().decide("add", "defibrillators").words[0] == "defibrillators"
    assert app.decide("add_selection", "Defibrillator").words[0] == "defibrillators"


def test_a_decision_moves_no_word_against_the_baseline(app):
    app.decide("reject", "defibrillator").decide("add", "council")
    assert "This is the baseline" in app.text
    assert not re.search("wh-rise|wh-fall", app.markup)


def test_done_keeps_the_list_as_it_is_and_goes_on(app):
    listed = app.decide("reject", "pound").words
    app.decide("done", panel="beside")
    assert (app.session.document_name, "1 of 18 done" in app.text) == ("meeting-14.txt", True)
    app.decide("step", "-1", panel="beside").click("Ignore rarity").set("selectbox", "Words to list", 30)
    assert sorted(app.words) == sorted(listed)
    assert len(app.decide("reopen", panel="beside").words) == 30
    assert app.decide("start_again").session.project.marks == ()


def test_a_list_can_be_finished_with_only_what_was_kept(app):
    app.decide("keep", "wall").decide("add", "flood wall").decide("only_kept", panel="decisions")
    assert app.decide("step", "-1", panel="beside").words == ["wall", "flood wall"]


def test_the_last_list_that_is_done_leads_to_all_of_them(app):
    app.upload({"a.txt": "ferry quay", "b.txt": "mill wheel"}).decide("beside", "text", panel="beside")
    app.decide("done", panel="beside").decide("done", panel="beside")
    assert app.session.view.choice("keywords", "tab") == "all"


def test_whoever_decides_sees_the_tied_words_that_the_table_takes(app):
    words = [first + last for first in "bdfgk" for last in ("olt", "unk", "imp", "esh")]
    app.upload({"a.txt": " ".join(["ferry", "ferry", *words]), "b.txt": "mill"})
    assert app.words == ["ferry"]
    taken = re.search('<b class="taken">(.*?)</b>', app.markup)[1]
    assert re.findall("<button>(.*?)<", taken) == [row["term"] for row in csv_rows(app)][1:]
    app.decide("keep", "kunk")
    assert app.words == [row["term"] for row in csv_rows(app)] == ["ferry", "kunk", *sorted(words)[:13]]
    assert "6 more words have the same score" in app.text


def test_reject_everywhere_hides_a_word_and_asks_about_the_lists_that_keep_it(app):
    app.decide("keep", "budget").decide("step", "1", panel="beside").decide("add", "budget")
    app.decide("reject_everywhere", "budget")
    assert app.session.listing.hidden == ("budget",)
    assert "budget" not in app.words
    assert "stays on 1 list where you have kept it" in app.text
    app.click("Reject it there too")
    assert app.session.decisions.tally == {"rejected": 2}


def test_two_keywords_with_one_name_are_listed_once_and_both_decisions_stay_in_sight(app):
    app.decide("rename", "loan", name="debt").decide("rename", "borrow", name="Debt")
    assert [word for word in app.words if word.lower() in ("debt", "loan", "borrow")] == ["Debt"]
    assert "Listed once, under one name: ↩ loan" in app.text


@pytest.mark.parametrize(
    ("action", "more", "said"),
    [
        ("add", {"value": "ferry; " + "x" * 101}, "up to 100 characters"),
        ("rename", {"value": "loan", "name": " "}, "empty"),
    ],
)
def test_an_unfit_name_is_refused_and_changes_nothing(app, action, more, said):
    app.decide(action, **more)
    assert said in app.text
    assert app.session.project.marks == ()


def test_a_long_text_is_shown_in_parts_and_a_keyword_is_found_in_them(app):
    filler = "The quay was bare. " * (PART_CHARACTERS // 19)
    app.upload({"a.txt": f"{filler * 2} A <i>whale</i> came. {filler * 2}", "b.txt": filler})
    app.decide("find", "whale")
    assert re.search(r'&lt;i&gt;<mark data-of="whale">whale</mark>', app.markup)
    assert "Part 2 of 4" in app.text or "Part 3 of 4" in app.text
    assert "does not occur" in app.decide("add", "narwhal").decide("find", "narwhal").text
