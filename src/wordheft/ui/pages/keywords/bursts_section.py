"""The words that come up in bunches, which need no corpus."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from wordheft.figures.burst_plot import burst_plot
from wordheft.figures.chart import Figure, worded_html
from wordheft.figures.keyword_list import fact_columns, keyword_list, keyword_plot
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ranking.bursts import BY_BURST, NO_BURSTS, burst_against_score, burst_table
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ranking.narration import weighting_name
from wordheft.references.everyday import EVERYDAY, why_not_everyday
from wordheft.scoring.weighting import Weighting
from wordheft.ui.controls import left_out_line, reference_picker
from wordheft.ui.controls.widgets import say
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.keywords.saving_menu import ViewToSave


def show(session: Session) -> tuple[ViewToSave, None]:
    document_view, is_single = session.document_view, session.counts.statistics.n_docs == 1
    how = (
        "A subject comes up in bunches, while filler words are spread evenly; the burst score measures that."
    )
    if is_single:
        say(
            "With one document, every word's idf is 0, so these words are ranked by how they cluster "
            f"instead. {how}",
            "note",
        )
    else:
        say(
            f"{how} It needs no corpus, so it finds a word that is central here although every "
            "document has it.",
            "note",
        )
    ranking = document_view.ranking(BY_BURST)
    with_names = replace(document_view, listing=left_out_line.with_names(session))
    left_out_line.show_names(session, lambda _: [with_names.ranking(BY_BURST)])
    figures: list[Figure] = []
    left, right = st.columns(2, gap="medium")
    with left, st.container(key="keywords"):
        if len(ranking):
            lists, columns = KeywordLists(ranking), fact_columns(ranking, ["count"])
            panel("bursts", keyword_list(lists, columns, score_name="burst"))
            figures.append(keyword_plot(lists, f"Bursts in {session.document_name}", "burst"))
        else:
            say(NO_BURSTS, "problem")
        longest = int(session.counts.n_words.argmax())
        if len(ranking) < session.view.top and longest != session.document:
            say("A word needs four occurrences to cluster, so long documents show this best.", "muted")
            st.button("Open the longest document", on_click=session.look_at, args=(longest,))
    with right:
        if is_single:
            _ways_on(session)
        elif len(ranking):
            method = f"Words of {session.document_name}, scored by {weighting_name(session.weighting)}."
            figures.append(burst_plot(burst_against_score(document_view, session.weighting), method))
            panel("burst-chart", worded_html(figures[-1], session.project.titles))
    return ViewToSave(
        f"bursts {session.document_name}", lambda _: burst_table(ranking), lambda: figures
    ), None


def _ways_on(session: Session) -> None:
    say("Keywords come from comparing documents. For those, add more files or split this text.")
    if not why_not_everyday(session.counts.language):
        st.button(
            "Compare it with everyday language",
            on_click=reference_picker.choose,
            args=(session, EVERYDAY.name),
        )
    st.button("Split it into paragraphs", on_click=lambda: session.change_reading(split="paragraphs"))
    run = 2000 if session.counts.n_words[0] > 20_000 else 200
    if session.counts.n_words[0] > run:
        st.button(f"Split it into runs of {run:,} words", on_click=lambda: session.change_reading(split=run))

    def by_count() -> None:
        session.weigh(session.project.within_mode(Weighting(idf="none")))
        session.go(HOME, tab="document")

    st.button("Rank its words by count alone", on_click=by_count)
