"""All documents shows the lists as they are handed in, and what another weighting did to them."""

import csv
import html
import io
import re
from dataclasses import replace

import pytest

from wordheft.figures.overview import overview
from wordheft.ranking import list_changes

CHIP = r'<(bdi|ins|del)>(.*?)</|<span class="wh-chip (decided)"[^>]*><button[^>]*>(.*?)</'


def plain(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def rows(app):
    return {
        plain(name): words
        for name, words in re.findall(
            r'<tr><td>(<button.*?</button>).*?<div class="wh-keywords(.*?)</td>', app.markup
        )
    }


def chips(row, *kinds):
    return [plain(bare + label) for tag, bare, kind, label in re.findall(CHIP, row) if tag + kind in kinds]


def weigh(app, **settings):
    app.session.weigh(replace(app.session.weighting, **settings))
    return app.run()


@pytest.fixture
def app(app):
    return app.set("selectbox", "View", "all")


def test_the_table_holds_what_the_screen_shows_with_every_kind_of_decision(app):
    first = chips(rows(app)["meeting-01.txt"], "bdi")
    for action, word, more in [
        ("reject", first[0], {}),
        ("keep", first[1], {}),
        ("rename", first[2], {"name": "<i>gritting</i>"}),
        ("add", "zeppelin", {}),
    ]:
        app.decide(action, word, "overview", document="0", **more)
    weigh(app, idf_weight=0.3)
    table = {}
    for line in csv.DictReader(io.StringIO(app.download("Download CSV").decode("utf-8-sig"))):
        table.setdefault(line["document"], []).append(line["term"])
    assert any("have the same score" in row for row in rows(app).values())
    assert table == {name: chips(row, "bdi", "ins", "decided") for name, row in rows(app).items()}
    for told in (f"{first[1]} kept", f"<i>gritting</i> was {first[2]}", "zeppelin added", f"↩ {first[0]}"):
        assert told in app.text
    assert first[0] not in table["meeting-01.txt"]


def test_a_report_names_no_word_that_was_rejected_or_renamed(app):
    rejected, renamed, *_ = app.set("selectbox", "View", "document").words
    view = app.decide("reject", rejected).decide("rename", renamed, name="X").session.document_view
    shown = re.findall(r"\w+", overview(view.keywords(app.session.weighting), [view.document], live=False))
    assert "X" in shown
    assert not {rejected, renamed} & set(shown)


def test_documents_that_are_done_are_marked_and_counted(app):
    assert " done" not in app.text
    app.set("selectbox", "View", "document").decide("keep", app.words[0])
    name = app.session.document_name
    app.decide("done", panel="beside").set("selectbox", "View", "all")
    assert "1 of 18 done" in app.text
    assert re.findall(r"(\S+\.txt) done", app.text) == [name]


def test_the_most_changed_come_first_when_asked_and_then_keep_their_rows(app):
    original = list(rows(app))
    assert "Most changed" not in app.text
    weigh(app, idf_weight=0).press("overview-headline", "most_changed", "")
    asked = rows(app)
    sizes = [len(chips(row, "ins", "del")) for row in asked.values()]
    assert sizes == sorted(sizes, reverse=True)
    assert sorted(asked) == original != list(asked)
    assert "Most changed" not in app.text

    assert list(rows(weigh(app, idf_weight=3))) == list(asked)
    assert "Most changed first" in app.text
    assert list(rows(app.press("overview-headline", "original_order", ""))) == original


def test_the_line_and_the_order_say_when_they_go_by_a_sample(app, monkeypatch):
    monkeypatch.setattr(list_changes, "MOST_DOCUMENTS", 12)
    app.upload({f"{at:02}.txt": f"ferry ferry ferry {'ab' * (at + 2)}" for at in range(30)})
    app.set("selectbox", "View", "all")
    weigh(app, idf="smooth", idf_weight=0)
    assert "In a fixed sample of 12 of the 30 lists, 12 changed" in app.text
    assert "Most changed of the sample first" in app.text
    assert [chips(row, "ins") for row in rows(app).values()] == [["ferry"]] * 25


@pytest.mark.parametrize("stored", [[18, 99, -1, "x", [1]], [17, 5], "first"])
def test_an_order_that_does_not_fit_the_corpus_is_ignored(app, stored):
    original = list(rows(app))
    app.session.choose("keywords", **{"overview-first": stored})
    assert list(rows(app.run())) == original


def test_words_that_take_the_places_of_tied_ones_are_compared_with_those(app):
    said = weigh(app, idf_weight=0.4).text
    assert "came in (most for tied ones)" in said
    assert re.search(r"more widespread \(df \d+ against 1\) and more frequent", said)
