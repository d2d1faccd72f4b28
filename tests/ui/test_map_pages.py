"""Curves and Rank shifts say nothing against the list that the user has decided on."""

from dataclasses import replace

import pytest

from wordheft import preset
from wordheft.figures.matrices import BEFORE_DECISIONS
from wordheft.ranking.decisions import Mark


def decide(app, *marks):
    key = app.session.counts.corpus.key(app.session.document)
    own = tuple(Mark(key, *mark) for mark in marks)
    app.session.change("decide", lambda project: replace(project, marks=own))
    return app.run()


@pytest.mark.parametrize("page", ["curves", "compare"])
def test_the_map_shows_the_list_as_it_was_decided(app, page):
    decide(app, ("loan", False), ("pound", True, "sterling"), ("first aid", True, "", True)).go(page)
    assert 'title="“loan”: count 7, df 4, rejected"' in app.markup
    assert 'title="“sterling”: count 4, df 1, kept"' in app.markup
    assert "On the list, but not counted here: “first aid”." in app.text
    assert app.press("map", "word", "pound").session.view.word == "pound"


@pytest.mark.parametrize("tab", ["Across weightings", "Along a slider", "Agreement"])
def test_the_formulas_own_ranks_are_called_so_once_there_are_decisions(app, tab):
    app.session.weigh(preset(idf_weight=0.5))
    assert BEFORE_DECISIONS not in app.go("compare", tab).text
    assert BEFORE_DECISIONS in decide(app, ("loan", False)).text
    assert ("loan (rejected)" in app.text) == (tab != "Agreement")


def test_only_words_that_this_document_has_and_does_not_list_count_as_hidden(app):
    assert "aboard" in app.session.counts.terms
    for word in ("loan", "pound", "aboard"):
        app.session.change("hide", lambda project, word=word: project.hiding(word))
    assert "Hidden, and so not ranked: 2 words." in app.go("compare").text
    assert "Hidden, and so not ranked: 1 word." in decide(app, ("pound", True)).text
