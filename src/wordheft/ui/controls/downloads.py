"""Download buttons.

Streamlit's own takes its file from the run that drew it, which may be older than what the user has just
done. So a click here asks for a new run, which makes the file and has the browser fetch it.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from wordheft.errors import WordheftError
from wordheft.ui.controls.widgets import say
from wordheft.ui.live.exchange import deliver

_WANTED = "wanted-downloads"


def file_name(*parts: str) -> str:
    return re.sub(r"\W+", "-", " ".join(parts).lower()).strip("-")[:80]


def download(label: str, make: Callable[[], str | bytes], name: str, key: str, **options: Any) -> None:
    """The file is made only when asked for."""
    wanted = st.session_state.setdefault(_WANTED, set())
    st.button(label, key=key, on_click=wanted.add, args=(key,), **{"icon": ":material/download:", **options})
    if key not in wanted:
        return
    try:
        deliver(name, make())
    except WordheftError as error:
        say(str(error), "problem")
    except Exception:
        wanted.discard(key)
        raise
    # Not before, since a click in the meantime stops this run, and the next one must make the file.
    wanted.discard(key)
