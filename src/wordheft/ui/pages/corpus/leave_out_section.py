"""The Leave out panel: everything that is kept off the lists, by whether it changes the scores."""

from __future__ import annotations

import streamlit as st

from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.figures import markup
from wordheft.project.session import Session
from wordheft.text.word_options import parse_stop_list
from wordheft.ui.controls import leave_out_offer, left_out_line
from wordheft.ui.controls.widgets import say
from wordheft.ui.controls.widgets import show as show_html
from wordheft.ui.live.panels import panel
from wordheft.ui.pages.corpus import stop_list_section


def show(session: Session) -> None:
    left, right = st.columns([3, 2], gap="large")
    with left:
        show_html(markup.heading("Not counted: this changes the scores"))
        leave_out_offer.show(session)
        stop_list_section.show_controls(session)
        stop_list_section.show_entries(session)
    with right:
        show_html(markup.heading("Hidden: this changes no score"))
        _hidden(session)


def _hidden(session: Session) -> None:
    def hide_typed() -> None:
        words, st.session_state["new-hidden-words"] = (
            parse_stop_list(st.session_state["new-hidden-words"]),
            "",
        )
        session.change("hide words", lambda project: project.hiding(*words))
        if unknown := [word for word in words if not len(TermLookup(session.counts).find_all(word))]:
            session.jobs.add(
                lambda _: session.tell(
                    f"“{unknown[0]}” is not counted here, so it hides nothing.", is_problem=True
                )
            )

    st.text_input(
        "Hide words or phrases, with commas between them", key="new-hidden-words", on_change=hide_typed
    )
    if session.listing.hidden:
        panel(
            "hidden",
            f'<p class="wh-text">{left_out_line.hidden_chips(session)}</p>',
            **left_out_line.actions(session),
        )
    else:
        say("No word is hidden. The × beside a keyword hides it too.", "muted")
