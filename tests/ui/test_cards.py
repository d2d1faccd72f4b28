import html
import re
from dataclasses import replace

import pandas as pd
import pytest

from wordheft.corpus.labels.conditions import conditions
from wordheft.project import questions
from wordheft.project.link import link_text

SAYS = {"Green": "solar panels", "Blue": "free trade", "Red": "fair wages"}
SUBJECTS = ["night ferry", "flood wall", "village hall", "bus shelter"]


def table(n_rows=36, columns=("text", "party")):
    parties = [list(SAYS)[row % 3] for row in range(n_rows)]
    texts = [
        f"We spoke of the {SUBJECTS[row % 4]} and of {SAYS[party]}. The {SUBJECTS[row % 4]} is in item{row}, "
        f"in the age of {'steam' if row < n_rows / 2 else 'radio'}."
        for row, party in enumerate(parties)
    ]
    rows = pd.DataFrame({"text": texts, "party": parties, "year": range(1700, 1700 + n_rows)})
    return {"speeches.csv": rows[list(columns)].to_csv(index=False)}


def cards(app, markup=None):
    """By name, the lines of each."""
    found = re.findall(r'data-action="ask" data-value="(\w+)".*?<div>(.*?)</div>', markup or app.markup)
    return {
        name: [html.unescape(re.sub("<[^>]*>", "", line)) for line in re.findall("<p>(.*?)</p>", lines)]
        for name, lines in found
    }


def words_of(line):
    return line.rpartition(": ")[2].split(", ")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (table(), ["words", "keyphrases", "groups", "themes"]),
        (table(columns=["text"]), ["words", "keyphrases", "themes"]),
        (table(columns=["text", "year"]), ["words", "keyphrases", "time", "themes"]),
        (table(240), ["set", "groups", "themes"]),
        (table(4), ["words", "keyphrases"]),
        ({"one.txt": "The night ferry was late, and the night ferry was full."}, ["words", "keyphrases"]),
    ],
)
def test_the_cards_that_fit_each_show_what_their_click_does(app, files, expected):
    assert not cards(app)
    assert list(cards(app.upload(files))) == expected
    for name in expected:
        lines = cards(app.go("keywords"))[name]
        app.press("cards", "ask", name)
        if name == "themes":
            (theme,), (some, every) = app.session.project.themes, re.findall(r"\d+", lines[0])[-2:]
            assert f"“{theme.name}”" in lines[0] and 0 < int(some) < int(every)
            assert f"{some} of {every}" in app.text and app.session.view.page == "groups"
        else:
            first, *others = (words_of(line) for line in lines if line != "These may be chance.")
            if app.session.view.choice("keywords", "tab") == "all" and name in ("words", "keyphrases"):
                assert " ".join(first) in app.text.partition("top words, best first")[2]
                app.set("selectbox", "View", "document")
            assert first and app.words[: len(first)] == first
            assert all(set(words) <= set(app.words) for words in others)


def test_a_word_that_every_row_shares_is_no_theme(app):
    rows = [f"The app {'lost my luggage' if row % 4 else 'shows the map'} on day {row}" for row in range(12)]
    app.upload({"a.csv": "\n".join(["text", *rows])}).press("cards", "ask", "themes")
    assert app.session.project.themes[0].name in ("map", "shows")


def test_a_slider_leaves_no_words_on_a_card_that_the_list_has_lost(app):
    before = cards(app.upload(table()))
    moved = app.session.project.with_weighting(app.session.weighting.changed(idf_weight=0))
    in_a_drag = cards(app, app.test.session_state["exchange"].frames(moved)["cards"])
    app.session.change("move", lambda _: moved, gesture="drag")
    assert (
        in_a_drag == cards(app.run()) == before | {"words": ["The words that it uses and others seldom do."]}
    )
    assert words_of(cards(app.click("Reset"))["words"][0]) == app.words[:5]


def test_a_large_corpus_is_not_counted_again_for_a_card(app, monkeypatch):
    monkeypatch.setattr(questions, "MOST_WORDS_TO_RECOUNT", 100)
    assert cards(app.upload(table()))["keyphrases"] == ["Its main subjects, in whole phrases."]
    assert "night ferry" in app.press("cards", "ask", "keyphrases").text


def test_the_cards_follow_the_filter(app):
    def keep(*where):
        app.session.change("filter", lambda project: replace(project, where=conditions(where)))
        return cards(app.run())

    app.upload(table())
    assert [line.partition(":")[0] for line in keep("party=Green", "party=Red")["groups"]] == ["Green", "Red"]
    assert "groups" not in keep("party=Red")


def test_they_are_dismissed_for_one_corpus(app, open_app):
    assert not cards(app.upload(table()).click("Hide the questions"))
    link = link_text(app.session.project, app.session.view, app.session.derived)
    assert not cards(open_app(view=link).upload(table()))
    assert cards(app.upload(table(12), answer="Start a new project"))
