"""Keeping, rejecting, renaming and adding keywords on the Keywords page."""

import csv
import io
import re
from dataclasses import replace

import pytest

from wordheft.corpus.labels.conditions import HOLDS, Condition
from wordheft.ranking.keyword_places import PART_CHARACTERS


def csv_rows(app):
    return list(csv.DictReader(io.StringIO(app.download("Download CSV").decode("utf-8-sig"))))


def test_decisions_hold_under_any_weighting_and_reach_the_table(app):
    app.decide("reject", "pound").decide("keep", "budget").decide("add", " flood   wall ;; Kiosk")
    app.decide("rename", "loan", name="=public loan")
    for preset in ("classic", "bm25", "textbook"):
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
    app.decide("reject", "budget").experiment("Favour rarity")
    assert "budget" not in app.session.document_view.ranking(app.session.weighting).words
    app.press("decisions", "take_back", "budget")
    assert app.session.project.marks == ()


def test_another_form_of_a_listed_word_is_listed_as_it_was_typed(app):
    app.session.change_words(stem=True)
    assert app.run().decide("add", "defibrillators").words[0] == "defibrillators"
    assert app.decide("add_selection", "Defibrillator").words[0] == "defibrillators"


def test_a_decision_moves_no_word_against_the_baseline(app):
    app.decide("reject", "defibrillator").decide("add", "council")
    assert "Move a slider to see" in app.text
    assert not re.search("wh-rise|wh-fall", app.markup)


def test_done_keeps_the_list_as_it_is_and_goes_on(app):
    listed = app.decide("reject", "pound").words
    app.decide("done", panel="beside")
    assert (app.session.document_name, "1 of 18 done" in app.text) == ("meeting-14.txt", True)
    app.decide("step", "-1", panel="beside").experiment("Ignore rarity").set("selectbox", "Words to list", 30)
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
    app.click("Reject it there too").decide("step", "-1", panel="beside")
    assert "budget" not in app.words
    assert "budget" in app.press("hidden", "restore", "budget").words


def test_a_word_that_is_renamed_to_another_keyword_gives_way_to_it(app):
    app.decide("rename", "budget", name="Loan")
    assert (app.words.index("loan"), "budget" in app.words) == (2, False)
    assert "Rejected: ↩ budget" in app.text
    assert "loan" not in app.decide("reject", "loan").words
    assert "loan" in app.decide("rename", "borrow", name="loan").words
    assert "↩ loan" not in app.text


def test_a_kept_form_outweighs_rejected_ones_when_they_come_to_count_as_one(app):
    app.upload({"a.txt": "model model models modelled ferry ferries", "b.txt": "mill"})
    app.decide("keep", "model").decide("reject", "models").decide("reject", "modelled")
    app.decide("keep", "ferry").decide("keep", "ferries")
    app.session.change_words(stem=True, language="en")
    assert app.run().words == ["model", "ferries"]
    assert "Rejected: ↩ models ↩ modelled Listed under another name: ↩ ferry" in app.text
    app.press("decisions", "take_back", "modelled").decide("reject", "ferries")
    app.session.change_words(stem=False)
    assert app.run().words == ["model", "modelled"]


def test_a_rejected_word_comes_back_as_it_was(app):
    listed = app.decide("add", "flood wall, sea, 1,2-diol,").decide("rename", "loan", name="debt").words
    assert {"flood wall", "sea", "1,2-diol", "debt"} < set(listed)
    for word in ("flood wall", "loan"):
        app.decide("reject", word).decide("reject", word).press("decisions", "take_back", word)
    assert sorted(app.words) == sorted(listed)

    app.decide("done", panel="beside").decide("step", "-1", panel="beside")
    app.decide("reject", "pound").decide("reject", "kiosk").press("decisions", "take_back", "pound")
    assert set(listed) - set(app.words) == {"kiosk"}
    assert (len(app.words), "1 of 18 done" in app.text) == (14, True)


def test_taking_back_all_decisions_spares_the_documents_that_are_not_shown(app):
    app.decide("keep", "wall").decide("step", "1", panel="beside").decide("add", "sea")
    where = (Condition("", HOLDS, "defibrillator"),)
    app.session.change("filter", lambda project: replace(project, where=where))
    app.run().click("Take back all decisions")
    assert [mark.word for mark in app.session.project.marks] == ["sea"]
    assert app.click("Take those back").session.project.marks == ()


def test_a_list_that_is_all_one_tie_leads_to_deciding(app):
    app.upload({"a.txt": " ".join(first + "olt" for first in "bcdfghjklmnprstvwz"), "b.txt": "mill"})
    assert app.words == []
    assert len(app.press("list", "beside", "text").words) == 15


@pytest.mark.parametrize(
    ("action", "more", "said"),
    [
        ("add", {"value": "ferry; " + "x" * 101}, "up to 100 characters"),
        ("rename", {"value": "loan", "name": " "}, "empty"),
        ("add", {"value": "..."}, "only punctuation"),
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
