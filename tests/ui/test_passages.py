import html
import re
from dataclasses import replace

import pytest

from wordheft.corpus.labels.conditions import Condition
from wordheft.groups.hit_scope import HitScope
from wordheft.project.link import link_text
from wordheft.ui.live.panels import clicked

FILLER = "It rained all day. " * 60
ROWS = [
    f"{2000 + n},{speaker},{party},{FILLER}{sentence} {FILLER}"
    for n in range(6)
    for speaker, party, sentence in (
        ("Roe", "Left", "Mr. Li wants a college here. Every college is good."),
        ("Poe", "Right", "A college costs taxes and taxes." if n == 0 else "Cut taxes."),
    )
]
TABLE = {"speeches.csv": "\n".join(["year,speaker,party,text", *ROWS])}
LEFT = "“college” occurs 12 times, in 6 of the 6 documents where party is Left."


@pytest.fixture
def hits(open_app):
    """After a click on “college” in the list of the Left."""
    app = open_app().upload(TABLE).go("groups")
    within = html.unescape(re.search('data-within="([^"]*)"', app.markup)[1])
    clicked(app.session, {}, {"action": "hits", "value": "college", "within": within})
    return app.run()


def copies(app):
    return [html.unescape(text) for text in re.findall('data-text="([^"]*)"', app.markup)]


def test_a_groups_word_opens_its_own_hits_and_offers_all(hits):
    assert LEFT in hits.text and "Poe" not in hits.text
    assert copies(hits)[0] == "“Mr. Li wants a college here.” (Roe, Left, 2000)"
    assert len(hits.download("Download CSV").splitlines()) == 1 + 12
    assert "Poe, Right, 2000" in hits.click("Show all 13 hits").text
    assert hits.click("Back to Groups").session.view.page == "groups"


def test_the_scope_goes_with_its_word(hits):
    assert "in 6 of 12 documents." in hits.set("text_input", "Word or phrase", "taxes").text
    assert "in 7 of 12 documents." in hits.set("text_input", "Word or phrase", "college").text


def test_a_link_keeps_the_scope(hits, open_app):
    session = hits.session
    link = link_text(session.project, session.view.of_page("word"), session.derived)
    assert LEFT in open_app(view=link).upload(TABLE).go("word").text


def test_a_filter_that_leaves_the_scope_nothing_shows_all_hits_until_it_is_undone(hits):
    hits.session.change("filter", lambda project: replace(project, where=(Condition("party", "=", "Right"),)))
    assert "None of the documents where party is Left is left" in hits.run().text
    assert copies(hits) == ["“A college costs taxes and taxes.” (Poe, Right, 2000)"]
    assert LEFT in hits.undo().text


def test_single_documents_are_named_by_their_labels(hits):
    hits.session.look(scope=HitScope.of_documents(hits.session.counts.corpus, [0, 1]))
    assert "occurs 3 times in “Roe, Left, 2000” and “Poe, Right, 2000”." in hits.run().text


@pytest.mark.parametrize(("tab", "panel"), [("Every hit", "hits"), ("In context", "context")])
def test_a_hit_opens_up_to_its_whole_document_under_the_chosen_labels(hits, tab, panel):
    hits.open_tab(tab).set("multiselect", "Labels to show", ["year"])
    key = f"0:{len(FILLER) + 15}"
    passage = max(copies(hits.press(panel, "reach", f"{key} 1")), key=len)
    assert re.fullmatch(
        r"“(It rained all day\. ){6}Mr\. Li.*good\.( It rained all day\.){5}” \(2000\)", passage
    )
    whole = hits.session.counts.corpus.text(0).strip()
    assert f"“{whole}” (2000)" in copies(hits.press(panel, "reach", f"{key} 5"))
    assert max(map(len, copies(hits.press(panel, "reach", f"{key} 0")))) < 50
