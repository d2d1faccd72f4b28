"""The home screen's view of what all the selected documents are about."""

from __future__ import annotations

import pandas as pd
import streamlit as st

from wordheft.figures.set_list import set_list, set_plot
from wordheft.groups.whole_set import (
    PHRASE_WORDS,
    counts_phrases_unasked,
    describe_set,
    top_phrases,
    top_words,
)
from wordheft.project.session import Session
from wordheft.ui.controls import left_out_line
from wordheft.ui.controls.widgets import row, say
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.groups.invitations import show_themes
from wordheft.ui.pages.keywords.saving_menu import ViewToSave


def show(session: Session) -> tuple[ViewToSave, None]:
    counts, listing, top = session.counts, session.listing, session.view.top
    words, phrases = top_words(counts, listing, top), top_phrases(counts, listing, top)
    with row(vertical_alignment="center"):
        say(f"{describe_set(counts)} Click one for every place where it occurs, or + to make a theme of it.")
        if len(counts.documents) > 1:
            st.button("Count themes", on_click=show_themes, args=(session,))
    with_names = left_out_line.with_names(session)
    left_out_line.show_names(
        session, lambda _: [top_words(counts, with_names, top), top_phrases(counts, with_names, top)]
    )
    with st.container(key="keywords"):
        left, right = st.columns(2, gap="medium")
    with left:
        if len(words):
            panel("set-words", set_list(words, "word"))
        else:
            say(
                "No word is left to list; bring hidden words back, or compare with these documents.",
                "problem",
            )
    with right:
        if len(phrases):
            panel("set-phrases", set_list(phrases, "phrase"))
        elif counts.options.phrases > 1 or counts_phrases_unasked(counts):
            say("These documents share no phrase.", "muted")
        else:
            say("In a corpus of this size, counting phrases takes a while.", "muted")
            st.button("Count phrases too", on_click=lambda: session.change_words(phrases=PHRASE_WORDS))
    lists = {"word": words, "phrase": phrases}
    to_save = ViewToSave(
        f"whole set {session.project.files.label}",
        lambda _: pd.concat([each.table().assign(list=f"{what}s") for what, each in lists.items()]),
        lambda: [set_plot(each, what) for what, each in lists.items() if len(each)],
    )
    return to_save, None
