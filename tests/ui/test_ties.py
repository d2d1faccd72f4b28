import io
import re

import pandas as pd
import pytest
from scoring.makers import WORDS

import wordheft

ONCE = WORDS[:40]
FILES = {"a.txt": " ".join(["ferry"] * 3 + ["tide"] * 2 + ONCE), "b.txt": " ".join(WORDS[100:1500])}


def test_a_tie_is_one_line_and_the_table_keeps_its_rows(app):
    app.upload(FILES).session.look_at(0)
    assert app.run().words == ["ferry", "tide"]
    assert "<summary>40 words share the next score</summary>" in app.markup
    assert "<summary>40 words share a score of 0.231</summary>" in app.show_maths().markup
    assert re.findall(r"<button>(\w+)</button>", app.markup) == ONCE
    table = pd.read_csv(io.BytesIO(app.download("Download CSV")))
    assert list(table.term) == ["ferry", "tide", *ONCE[:13]]


def test_a_list_that_is_all_one_tie_shows_words_at_once_and_its_frames_stay_small(app):
    app.upload(FILES).session.look_at(1)
    assert app.run().words == []
    shown, folded = app.markup.split("<summary>and 1,385 more</summary>")
    assert "1,400 words share the top score" in shown and WORDS[114] in shown and WORDS[115] in folded
    frame = app.test.session_state["exchange"].frames(
        app.session.project.with_weighting(wordheft.preset("bm25"))
    )
    assert "1,400 words share" in frame["list"] and len(frame["list"]) < 3000


@pytest.mark.parametrize("document", [0, 1])
@pytest.mark.parametrize(
    ("page", "tab"),
    [
        *(("keywords", tab) for tab in ("all", "set")),
        *(("compare", tab) for tab in ("across", "along")),
        *(("groups", tab) for tab in ("sides", "measures", "all", "time")),
    ],
)
def test_no_list_gives_a_tied_word_a_row(app, page, tab, document):
    app.upload(FILES).session.look_at(document)
    app.session.weigh(wordheft.preset(tf_weight=2))
    app.session.go(page, tab=tab)
    rows = re.sub(r'<div class="wh-(tie|plot)">.*?</div>', "", app.run().markup)
    assert 'class="wh-tie"' in app.markup
    assert not re.search(f'data-(key|value)="({ONCE[2]}|{WORDS[102]})"', rows)


def test_the_report_and_a_saved_picture_fold_it_too(app):
    app.upload(FILES).session.look_at(0)
    app.session.change("", lambda project: project.with_report(sliders=()))
    report = app.go("share").download("Report (HTML)")
    assert "<summary>40 words share a score of 0.231</summary>" in report
    assert "<summary>40 words share the next score</summary>" in report
    assert f'data-key="{ONCE[0]}"' not in report
    picture = app.download("SVG")
    assert "40 words share the next score" in picture and ONCE[0] not in picture


def test_bursts_that_tie_are_folded(app):
    bunches = "".join(f"{word} " * 6 for word in ONCE) * 2
    app.upload({"a.txt": bunches, "b.txt": "ferry"}).session.go("keywords", tab="bursts")
    app.session.look_at(0)
    assert "40 words share the top score" in app.run().text


def test_the_arithmetic_of_a_tied_word_gives_its_shared_rank(app):
    app.upload(FILES).session.look_at(0)
    app.session.look(word=ONCE[20])
    assert "classic: rank 3 with 39 other words" in app.go("word").text
