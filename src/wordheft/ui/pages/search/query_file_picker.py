"""Choosing the files of queries and judgements by hand."""

from __future__ import annotations

import streamlit as st

from wordheft.corpus.query_files import sheet_names
from wordheft.project.project_files import SAMPLES
from wordheft.project.session import Session
from wordheft.ui.controls.widgets import controlled, expander, row, say

_MOST_FILES_OFFERED = 300


def show(session: Session) -> None:
    if session.project.files.kind not in SAMPLES:
        expander(session, "Files of queries and judgements", lambda: _choices(session))


def _choices(session: Session) -> None:
    query_set, names = session.derived.corpus.query_set, sheet_names(session.project.files.loaded)
    with row(wrap=False):
        _choice(session, "queries", query_set.queries_file, names)
        _choice(session, "judgements", query_set.judgements_file, names)
    say(
        "Queries are a table of id and text, or one on each line. Judgements are a table of query, "
        "document and grade, or TREC's four columns. A file that is chosen here is no document.",
        "muted",
    )


def _choice(session: Session, role: str, current: str | None, names: list[str]) -> None:
    controlled(
        st.selectbox,
        role.capitalize(),
        f"{role}-file",
        current or "",
        lambda name: session.change(
            f"choose the {role}", lambda project: project.with_reading(**{role: name})
        ),
        options=list(dict.fromkeys(["", current or "", *names[:_MOST_FILES_OFFERED]])),
        format_func=lambda name: name or "none",
    )
