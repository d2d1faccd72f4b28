"""Finds the session of a tab: the one it had, a copy of another tab's, or a new one on its kept project."""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.progress import Progress
from wordheft.project import opening
from wordheft.project.kept_project import is_id
from wordheft.project.link import PARAMETER, pack, unpack
from wordheft.project.outline import Outline
from wordheft.project.project_files import UPLOAD
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ui.cookie import COOKIE
from wordheft.ui.keeping import projects, serves_others
from wordheft.ui.streamlit_internals import TabConnection

_MOST_FILES_IN_A_COPY = 2000


@dataclass
class Tab:
    """What one connection knows of the tab at its other end."""

    connection: TabConnection = field(default_factory=TabConnection)
    session: Session | None = None
    key: str = ""
    # Whether the browser has said what it holds.
    has_greeted: bool = False
    # From the address that the page was loaded at. A link that shows up later has come by way of Back.
    link: str | None = None
    # The ids of the copies that the browser is to drop, and a token for the last clearing of them all.
    spent_copies: set[str] = field(default_factory=set)
    clearing: str | None = None
    # What the page was last drawn for.
    shown_news: object = None

    def hold(self, session: Session, key: str | None = None) -> Session:
        self.session, self.key = session, projects().store.keep(session, self, key)
        return session

    def is_open(self) -> bool:
        return self.connection.is_open()

    def refresh(self) -> None:
        if self.session and self.shown_news not in (None, self.session.news):
            self.connection.rerun_if_idle()

    def for_browser(self, with_copy: bool) -> dict[str, Any]:
        told: dict[str, Any] = {"key": self.key, "hasGreeted": self.has_greeted}
        if session := self.session:
            history, kept = session.history, session.kept_project
            told |= {
                "secret": session.browser,
                "project": kept and kept.id,
                "undo": history.past[-1].label if history.past else None,
                "redo": history.future[-1].label if history.future else None,
                "link": _link_to_keep(session) if with_copy else None,
                "spentCopies": sorted(self.spent_copies),
                "clearing": self.clearing,
                "showsMaths": session.shows_maths,
            }
        return told


def this_tab() -> Tab:
    if "tab" not in st.session_state:
        st.session_state["tab"] = Tab(link=st.query_params.get(PARAMETER))
    return st.session_state["tab"]


def _link_to_keep(session: Session) -> str | None:
    """To work on a server for others that no data folder holds, or to the view of an untouched corpus."""
    kept = session.kept_project
    if kept and (projects().folder or not serves_others() or session.is_outdated):
        return None
    return pack(Outline.of(session.project, session.view, _MOST_FILES_IN_A_COPY if kept else 0))


def find_session(greeting: Mapping[str, Any] | None, page: str) -> Session | None:
    """None while the browser's greeting is still to come."""
    tab, before = this_tab(), this_tab().session
    if tab.has_greeted:
        tab.link = None
    if tab.session and projects().store.get(tab.key) is not tab.session:
        tab.session, tab.key, tab.has_greeted = None, "", False
    elif not tab.session and not greeting and not before and COOKIE not in set(st.context.cookies):
        tab.hold(Session(secrets.token_urlsafe(32)))
    if greeting and not tab.has_greeted:
        _greeted(tab, greeting, page)
    if tab.session and tab.session is not before and tab.link is not None:
        _open_link(tab.session, tab.link, page)
    if tab.session and PARAMETER in st.query_params:
        # Or a reload would open the link again, over the work done since.
        st.query_params.clear()
    return tab.session


def _greeted(tab: Tab, greeting: Mapping[str, Any], page: str) -> None:
    own, store = greeting.get("own"), projects().store
    browser = str(
        greeting.get("secret") or (tab.session.browser if tab.session else secrets.token_urlsafe(32))
    )
    tab.has_greeted = True
    # Back has led to the address of a link that this tab has opened already.
    if own and greeting.get("isReturn"):
        tab.link = None
    for copy in greeting.get("copies", ()):
        _take_copy(tab, browser, copy)
    if tab.session and tab.session.browser == browser and (not own or own["key"] == tab.key):
        return
    store.forget(tab.key)
    if own and (found := store.get(own["key"])):
        session = tab.hold(found.copy()) if own.get("isCopy") else tab.hold(found, own["key"])
    else:
        session = tab.hold(Session(browser))
        session.shows_maths = greeting.get("showsMaths") is True
        if own:
            session.jobs.add(lambda progress: _carry_on(session, own, page, progress))
    session.go(page)


def _take_copy(tab: Tab, browser: str, copy: Mapping[str, Any]) -> None:
    id, folder = copy["id"], projects().folder
    if not is_id(id):
        return
    if folder and (folder.has(browser, id) or folder.is_deleted(browser, id)):
        tab.spent_copies.add(id)
        return
    # One that a newer release wrote stays in the browser for that release.
    with suppress(WordheftError):
        projects().take_copy(browser, id, unpack(str(copy["copy"]), HOME), float(copy["at"]))


def _carry_on(session: Session, own: Mapping[str, Any], page: str, progress: Progress) -> None:
    """After a restart, or a long absence."""
    if is_id(own.get("project")):
        open_recent(session, own["project"], progress)
        session.forget_other_projects()
    else:
        with suppress(WordheftError):
            outline = unpack(str(own.get("copy")), page)
            if outline.files.fingerprint == session.project.files.fingerprint:
                session.view = outline.view
    session.view = replace(session.view, page=page)


def open_recent(session: Session, id: str, progress: Progress) -> None:
    if kept := projects().find(session.browser, id, progress):
        opening.open_kept(session, kept, progress)
    else:
        session.tell("That project is not here. It was deleted, was temporary, or is in another data folder.")


def _open_link(session: Session, text: str, page: str) -> None:
    def job(progress: Progress) -> None:
        outline = unpack(text, page)
        is_needed = outline.files.kind == UPLOAD and not outline.found_among(session.project.files)
        at_hand = (
            projects().files_of(session.browser, outline.files.fingerprint, progress) if is_needed else []
        )
        opening.open_link(session, outline, progress, *at_hand)

    session.jobs.add(job)
