"""Finds the session of a tab: the one it had, a copy of another tab's, or one from the browser's own copy."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from threading import Thread
from typing import Any

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.memo import release_memory
from wordheft.progress import Progress
from wordheft.project.link import PARAMETER, pack, unpack
from wordheft.project.opening import open_outline
from wordheft.project.outline import Outline
from wordheft.project.project_files import UPLOAD
from wordheft.project.session import Session
from wordheft.project.store import Store
from wordheft.ui.streamlit_internals import connection_check

# Set by a browser that holds a key. It says only that the key is worth waiting for.
COOKIE = "wordheft-has-key"
_SWEEP_SECONDS = 5
_MOST_FILES_KEPT = 2000
_GONE = "The server was restarted, or this page was away for too long."


@dataclass
class Tab:
    """What one connection knows of the tab at its other end."""

    session: Session | None = None
    key: str = ""
    # Whether the browser has said what it holds.
    has_greeted: bool = False
    is_afresh: bool = False
    link: str | None = None

    def hold(self, session: Session, key: str | None = None) -> Session:
        self.session, self.key = session, store().keep(session, connection_check(), key)
        return session

    def for_browser(self, with_copy: bool) -> dict[str, Any]:
        told = {"key": self.key, "hasGreeted": self.has_greeted, "isAfresh": self.is_afresh}
        if session := self.session:
            history = session.history
            told |= {
                "hasWork": bool(history.past or history.future or session.awaited),
                "undo": history.past[-1].label if history.past else None,
                "redo": history.future[-1].label if history.future else None,
                "copy": _copy_of(session) if with_copy else None,
            }
        return told


def this_tab() -> Tab:
    return st.session_state.setdefault("tab", Tab())


@cache
def store() -> Store:
    kept = Store()

    def sweep() -> None:
        while True:
            time.sleep(_SWEEP_SECONDS)
            if kept.sweep():
                release_memory()

    Thread(target=sweep, name="wordheft-sweeper", daemon=True).start()
    return kept


def _copy_of(session: Session) -> str:
    if session.awaited:
        return pack(session.awaited.outline_after(session.project))
    return pack(Outline.of(session.project, session.view, _MOST_FILES_KEPT))


def find_session(greeting: Mapping[str, Any] | None, page: str) -> Session | None:
    """None while the browser's greeting is still to come."""
    tab, before = this_tab(), this_tab().session
    tab.link = st.query_params.get(PARAMETER, None if tab.has_greeted else tab.link)
    if tab.session and store().get(tab.key) is not tab.session:
        tab.session, tab.key, tab.has_greeted = None, "", False
    elif not tab.session and not greeting and not before and st.context.cookies.get(COOKIE) != "1":
        tab.hold(Session())
    if greeting and not tab.has_greeted:
        _greeted(tab, greeting, page)
    if tab.session and tab.link is not None and (tab.session is not before or PARAMETER in st.query_params):
        _open_link(tab.session, tab.link, page)
        # Or a reload would open the link again, over the work done since.
        st.query_params.clear()
    return tab.session


def _greeted(tab: Tab, greeting: Mapping[str, Any], page: str) -> None:
    own, latest = greeting.get("own"), greeting.get("latest")
    tab.has_greeted = True
    if own and own["key"] == tab.key:
        return
    if own:
        store().forget(tab.key)
        _resume(tab, own, page)
        return
    session = tab.session or tab.hold(Session())
    if latest and tab.link is None and (outline := _outline_of(latest, page)):
        offer = ("Carry on with it", lambda: _carry_on(tab, latest, page))
        session.tell(f"Earlier in this browser you were working on “{outline.files.label}”.", offer=offer)


def _carry_on(tab: Tab, latest: Mapping[str, Any], page: str) -> None:
    store().forget(tab.key)
    _resume(tab, {**latest, "isCopy": True}, page)


def _resume(tab: Tab, kept: Mapping[str, Any], page: str) -> None:
    if found := store().get(kept["key"]):
        session = tab.hold(found.copy()) if kept.get("isCopy") else tab.hold(found, kept["key"])
        session.go(page)
        return
    session, outline = tab.hold(Session()), _outline_of(kept, page)
    session.go(page)

    def restore(progress: Progress) -> None:
        if outline is None:
            session.tell(f"{_GONE} This browser's copy of your settings could not be read.", is_problem=True)
            return
        if kept.get("hasWork") or outline.files.kind == UPLOAD:
            open_outline(session, replace(outline, view=replace(outline.view, page=page)), False, progress)
        elif outline.files.fingerprint == session.project.files.fingerprint:
            session.view = replace(outline.view, page=page)
        if not session.awaited and not session.jobs.notice:
            back = " Your settings, word lists and marks are back, from this browser's own copy."
            session.tell(_GONE + back * bool(kept.get("hasWork")), offer=("Start afresh", start_afresh))

    session.jobs.add(restore)


def _outline_of(kept: Mapping[str, Any], page: str) -> Outline | None:
    try:
        return unpack(str(kept.get("copy")), page)
    except WordheftError:
        return None


def _open_link(session: Session, text: str, page: str) -> None:
    def job(progress: Progress) -> None:
        open_outline(session, unpack(text, page), True, progress)

    session.jobs.add(job)


def start_afresh() -> None:
    """Forgets the work, here and in the browser."""
    tab = this_tab()
    store().forget(tab.key)
    tab.hold(Session())
    tab.is_afresh, tab.has_greeted, tab.link = True, True, None


def awaited_sentence(session: Session) -> str:
    """What the session is waiting for, and how the files that it has so far fall short."""
    if not session.awaited:
        return ""
    wanted, files = session.awaited.outline.files, session.project.files
    if files.kind == UPLOAD:
        source = "that the link was made on" if session.awaited.is_link else "that you had"
        return f"These are not the files {source}, so the results differ. {wanted.difference(files)}"
    if session.awaited.is_link:
        return (
            f"This link was made on “{wanted.label}”, which stays private and is not in the link. "
            f"Another corpus stands in for now. To see the same view, drop in {wanted.names()}."
        )
    return (
        f"{_GONE} Your settings, word lists and marks are back, from this browser's own copy. "
        f"Another corpus stands in for your files; drop in {wanted.names()} again to carry on."
    )
