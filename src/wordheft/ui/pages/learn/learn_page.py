"""tf-idf in ten short steps, on three sentences that the visitor can edit."""

from __future__ import annotations

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.figures import markup
from wordheft.project.session import Session
from wordheft.ui.controls import widgets
from wordheft.ui.controls.widgets import controlled, open_tab, row, say
from wordheft.ui.pages.learn.lesson_corpus import LessonCorpus, editors, original_texts, texts, use_texts
from wordheft.ui.pages.learn.lessons import STEPS, Lesson


def show(session: Session) -> None:
    names = list(STEPS)
    step = names.index(open_tab(session, names))
    title, tell = STEPS[names[step]]

    def turn_to(place: int) -> None:
        session.choose("learn", tab=names[place])

    def way_on(place: str) -> None:
        if step + 1 < len(names):
            st.button("Next", key=f"next-{place}", type="primary", on_click=turn_to, args=(step + 1,))
        else:
            st.button(
                "Try it on your own files",
                key=f"next-{place}",
                type="primary",
                on_click=lambda: session.go("corpus", tab="add"),
            )

    with row(vertical_alignment="center", gap="xsmall"):
        st.button("Back", disabled=step == 0, on_click=turn_to, args=(step - 1,))
        controlled(
            st.selectbox,
            "Step",
            "step",
            step,
            turn_to,
            options=range(len(names)),
            width=280,
            format_func=lambda place: f"{place + 1} of {len(names)}: {STEPS[names[place]][0]}",
            label_visibility="collapsed",
        )
        way_on("above")
        if texts(session) != original_texts():
            st.button(
                "Restore the three documents",
                type="tertiary",
                on_click=use_texts,
                args=(session, original_texts()),
            )
    story, picture = st.columns([2, 3], gap="large")
    with picture:
        editors(session)
        try:
            telling = tell(LessonCorpus.of(session))
        except WordheftError as error:
            telling = Lesson("", obstacle=str(error))
    with story:
        _story(session, title, telling)
    way_on("below")


def _story(session: Session, title: str, telling: Lesson) -> None:
    widgets.show(f'<h1 class="wh-step">{title}</h1>{markup.paragraph(telling.idea, "lead")}')
    if telling.obstacle:
        say(telling.obstacle, "problem")
        st.button("Restore them", on_click=use_texts, args=(session, original_texts()))
    else:
        widgets.show(f'<p class="wh-text note wh-try"><b>Try it.</b> {markup.text(telling.to_try)}</p>')
