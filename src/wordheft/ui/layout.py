"""Finds the session, does what was asked for, and draws the bar, the sidebar and the page."""

from __future__ import annotations

from functools import partial
from importlib import import_module

import streamlit as st

from wordheft.project.retired_tune import TUNE, without_tune
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ui import awaiting, long_work, notices, streamlit_internals
from wordheft.ui.controls import cards, filter_bar
from wordheft.ui.controls.widgets import forget_controls
from wordheft.ui.live.exchange import acknowledge, begin_run, live_page
from wordheft.ui.live.frames import Frames
from wordheft.ui.live.messages import take_messages
from wordheft.ui.live.messenger import Received
from wordheft.ui.navigation import FORMER_ADDRESSES, MAIN_PAGES, PAGES, choose_page, pages_in_the_bar
from wordheft.ui.pages.groups import invitations
from wordheft.ui.resuming import find_session, this_tab
from wordheft.ui.sidebar import corpus_box, settings


def show(received: Received) -> None:
    begin_run()
    # The bar comes before the session is found, so it is that of the last run.
    bar = st.session_state.setdefault("bar", pages_in_the_bar(None))
    # A page is drawn below, in a fragment of its own, so Streamlit's pages are only names and addresses.
    pages = {
        name: st.Page(
            lambda: None,
            title=PAGES.get(name, name),
            url_path=name,
            default=name == HOME,
            visibility="visible" if name in bar else "hidden",
        )
        for name in (*PAGES, *FORMER_ADDRESSES)
    }
    current = st.navigation(list(pages.values()), position="top")
    name = current.url_path or HOME
    # A tab greets after the first run, which may have left Tune already. Its own view says where that leads.
    is_from_tune = st.session_state.setdefault("first_address", name) == TUNE and not this_tab().has_greeted
    session = find_session(received.greeting, TUNE if is_from_tune else name)
    if session is None:
        acknowledge()
        return

    if st.session_state.get("n_deletions", 0) != session.n_deletions:
        st.session_state["n_deletions"] = session.n_deletions
        forget_controls()
    _follow_address(session, name)
    take_messages(session, received)
    with st.sidebar:
        corpus_title = corpus_box.begin(session)
    place = st.container(key="notice")
    with place:
        long_work.run_jobs(session, received.is_cancelled)
    is_waiting = session.waiting_reason is not None
    if not is_waiting:
        session.view = without_tune(session.view, session.counts.corpus)
    st.session_state["bar"] = pages_in_the_bar(session)
    if (wanted := _page_to_show(session, name)) != name:
        st.session_state["has_turned_a_page"] = True
        st.switch_page(pages[wanted])
    if st.session_state["bar"] != bar:
        st.rerun()
    _remember_page(session, name)
    with place, notices.lack_of_memory_said():
        notices.show(session)
        if not is_waiting:
            invitations.show(session)
            filter_bar.show(session)
    with st.sidebar, notices.lack_of_memory_said():
        corpus_box.finish(session, corpus_title)
        if not is_waiting:
            settings.show(session)
    current.run()
    with st.container(key=f"page-{name}"):
        live_page(session, partial(_page, session, name))


def _page(session: Session, name: str) -> Frames | None:
    with long_work.page_work(session), notices.lack_of_memory_said():
        # The Share page lists the other projects, and can delete this one.
        if session.waiting_reason is None or name == "share":
            show = import_module(f"wordheft.ui.pages.{name}.{name}_page").show
            return cards.above(session, show) if name == HOME else show(session)
        awaiting.page(session)
    return None


def _follow_address(session: Session, name: str) -> None:
    """Once the app has turned a page itself, a late message may name the page before, and is no choice."""
    is_choice = streamlit_internals.is_back_or_forward() or not st.session_state.get("has_turned_a_page")
    if is_choice and st.session_state.get("page") != name:
        choose_page(session, name)
    st.session_state["page"] = name


def _page_to_show(session: Session, name: str) -> str:
    if session.view.page in (*PAGES, TUNE):
        return session.view.page
    return name if name in PAGES else HOME


def _remember_page(session: Session, name: str) -> None:
    session.go(name)
    if name != "share":
        session.choose("share", **{"linked-page": name})
    if name in MAIN_PAGES:
        session.choose("word", back=name)
