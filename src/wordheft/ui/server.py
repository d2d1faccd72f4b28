"""Starts Streamlit in this process, so that a corpus read at the command line is not read twice."""

from __future__ import annotations

import ipaddress
import os
import re
import socket
import sys
from collections.abc import Sequence

from wordheft.bundled import APP_SCRIPT
from wordheft.errors import WordheftError
from wordheft.ui.streamlit_internals import run_in_this_process
from wordheft.ui.warming_up import warming_up

_USUAL_PORTS = range(8501, 8601)
_LOCAL_NAMES = ("localhost", "*.localhost", "127.0.0.1", "::1")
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


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _host_name(typed: str) -> str:
    """The name alone, from an address as it may be copied out of a browser."""
    address = typed.strip().split("://")[-1].partition("/")[0]
    name = address if address.count(":") > 1 and "[" not in address else re.sub(r":\d*$", "", address)
    if not re.fullmatch(r"\*|(\*\.)?[\w.:-]+", name := name.strip("[]")):
        raise WordheftError(f"“{typed}” is no host name; give --allow-host one such as words.example.org.")
    return name


def allowed_hosts(host: str, named: Sequence[str], *, open_browser: bool) -> list[str]:
    """The names under which the app answers; none means any.

    A web page can point its own name at 127.0.0.1 and then read the corpus. But a server that opens
    no browser may stand behind a proxy, whose name only its operator knows.
    """
    is_personal = open_browser and _is_loopback(host) and "STREAMLIT_SERVER_ALLOWED_HOSTS" not in os.environ
    return list(dict.fromkeys([*_LOCAL_NAMES, host, *map(_host_name, named)])) if named or is_personal else []


def serve(host: str, port: int | None, *, open_browser: bool, allowed: Sequence[str] = ()) -> None:
    names = allowed_hosts(host, allowed, open_browser=open_browser)
    port = _free_port(host, port)
    print(
        f"wordheft is at http://{f'[{host}]' if ':' in host else host}:{port} (Ctrl+C stops it)", flush=True
    )
    # Streamlit's own welcome asks a web service for this machine's public address.
    flags = [f"--server.address={host}", f"--server.port={port}", "--logger.hideWelcomeMessage=true"]
    flags += [] if open_browser else ["--server.headless=true"]
    flags += [f"--server.allowedHosts={name}" for name in names]
    sys.setswitchinterval(_SWITCH_SECONDS)
    with warming_up():
        run_in_this_process(str(APP_SCRIPT), flags)
