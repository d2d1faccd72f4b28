"""Every use of what Streamlit does not promise to keep. `tests/ui/test_streamlit_internals.py` names each."""

# ruff: noqa: SLF001
from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import Response
from streamlit import delta_generator, net_util, runtime
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from wordheft.ui.hosts import refusal

# Parts of Streamlit's page that the scripts in `live/` look for. Those that `app.css` styles are named there.
PAGE_PARTS = {
    "app": '[data-testid="stApp"]',
    "button": '[data-testid="stButton"] button',
    "pageLink": ", ".join(
        f'[data-testid="{link}"]' for link in ("stTopNavLink", "stTopNavDropdownLink", "stSidebarNavLink")
    ),
    "closeSidebar": '[data-collapsed="false"] [data-testid="stSidebarCollapseButton"] button',
    "main": '[data-testid="stMain"]',
    "connectionState": "data-test-connection-state",
    "health": "_stcore/health",
    "scriptState": "data-test-script-state",
    "droppedPath": "relativePath",
}


def skip_slow_searches() -> None:
    """Two searches hold up the start, and have nothing to find."""
    # One reads the metadata of every installed package, for components.
    BidiComponentManager.discover_and_register_components = lambda *_, **__: None  # type: ignore[method-assign]
    # One resolves the path of every module, for a sign that the script was started without Streamlit.
    delta_generator._use_warning_has_been_displayed = True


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


def forget_gone_widgets() -> None:
    """Streamlit would keep their options and callbacks for as long as the tab is open."""
    if context := get_script_run_ctx():
        widgets = context.session_state._state._new_widget_state
        for id in widgets.widget_metadata.keys() - widgets.states.keys():
            del widgets.widget_metadata[id]


def forget_closed_tabs() -> bool:
    """Streamlit would keep their state until another tab closes. Returns whether there were any."""
    if not runtime.exists():
        return False
    sessions: Any = runtime.get_instance()._session_mgr
    with sessions._storage_lock:
        return bool(sessions._session_storage._cache.expire())


@cache
def renew_cookie(name: str, seconds: int) -> None:
    """Each answer at the address `health` sets this cookie again, if the browser has it."""
    from streamlit.web.server.starlette import starlette_routes

    add_own_cookie = starlette_routes._ensure_xsrf_cookie

    def add_both(request: Request, response: Response) -> None:
        add_own_cookie(request, response)
        if value := request.cookies.get(name):
            response.set_cookie(name, value, max_age=seconds, samesite="lax")

    starlette_routes._ensure_xsrf_cookie = add_both


class TabConnection:
    """To the tab of this run. It can be used later, and from any thread."""

    def __init__(self) -> None:
        context = get_script_run_ctx()
        self._session_id = context.session_id if context else ""

    def is_open(self) -> bool:
        return runtime.exists() and runtime.get_instance().is_active_session(self._session_id)

    def rerun_if_idle(self) -> None:
        """As Streamlit does when the script's file changes. During a run, its address would be stale."""
        sessions = runtime.get_instance()._session_mgr if runtime.exists() else None
        if not (found := sessions and sessions.get_active_session_info(self._session_id)):
            return
        session = found.session

        def rerun() -> None:
            if session._scriptrunner is None:
                session.request_rerun(session._client_state)

        session._event_loop.call_soon_threadsafe(rerun)


def is_back_or_forward() -> bool:
    """Whether the browser's Back or Forward button caused this run."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def is_serving() -> bool:
    return runtime.exists() and runtime.get_instance().state is not runtime.RuntimeState.INITIAL


def run_in_this_process(script: str, flags: Sequence[str]) -> None:
    from streamlit.web.cli import main

    main.main(["run", script, *flags], standalone_mode=False)
