"""Starts Streamlit in this process, so that a corpus read at the command line is not read twice."""

from __future__ import annotations

import socket
import sys
from collections.abc import Sequence

from wordheft.bundled import APP_SCRIPT
from wordheft.errors import WordheftError
from wordheft.ui.hosts import allowed_hosts
from wordheft.ui.streamlit_internals import explain_refused_hosts, run_in_this_process
from wordheft.ui.warming_up import warming_up

_USUAL_PORTS = range(8501, 8601)
# An answer changes threads many times. At Python's usual 5 ms, each change would wait that long for
# a visitor who is loading or tuning.
_SWITCH_SECONDS = 0.001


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


def serve(host: str, port: int | None, *, open_browser: bool, allowed: Sequence[str] = ()) -> None:
    names = allowed_hosts(host, allowed)
    port = _free_port(host, port)
    print(
        f"wordheft is at http://{f'[{host}]' if ':' in host else host}:{port} (Ctrl+C stops it)", flush=True
    )
    # Streamlit's own welcome asks a web service for this machine's public address.
    flags = [f"--server.address={host}", f"--server.port={port}", "--logger.hideWelcomeMessage=true"]
    flags += [] if open_browser else ["--server.headless=true"]
    flags += [f"--server.allowedHosts={name}" for name in names]
    explain_refused_hosts()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with warming_up():
        run_in_this_process(str(APP_SCRIPT), flags)
