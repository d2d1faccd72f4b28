"""Who may connect to the server, and where an upload goes."""

import asyncio
import socket
import subprocess
import sys
import time

import pytest
from starlette.requests import Request

from wordheft.errors import WordheftError
from wordheft.ui.server import allowed_hosts

LOCAL = ["localhost", "*.localhost", "127.0.0.1", "::1"]


@pytest.mark.parametrize(
    ("host", "named", "open_browser", "expected"),
    [
        ("localhost", [], True, LOCAL),
        ("127.0.0.2", [], True, [*LOCAL, "127.0.0.2"]),
        ("localhost", [], False, []),
        ("0.0.0.0", [], True, []),
        ("::1", ["https://a.example:8443/x", "*.b.example"], False, [*LOCAL, "a.example", "*.b.example"]),
        ("::1", ["[fd00::1]:80", "fd00::2"], False, [*LOCAL, "fd00::1", "fd00::2"]),
    ],
)
def test_the_names_that_are_allowed(host, named, open_browser, expected):
    assert allowed_hosts(host, named, open_browser=open_browser) == expected


def test_a_name_that_is_none_is_refused():
    with pytest.raises(WordheftError, match="no host name"):
        allowed_hosts("localhost", ["a.example, b.example"], open_browser=False)


def handshake(port, host):
    with socket.create_connection(("127.0.0.1", port), timeout=20) as connection:
        connection.sendall(
            f"GET /_stcore/stream HTTP/1.1\r\nHost: {host}:{port}\r\nOrigin: http://{host}:{port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        return int(connection.recv(100).split()[1])


def test_a_server_that_opens_the_browser_takes_only_local_names_and_those_given():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    code = "import streamlit.cli_util as c, wordheft.cli as w; c.open_browser = lambda url: None; w.main()"
    command = [sys.executable, "-c", code, "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen([*command, "--allow-host", "words.example"], stdout=subprocess.DEVNULL) as server:
        try:
            for _ in range(600):
                with socket.socket() as client:
                    if server.poll() is not None or client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            answers = [handshake(port, host) for host in ("localhost", "words.example", "other.example")]
        finally:
            server.kill()
    assert answers == [101, 101, 403]


def test_a_large_upload_reaches_no_temporary_file():
    import wordheft.ui.app  # noqa: F401

    head = b'--x\r\nContent-Disposition: form-data; name="f"; filename="a.txt"\r\n\r\n'

    async def receive():
        return {"type": "http.request", "body": head + b"ab" * 2**20 + b"\r\n--x--\r\n"}

    async def upload():
        scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=x")]}
        async with Request(scope, receive).form() as form:
            return form["f"].size, form["f"].file.name

    assert asyncio.run(upload()) == (2**21, None)
