import io

import pandas as pd
import pytest

import wordheft

FILES = {
    "a.txt": "Then Harriet came. " * 6
    + "It was the ferry. " * 3
    + "So Edmund left. " * 2
    + "It was the tide. " * 30
    + "Then Harriet came.",
    "b.txt": "Then Marianne came. " * 3 + "So she left. It was the orchard. It was the tide.",
}


@pytest.fixture
def hiding(app):
    app.upload(FILES).session.look_at(0)
    assert app.run().words == ["Harriet", "ferry", "Edmund"] and "Hidden names" not in app.text
    return app.set("toggle", "Hide names", True)


def test_the_switch_shows_what_it_hid_and_a_click_brings_a_name_back(hiding):
    assert hiding.words == ["ferry"] and "Hidden names: ↩ Harriet ↩ Edmund" in hiding.text
    assert hiding.press("names", "keep_name", "Edmund").words == ["ferry", "Edmund"]
    assert "↩ Edmund" not in hiding.text
    assert list(pd.read_csv(io.BytesIO(hiding.download("Download CSV"))).term) == ["ferry", "Edmund"]
    assert "are not listed." in hiding.download("SVG")
    assert hiding.undo().words == ["ferry"]
    assert hiding.undo().words == ["Harriet", "ferry", "Edmund"]


def test_the_hidden_names_follow_a_drag(hiding):
    moved = hiding.session.project.with_weighting(wordheft.preset(formula="idf / count"))
    names = hiding.test.session_state["exchange"].frames(moved)["names"]
    assert names.index("Edmund") < names.index("Harriet")


@pytest.mark.parametrize(
    ("page", "tab"),
    [
        *(("keywords", tab) for tab in ("all", "set", "bursts")),
        *(("groups", tab) for tab in ("sides", "rates", "measures", "all", "time")),
    ],
)
def test_every_list_shows_its_own_hidden_names(hiding, page, tab):
    hiding.session.go(page, tab=tab)
    assert hiding.run().markup.count('data-value="Harriet"') == 1
    assert hiding.press("names", "keep_name", "Harriet").markup.count('"keep_name" data-value="Harriet"') == 0
    assert ">Harriet<" in hiding.markup


def test_the_report_lists_a_name_that_was_brought_back_and_no_other(hiding):
    hiding.press("names", "keep_name", "Edmund")
    hiding.session.change("", lambda project: project.with_report(sliders=()))
    report = hiding.go("share").download("Report (HTML)")
    assert 'data-key="Edmund"' in report and "Harriet" not in report
    assert "hide_names = true" in report and "kept_names = []" in report


def test_the_choice_outlasts_a_change_of_mode_and_reaches_the_code(hiding):
    hiding.press("names", "keep_name", "Edmund").set("toggle", "Keyphrases", True)
    hiding.set("selectbox", "Preset", "bm25").click("Reset")
    assert not any("Harriet" in word for word in hiding.words)
    assert hiding.set("toggle", "Keyphrases", False).words == ["ferry", "Edmund"]
    code = " ".join(block.value for block in hiding.go("share", "Code").test.get("code"))
    assert "hide_names=True" in code and "kept_names=['Edmund']" in code
