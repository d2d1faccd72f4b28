"""Pages that follow the sliders by frames: a frame says what a new run of the page would say."""

import gc
import json
import weakref
from dataclasses import replace
from itertools import count
from time import monotonic
from unittest.mock import Mock

import pytest

from wordheft import preset
from wordheft.project.session import Session
from wordheft.ranking.decisions import Mark
from wordheft.retrieval.judged import MarkedQuery
from wordheft.ui.live.exchange import Exchange
from wordheft.ui.live.frames import HeldSlider, steps_of

MARKS = (Mark("meeting-13.txt", "pound", True), Mark("meeting-13.txt", "loan", False))
MARKED_QUERIES = (MarkedQuery("pound loan", ("meeting-13.txt",)),)
VIEWS = [
    ("compare", "Across weightings"),
    ("compare", "Along a slider"),
    ("compare", "Agreement"),
    ("curves", "idf against df"),
    ("curves", "tf against count"),
    ("search", None),
]


def panels(app):
    data = (json.loads(element.proto.json or "{}") for element in app.test.get("bidi_component"))
    return {each["name"]: each["html"] for each in data if "html" in each}


def frame(app, weighting):
    return app.test.session_state["exchange"].frames(app.session.project.with_weighting(weighting))


@pytest.mark.parametrize(("page", "tab"), VIEWS)
def test_a_frame_and_what_stands_around_it_equal_a_new_run(app, page, tab):
    app.session.weigh(preset(idf_weight=1.5))
    app.session.choose("curves", weightings=["current setting", "classic"], measure="rank")
    app.session.change("mark", lambda project: replace(project, marks=MARKS, marked_queries=MARKED_QUERIES))
    app.go(page, tab)
    moved = preset(idf_weight=2, tf_weight=0.8, df_threshold=2)
    before, drawn_ahead = panels(app), frame(app, moved)
    app.session.weigh(moved)
    assert panels(app.run()) == before | drawn_ahead != before


def test_the_baseline_is_not_repeated_while_nothing_differs(app):
    text = app.go("compare").text
    assert "Map of the words" in text
    assert "dashed line" not in text and "Entered" not in text
    app.session.weigh(preset(idf_weight=0))
    assert "dashed line" in app.run().text and "▲ Entered the top 15" in app.text
    assert b"<svg" in app.download("SVG").encode()


def test_weightings_are_offered_only_where_they_are_used(app):
    assert app.go("compare", "Agreement").test.multiselect
    assert not app.go("compare", "Along a slider").test.multiselect


def idf_weight_in_hand():
    slider = next(slider for slider in preset().sliders() if slider.id == "idf_weight")
    return HeldSlider(
        slider,
        lambda project, slider: project.weighting.position(slider),
        lambda project, slider, to: project.with_weighting(project.weighting.moved(slider, to)),
    )


def changed(update):
    session = Session()
    session.change("change", update)
    session.jobs.run()
    return session


def test_visitors_share_frames_only_for_the_same_corpus_project_and_view():
    held = idf_weight_in_hand()
    steps = steps_of(Session(), held)
    assert steps_of(changed(lambda project: project.with_weighting(preset(idf_weight=2))), held) is steps

    elsewhere = Session()
    elsewhere.look_at(1)
    others = [
        elsewhere,
        changed(lambda project: project.hiding("pound")),
        changed(lambda project: project.named("A private name")),
        changed(lambda project: project.with_weighting(preset(tf_weight=2))),
        changed(lambda project: project.with_words(stem=True)),
    ]
    assert all(steps_of(session, held) is not steps for session in others)


@pytest.mark.parametrize("is_resting", [False, True])
def test_a_drag_is_sent_further_batches_unasked_and_each_step_once(monkeypatch, is_resting):
    monkeypatch.setattr("wordheft.ui.live.exchange.this_tab", Mock())
    # The clock stands still, at a time when every other visitor has long gone.
    now = monotonic() + 1
    monkeypatch.setattr("wordheft.ui.live.exchange.monotonic", lambda: now)
    # Every batch then holds one step.
    monkeypatch.setattr("wordheft.ui.live.frames.perf_counter", count().__next__)
    held = idf_weight_in_hand()
    state = Exchange(held=held, frames=lambda project: {}, asked_with=(None, []))
    answers = list(state.answers(changed(lambda project: project.named(f"Alone {is_resting}")), is_resting))
    sent = [step for each in answers for batch in each["drawnAhead"]["batches"] for step in batch["steps"]]
    assert len(sent) == len(set(sent)) == (1 if is_resting else len(held.slider.steps))
    assert [each["moreFollow"] for each in answers] == [True] * (len(sent) - 1) + [False]


def test_frames_go_with_the_last_visitor_and_keep_no_corpus_alive():
    session = changed(lambda project: project.with_words(stem=True))
    steps = steps_of(session, idf_weight_in_hand())
    left = weakref.ref(steps), weakref.ref(session.counts)
    del steps, session
    gc.collect()
    assert [each() for each in left] == [None, None]
