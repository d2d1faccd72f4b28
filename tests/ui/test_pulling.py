"""A pull is one step to undo, and its sentence is shown only while it is true."""

import re

from wordheft.ranking.keyword_lists import corpus_lists
from wordheft.ui.live.panels import clicked

SAID = "is at rank 5"


def pull(app, word, rank, document=None):
    document = app.session.document if document is None else document
    click = {"action": "pull", "value": word, "rank": str(rank), "document": str(document)}
    clicked(app.session, app.test.session_state["exchange"].actions["list"], click)
    return app.run()


def other_lists(session):
    lists = corpus_lists(session.counts, session.weighting, 20, session.listing, session.decisions)
    others = set(range(len(session.counts.documents))) - {session.document}
    return [{each.word for each in lists.of(at) if not each.is_folded} for at in sorted(others)]


def test_a_pull_of_two_sliders_is_one_step_and_counts_the_other_lists_that_changed(app):
    before, lists = app.session.weighting, other_lists(app.session)
    pull(app.show_maths(), "amendment", 5)
    assert app.words[4] == "amendment"
    assert len(app.session.weighting.changes_from(before)) == 2
    n_changed = sum(was != now for was, now in zip(lists, other_lists(app.session), strict=True))
    scores = re.findall('<td class="score">(.*?)<', app.markup)
    said = f"{SAID}, in a tie with {scores.count(scores[4]) - 1} other word"
    assert re.search(rf"“amendment” {said}.* {n_changed} of {len(lists)} other lists changed", app.text)
    app.undo()
    assert (app.session.weighting, app.session.history.past) == (before, ())
    assert SAID not in app.text


def test_the_sentence_belongs_to_its_document_and_its_top(app):
    view = pull(app, "amendment", 5).session.view
    app.session.look_at(0)
    assert SAID not in app.run().text
    app.session.view = view
    assert SAID in app.run().text
    app.session.look(top=10)
    assert SAID not in app.run().text


def test_a_pull_that_cannot_be_done_changes_nothing(app):
    assert "puts “amendment” first: “defibrillator” is more frequent" in pull(app, "amendment", 1).text
    assert "“zeppelin” has no score" in pull(app, "zeppelin", 1).text
    # From the list of a document that has been left.
    assert SAID not in pull(app, "amendment", 5, document=0).text
    assert app.session.history.past == ()
