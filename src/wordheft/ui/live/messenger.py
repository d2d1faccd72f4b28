"""The script through which the browser says what it holds, and sends its numbered messages."""

from collections.abc import Mapping, Sequence
from typing import Any

from wordheft.ui.cookie import COOKIE
from wordheft.ui.live.component import component

Message = Mapping[str, Any]
_messenger = component("storage", "focus", "phone", "pages", "drop", "messenger")


def receive() -> tuple[Message | None, Sequence[Message]]:
    """The browser's greeting, if it has just sent one, and the messages that it has not seen answered."""
    said = _messenger(
        key="messenger", data={"cookie": COOKIE}, on_greeting_change=_nothing, on_outbox_change=_nothing
    )
    return said.get("greeting"), (said.get("outbox") or {}).get("messages", ())


def _nothing() -> None:
    """Streamlit passes on only those values of a component that have a callback."""
