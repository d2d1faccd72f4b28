"""tf-idf in ten short steps, on three sentences that the visitor can edit."""

from __future__ import annotations

from functools import partial

import streamlit as st

from wordheft.charts import markup
from wordheft.errors import WordheftError
from wordheft.ui import widgets
from wordheft.ui.bench import Bench
from wordheft.ui.lesson.lesson_corpus import LessonCorpus, editors, original_texts, texts, use_texts
from wordheft.ui.lesson.steps import STEPS
from wordheft.ui.pages.corpus import ADDING
from wordheft.ui.widgets import controlled, row, say


def show(bench: Bench) -> None:
    step, titles = bench.part("learn", len(STEPS)), list(STEPS)
    turn_to = partial(bench.go, "learn")
    with row(vertical_alignment="center"):
        st.button("Back", disabled=step == 0, on_click=turn_to, args=(step - 1,))
        controlled(
            st.selectbox,
            "Step",
            "step",
            step,
            turn_to,
            options=range(len(titles)),
            width=280,
            format_func=lambda place: f"{place + 1} of {len(titles)}: {titles[place]}",
            label_visibility="collapsed",
        )
        if step + 1 < len(titles):
            st.button("Next", type="primary", on_click=turn_to, args=(step + 1,))
        else:
            st.button("Try it on your own files", type="primary", on_click=bench.go, args=("corpus", ADDING))
        if texts() != original_texts():
            st.button(
                "Restore the three documents", type="tertiary", on_click=use_texts, args=(original_texts(),)
            )
    editors()
    try:
        lesson = LessonCorpus.of(bench)
    except WordheftError:
        say("The three documents hold no words. Write some, or restore them.", "problem")
        return
    story, picture = st.columns([2, 3], gap="large")
    with picture:
        telling = STEPS[titles[step]](lesson)
    with story:
        widgets.show(
            f'<h1 class="wh-step">{titles[step]}</h1>{markup.paragraph(telling.idea, "lead")}'
            f'<p class="wh-text note wh-try"><b>Try it.</b> {markup.text(telling.to_try)}</p>'
        )
