"""Clicks in panels and in the bar, undo and redo. They are numbered, to be taken once and in order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from wordheft.project.session import Session
from wordheft.ui.live.component import component
from wordheft.ui.live.exchange import exchange
from wordheft.ui.live.panels import clicked
from wordheft.ui.navigation import choose_page
from wordheft.ui.resuming import COOKIE

Message = Mapping[str, Any]
_messenger = component("storage", "focus", "phone", "pages", "drop", "messenger")
_undo = component("undo")


def receive() -> tuple[Message | None, Sequence[Message]]:
    """The browser's greeting, if it has just sent one, and the messages that it has not seen answered."""
    said = _messenger(
        key="messenger", data={"cookie": COOKIE}, on_greeting_change=_nothing, on_outbox_change=_nothing
    )
    if said.get("greeting"):
        exchange().heard = max(exchange().heard, said.greeting["heard"])
    return said.get("greeting"), (said.get("outbox") or {}).get("messages", ())


def _nothing() -> None:
    """Streamlit passes on only those values of a component that have a callback."""


def take_messages(session: Session, messages: Sequence[Message]) -> None:
    state = exchange()
    # On a new connection they wait until the page has been drawn once, which tells what they mean.
    if state.actions is None:
        return
    for message in messages:
        if message["number"] <= state.heard:
            continue
        state.heard = message["number"]
        match message["kind"]:
            case "undo":
                session.undo()
            case "redo":
                session.redo()
            case "page":
                choose_page(session, message["name"])
            case "fetched":
                state.deliveries.pop(message["key"], None)
            case "click":
                clicked(session, state.actions.get(message["panel"], {}), message["click"])


def undo_buttons() -> None:
    _undo(key="undo")
