"""The choice of a column that holds each document's right keywords."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.tuning.gold import possible_gold_columns, read_gold
from wordheft.ui.controls.widgets import controlled, say


def show(session: Session) -> None:
    def use(column: str) -> None:
        def update(project: Project) -> Project:
            # It raises if the column holds no keywords.
            if (
                column
                and read_gold(session.counts.corpus, column).is_mostly_phrases
                and project.words.phrases == 1
            ):
                project = project.in_mode(keyphrases=True)
            return replace(project, gold_column=column or None)

        session.change("choose the column of right answers", update)

    chosen = session.project.gold_column if session.marks.gold.keywords else ""
    if options := list(dict.fromkeys(filter(None, [*possible_gold_columns(session.counts.corpus), chosen]))):
        controlled(
            st.selectbox,
            "Column of right answers",
            "gold",
            chosen,
            use,
            options=["", *options],
            format_func=lambda column: column or "(none)",
        )
        say("If a column holds each document's true keywords, the lists can be judged against it.", "muted")
