"""Every use of what Streamlit does not promise to keep. `tests/ui/test_streamlit_internals.py` names each."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from wordheft.ui.hosts import refusal

# Parts of Streamlit's page that the scripts in `live/` look for. Those that `app.css` styles are named there.
PAGE_PARTS = {
    "app": '[data-testid="stApp"]',
    "button": '[data-testid="stButton"] button',
    "pageLink": ", ".join(
        f'[data-testid="{link}"]' for link in ("stTopNavLink", "stTopNavDropdownLink", "stSidebarNavLink")
    ),
    "closeSidebar": '[data-testid="stSidebarCollapseButton"] button',
    "connectionState": "data-test-connection-state",
    "scriptState": "data-test-script-state",
}


def stop_placeholder_animation() -> None:
    """While the widgets' scripts load, their placeholders pulse, which keeps a slow browser busy.

    `st.html` is among those scripts, so its style would come too late.
    """
    rules = '[data-testid^="stSkeleton"] { animation: none } :has(> .st-key-first-style) { display: none }'
    st.container(key="first-style").markdown(f"<style>{rules}</style>", unsafe_allow_html=True)


def stay_offline() -> None:
    """To judge a connection from another site, Streamlit would ask a web service for our address."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


@cache
def explain_refused_hosts() -> None:
    """Streamlit's own line in the log does not say how to let a name in."""
    from streamlit.web.server.starlette import starlette_websocket

    def reword(record: logging.LogRecord) -> bool:
        if "disallowed Origin or Host" in record.msg and isinstance(record.args, tuple):
            host = str(record.args[-1])
            if not starlette_websocket.is_host_allowed(host):
                record.msg, record.args = refusal(host), ()
        return True

    logging.getLogger(starlette_websocket.__name__).addFilter(reword)


def keep_uploads_in_memory() -> None:
    """Starlette would move an upload over 1 MB to a temporary file; a size of 0 means never."""
    MultiPartParser.spool_max_size = 0


def forget_uploads(file_ids: Iterable[str]) -> None:
    """Streamlit would keep its own copy for as long as the tab is open."""
    if context := get_script_run_ctx():
        for file_id in file_ids:
            context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]


def connection_check() -> Callable[[], bool]:
    """Tells, later and from any thread, whether the tab of this run is still connected."""
    context = get_script_run_ctx()
    session_id = context.session_id if context else ""
    return lambda: runtime.exists() and runtime.get_instance().is_active_session(session_id)


def is_back_or_forward() -> bool:
    """Whether the browser's Back or Forward button caused this run."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def is_serving() -> bool:
    return runtime.exists() and runtime.get_instance().state is not runtime.RuntimeState.INITIAL


def run_in_this_process(script: str, flags: Sequence[str]) -> None:
    from streamlit.web.cli import main

    main.main(["run", script, *flags], standalone_mode=False)
