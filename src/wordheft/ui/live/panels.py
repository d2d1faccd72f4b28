"""HTML that is repainted in place, with rows that glide and buttons that reach the server."""

from __future__ import annotations

import json
from collections.abc import Callable

from wordheft.groups.hit_scope import HitScope
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.project.stored_json import converted
from wordheft.project.view import HOME
from wordheft.ui.live.component import component
from wordheft.ui.live.decision_clicks import DECIDING
from wordheft.ui.live.exchange import Actions, Click, exchange

_panel = component("clipboard", "decide", "pull", "word_buttons", "panel")


def _open_word(session: Session, click: Click) -> None:
    session.look(word=click["value"])
    if "document" in click:
        session.look_at(int(click["document"]))
    session.go("word")


def _open_hits(session: Session, click: Click) -> None:
    scope = converted(json.loads(click["within"]), HitScope) if click.get("within") else None
    session.look(word=click["value"], scope=scope)
    session.go("word", tab="hits")


def _open_document(session: Session, click: Click) -> None:
    session.look_at(int(click["value"]))
    session.go(HOME, tab="document")


def _hide(session: Session, click: Click) -> None:
    session.change(f"hide “{click['value']}”", lambda project: project.hiding(click["value"]))


def _restore(session: Session, click: Click) -> None:
    session.change(f"bring back “{click['value']}”", lambda project: project.unhiding(click["value"]))


def _keep_name(session: Session, click: Click) -> None:
    def keeping(project: Project) -> Project:
        return project.with_listing(
            kept_names=tuple(dict.fromkeys((*project.listing.kept_names, click["value"])))
        )

    session.change(f"bring back “{click['value']}”", keeping)


_EVERYWHERE: dict[str, Callable[[Session, Click], None]] = {
    "word": _open_word,
    "hits": _open_hits,
    "document": _open_document,
    "choose": lambda session, click: session.look_at(int(click["value"])),
    "hide": _hide,
    "restore": _restore,
    "keep_name": _keep_name,
    **DECIDING,
}


def panel(name: str, html: str, **actions: Callable[[Click], None]) -> None:
    """`actions` add to, or stand in for, what a click does on every page."""
    exchange().next_actions[name] = actions
    _panel(key=f"panel-{name}", data={"name": name, "html": html})


def clicked(session: Session, actions: Actions, click: Click) -> None:
    if click["action"] in actions:
        actions[click["action"]](click)
    elif click["action"] in _EVERYWHERE:
        _EVERYWHERE[click["action"]](session, click)
