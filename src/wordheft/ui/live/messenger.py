"""The script through which the browser says what it holds, and sends its numbered messages."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from wordheft.ui.cookie import COOKIE
from wordheft.ui.live.component import component

Message = Mapping[str, Any]
_messenger = component("storage", "focus", "phone", "pages", "drop", "messenger")


class Received(NamedTuple):
    # Only if the browser has just sent one.
    greeting: Message | None = None
    # Those that it has not seen answered.
    messages: Sequence[Message] = ()
    is_cancelled: bool = False


def receive() -> Received:
    callbacks = {f"on_{name}_change": _nothing for name in ("greeting", "outbox", "cancel")}
    said = _messenger(key="messenger", data={"cookie": COOKIE}, **callbacks)
    messages = (said.get("outbox") or {}).get("messages", ())
    return Received(said.get("greeting"), messages, bool(said.get("cancel")))


def _nothing() -> None:
    """Streamlit passes on only those values of a component that have a callback."""
