"""What sets these documents apart, how many mention a theme, and what changed over time."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import streamlit as st

from wordheft.corpus.labels.label import AmbiguousLabelError
from wordheft.errors import WordheftError
from wordheft.groups.grouping_labels import DOCUMENT_NUMBER
from wordheft.project.session import Session
from wordheft.scoring.keyness import Measure
from wordheft.ui.controls import left_out_line
from wordheft.ui.controls.filter_bar import ask_about_label
from wordheft.ui.controls.widgets import row, say, tabs
from wordheft.ui.live.frames import Frames
from wordheft.ui.pages.groups import sides
from wordheft.ui.pages.groups.all_groups import all_groups
from wordheft.ui.pages.groups.over_time import over_time
from wordheft.ui.pages.groups.themes_tab import themes_tab

_TABS: dict[str, tuple[str, Callable[[Session], Frames | None]]] = {
    "sides": ("Side by side", sides.side_by_side),
    "rates": ("Rate against rate", sides.rates),
    "measures": ("Across measures", sides.measures),
    "all": ("All groups", all_groups),
    "themes": ("Themes", themes_tab),
    "time": ("Over time", over_time),
}


def show(session: Session) -> Frames | None:
    corpus = session.counts.whole.corpus
    if "speaker" not in corpus.label_names and any(file.is_transcript for file in corpus.files):
        with row(vertical_alignment="center"):
            say("These are transcripts. Cut into turns, they can be compared by speaker.", "note")
            st.button("Make each turn a document", on_click=lambda: session.change_reading(turns=True))
    if len(corpus) == 1:
        say("One document makes no groups. Add more files, or split this one on the Corpus page.", "problem")
        return None
    frames = tabs(
        session, {name: (title, partial(_tab, session, view)) for name, (title, view) in _TABS.items()}
    )
    if session.view.choice("groups", "tab") == "themes":
        left_out_line.show(session)
        return None
    baseline = session.project.groups.baseline
    left_out_line.show(session, baseline.title if baseline.in_effect != Measure() else None)
    if not corpus.label_names and _shown_label(session) == DOCUMENT_NUMBER:
        say(
            f"These documents have no labels, so they are compared by {DOCUMENT_NUMBER}. For labels such as "
            "party or year, load a table with more columns, files in subfolders, or a table that "
            "names the files.",
            "muted",
        )
    return frames


def _shown_label(session: Session) -> str:
    """It may be one that has gone with its file."""
    groups, is_over_time = session.project.groups, session.view.choice("groups", "tab") == "time"
    return (groups.timeline_in if is_over_time else groups.comparison_in)(session.counts.corpus).label


def _tab(session: Session, view: Callable[[Session], Frames | None]) -> Frames | None:
    """A choice that does not work ends the tab after the controls that can mend it."""
    try:
        return view(session)
    except AmbiguousLabelError as error:
        ask_about_label(session, error.question, "groups-question")
    except WordheftError as error:
        say(str(error), "problem")
    return None
