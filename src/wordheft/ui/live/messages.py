"""Clicks in panels and in the bar, undo and redo. They are numbered, to be taken once and in order."""

from __future__ import annotations

from wordheft.project.session import Session
from wordheft.ui.live.component import component
from wordheft.ui.live.exchange import exchange
from wordheft.ui.live.messenger import Received
from wordheft.ui.live.panels import clicked
from wordheft.ui.navigation import choose_page

_undo = component("undo")


def take_messages(session: Session, received: Received) -> None:
    state = exchange()
    if received.greeting:
        state.heard = max(state.heard, received.greeting["heard"])
    # On a new connection they wait until the page has been drawn once, which tells what they mean.
    if state.actions is None:
        return
    for message in received.messages:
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
