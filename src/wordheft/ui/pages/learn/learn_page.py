"""tf-idf in five steps on the loaded documents, then a check by hand and further reading."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.export.report.report_page import handout_of
from wordheft.figures import markup
from wordheft.figures.lesson import STEPS, Step, how_counted
from wordheft.figures.plotting.plot import Plot
from wordheft.groups.whole_set import is_many_short_rows
from wordheft.project.project import titles_of
from wordheft.project.project_files import SAMPLES
from wordheft.project.session import Session
from wordheft.ranking.lesson_examples import TF_IDF, examples_for
from wordheft.scoring.variants import SLIDERS
from wordheft.ui.controls import widgets
from wordheft.ui.controls.downloads import download
from wordheft.ui.controls.figure_controls import draw
from wordheft.ui.controls.picker import document_picker
from wordheft.ui.controls.widgets import controlled, open_tab, row, say
from wordheft.ui.live.panels import panel
from wordheft.ui.live.sliders import view_sliders
from wordheft.ui.pages.learn.by_hand import checking, is_edited
from wordheft.ui.pages.learn.further_reading import searching, vectors


class _Extra(NamedTuple):
    kind: str
    title: str
    tell: Callable[[Session], Step]


_QUOTED_WORDS = 80
_EXTRAS = {
    "by-hand": _Extra("Optional", "Check a score by hand", checking),
    "vectors": _Extra("Further reading", "A document is a vector", vectors),
    "bm25": _Extra("Further reading", "Search turns it round", searching),
}
TITLES = {name: title for name, (title, _) in STEPS.items()}
TITLES |= {name: extra.title for name, extra in _EXTRAS.items()}
_PLACES = {name: f"{place} of {len(STEPS)}" for place, name in enumerate(STEPS, 1)}
_PLACES |= {name: extra.kind for name, extra in _EXTRAS.items()}
# Old links hold these names. The first few steps scored the three sentences, which a link may have edited.
_FORMER_SCORING = {
    "count": "counting",
    "rarity": "idf",
    "multiply": "product",
    "weights": "product",
    "strengths": "common",
}
_FORMER = {
    "logarithm": "idf",
    "boost": "product",
    "vector": "vectors",
    "search": "bm25",
    "failures": "limits",
}


def _open_step(session: Session) -> str:
    name = open_tab(session, [*TITLES, *_FORMER_SCORING, *_FORMER], "count")
    if name in _FORMER_SCORING and is_edited(session):
        return "by-hand"
    return (_FORMER_SCORING | _FORMER).get(name, name)


def show(session: Session) -> None:
    name = _open_step(session)
    # learn.css lays these four out, in this order.
    with st.container(key="lesson"):
        widgets.show(f'<h1 class="wh-step">{TITLES[name]}</h1>')
        story, picture = st.container(key="story"), st.container(key="picture", gap="xsmall")
        _ways_on(session, name)
    with picture:
        try:
            step = _EXTRAS[name].tell(session) if name in _EXTRAS else _step(session, name)
        except WordheftError as error:
            step = Step([str(error)])
        if not isinstance(step.picture, str):
            draw("lesson", step.picture)
        elif step.picture:
            panel("lesson", step.picture)
    with story:
        widgets.show("".join(markup.paragraph(sentence, "lead") for sentence in step.sentences))
        if name == "counting" and step.picture:
            _source(session)
        elif name == "limits":
            _ending(session)


def _step(session: Session, name: str) -> Step:
    found, weighting = examples_for(session.document_view), TF_IDF
    if name == "product":
        starts = {SLIDERS["tf_weight"]: 1, SLIDERS["idf_weight"]: 1}
        weighting = TF_IDF.changed(**view_sliders(session, "lean", starts))
    sentences, picture = STEPS[name][1](found, weighting)
    if isinstance(picture, Plot):
        # A saved picture tells of the lesson's counts, which take no notice of the project's reference.
        method = (*titles_of(session.project).source(found.view.counts), how_counted(found))
        picture = replace(picture, method=method, is_imaginary=True)
    return Step(sentences, picture)


def _source(session: Session) -> None:
    found = examples_for(session.document_view)
    corpus, place = session.counts.corpus, found.view.document
    if session.counts.n_words[place] <= _QUOTED_WORDS:
        say(f"“{corpus.text(place).strip()}”", "note")
    # Among short rows the lesson makes its own choice, since few of them would serve.
    can_choose = len(corpus) > 1 and not is_many_short_rows(session.counts.whole)
    if can_choose:
        document_picker(session, label_visibility="collapsed")
    which = "This document cannot show these points, so the examples come from another. "
    which *= can_choose and place != session.document
    say(which + how_counted(found), "muted")


def _ending(session: Session) -> None:
    with row(gap="xsmall"):
        download(
            "Save as a handout",
            lambda: handout_of(session.project, session.document_view).html(),
            "tf-idf-handout.html",
            "handout",
        )
        if session.project.files.kind in SAMPLES:
            st.button("Try it on your own files", on_click=lambda: session.go("corpus", tab="add"))


def _ways_on(session: Session, name: str) -> None:
    def turn_to(other: str) -> None:
        session.choose("learn", tab=other)

    names = list(TITLES)
    place = names.index(name)
    before, after = names[max(place - 1, 0)], names[min(place + 1, len(names) - 1)]
    with row("ways-on", gap="xsmall", wrap=False):
        st.button("Back", disabled=before == name, on_click=turn_to, args=(before,))
        controlled(
            st.selectbox,
            "Step",
            "step",
            name,
            turn_to,
            options=list(TITLES),
            format_func=lambda each: f"{_PLACES[each]}: {TITLES[each]}",
            label_visibility="collapsed",
        )
        kind = "primary" if after in STEPS else "secondary"
        st.button("Next", key="next", type=kind, disabled=after == name, on_click=turn_to, args=(after,))  # type: ignore[arg-type]
