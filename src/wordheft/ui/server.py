"""Starts Streamlit in this process, so that a corpus read at the command line is not read twice."""

from __future__ import annotations

import gc
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from threading import Event, Thread

from wordheft.bundled import APP_SCRIPT
from wordheft.errors import WordheftError
from wordheft.ui.hosts import IN_MEMORY, allowed_hosts
from wordheft.ui.streamlit_internals import (
    explain_refused_hosts,
    is_serving,
    run_in_this_process,
    skip_slow_searches,
)

_USUAL_PORTS = range(8501, 8601)
# An answer changes threads many times. At Python's usual 5 ms, each change would wait that long for
# a visitor who is loading or tuning.
_SWITCH_SECONDS = 0.001
_POLL_SECONDS = 0.01
# At Python's usual 5 ms, each piece of a file that the browser asks for would wait for the imports.
_WARMING_SWITCH_SECONDS = 0.0002


def _free_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else _USUAL_PORTS:
        try:
            socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            ).close()
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0].lower()
        else:
            return port
    raise WordheftError(
        f"wordheft cannot listen on {host}, port {port} ({cause}); choose another --port or --host."
    )


def serve(
    host: str, port: int | None, *, open_browser: bool, allowed: Sequence[str] = (), in_memory: bool = False
) -> None:
    names = allowed_hosts(host, allowed)
    port = _free_port(host, port)
    print(
        f"wordheft is at http://{f'[{host}]' if ':' in host else host}:{port} (Ctrl+C stops it)", flush=True
    )
    # Streamlit's own welcome asks a web service for this machine's public address.
    flags = [f"--server.address={host}", f"--server.port={port}", "--logger.hideWelcomeMessage=true"]
    flags += [] if open_browser else ["--server.headless=true"]
    flags += [f"--server.allowedHosts={name}" for name in names]
    flags += ["--", IN_MEMORY] if in_memory else []
    explain_refused_hosts()
    skip_slow_searches()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with warming_up():
        run_in_this_process(str(APP_SCRIPT), flags)


@contextmanager
def warming_up() -> Iterator[None]:
    """While the browser loads Streamlit's page, the server gets ready for its first run."""
    has_stopped = Event()

    def once_serving() -> None:
        # Components register as they are imported, which needs a running server.
        while not has_stopped.wait(_POLL_SECONDS):
            if is_serving():
                _warm_up()
                return

    Thread(target=once_serving, name="wordheft-warm-up", daemon=True).start()
    try:
        yield
    finally:
        has_stopped.set()


def _warm_up() -> None:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_WARMING_SWITCH_SECONDS)
    # Modules live as long as the process, so looking for garbage among them is lost time.
    gc.disable()
    try:
        # In the order in which a run imports them, so that an early run waits for each.
        import_module("wordheft.ui.app")
        import_module("wordheft.ui.layout")
        import_module("wordheft.project.start").start()
        import_module("wordheft.ui.pages.keywords.keywords_page")
        import_module("wordheft.ui.pages.keywords.document_section")
    finally:
        gc.freeze()
        gc.enable()
        sys.setswitchinterval(usual)
