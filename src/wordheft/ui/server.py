"""Starts Streamlit in this process, so that a corpus read at the command line is not read twice."""

from __future__ import annotations

import socket

from wordheft.bundled import APP_SCRIPT
from wordheft.errors import WordheftError

_USUAL_PORTS = range(8501, 8601)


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


def serve(host: str, port: int | None, *, open_browser: bool) -> None:
    from streamlit.web.cli import main as streamlit

    port = _free_port(host, port)
    print(
        f"wordheft is at http://{f'[{host}]' if ':' in host else host}:{port} (Ctrl+C stops it)", flush=True
    )
    # Streamlit's own welcome asks a web service for this machine's public address.
    flags = [f"--server.address={host}", f"--server.port={port}", "--logger.hideWelcomeMessage=true"]
    flags += [] if open_browser else ["--server.headless=true"]
    streamlit.main(["run", str(APP_SCRIPT), *flags], standalone_mode=False)
