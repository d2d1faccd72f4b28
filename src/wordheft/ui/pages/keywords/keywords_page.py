"""The home screen."""

from __future__ import annotations

from functools import partial
from importlib import import_module

import streamlit as st

from wordheft.project.session import Session, mode_switch
from wordheft.ui.controls import left_out_line
from wordheft.ui.controls.home_views import offered_views, usual_view
from wordheft.ui.controls.picker import document_picker, top_picker
from wordheft.ui.controls.widgets import chosen, controlled, row
from wordheft.ui.live.frames import Frames
from wordheft.ui.pages.keywords import saving_menu

# Each is imported when it is first opened, as the pages are.
_SECTIONS = {"document": "document", "all": "all_documents", "set": "whole_set", "bursts": "bursts"}


def show(session: Session) -> Frames | None:
    with row("home-bar", gap="xsmall", vertical_alignment="center"):
        view = _choices(session)
        menu = row("home-save", horizontal_alignment="right")
    with st.container(key=f"view-{view}", gap="xsmall"):
        to_save, frames = import_module(f"{__package__}.{_SECTIONS[view]}_section").show(session)
    if view != "document":
        left_out_line.show_with_baseline(session)
    with menu:
        saving_menu.show(session, to_save)
    return frames


def _choices(session: Session) -> str:
    """Those that bear on the open view, which it returns."""
    views, bare = offered_views(session), {"label_visibility": "collapsed"}
    options = {"options": list(views), "format_func": views.get, "width": 155, **bare}
    view: str = chosen(session, st.selectbox, "View", "tab", usual_view(session), **options)
    if view in ("document", "bursts") and len(session.counts.documents) > 1:
        document_picker(session, **bare)
    top_picker(session, width=100, **bare)
    if view in ("document", "all"):
        _keyphrase_switch(session)
        remember = partial(setattr, session, "shows_maths")
        controlled(st.toggle, "Show the maths", "maths", session.shows_maths, remember)
    return view


def _keyphrase_switch(session: Session) -> None:
    def switch(on: bool) -> None:
        session.change(*mode_switch(on))

    controlled(st.toggle, "Keyphrases", "keyphrases", session.project.lists_keyphrases, switch)
