"""A throwaway OpenSearch on loopback, from a conda environment, for as long as a `with` block lasts."""

import json
import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

START_SECONDS = 300
SETTINGS = """
network.host: 127.0.0.1
http.port: 0
transport.port: 0
node.portsfile: true
discovery.type: single-node
cluster.routing.allocation.disk.threshold_enabled: false
script.disable_max_compilations_rate: true
"""


class Refused(Exception):
    pass


class Client:
    def __init__(self, address):
        self.address = address
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(self, method, path, body=None):
        """A list is sent as JSON Lines, and a string as it is."""
        if isinstance(body, list):
            body = "".join(f"{json.dumps(line)}\n" for line in body)
        data = None if body is None else (body if isinstance(body, str) else json.dumps(body)).encode()
        request = urllib.request.Request(
            f"http://{self.address}/{path}", data, {"Content-Type": "application/json"}, method=method
        )
        try:
            with self.opener.open(request, timeout=120) as response:
                return json.load(response)
        except urllib.error.HTTPError as error:
            raise Refused(error.read().decode()[:600]) from None


@contextmanager
def opensearch(environment):
    # So that a kill, like Ctrl+C, unwinds the block and stops the server.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with tempfile.TemporaryDirectory(prefix="wordheft-opensearch-") as folder:
        home = Path(folder)
        shutil.copytree(environment / "libexec/opensearch", home, dirs_exist_ok=True)
        for name in ("plugins", "data", "logs", "tmp"):
            (home / name).mkdir(exist_ok=True)
        (home / "config/opensearch.yml").write_text(SETTINGS)
        variables = {
            "PATH": os.environ["PATH"],
            "JAVA_HOME": str(environment.resolve() / "lib/jvm"),
            "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1",
            "OPENSEARCH_TMPDIR": str(home / "tmp"),
        }
        with (home / "output.log").open("w") as log:
            server = subprocess.Popen(
                [home / "bin/opensearch"], cwd=home, env=variables, stdout=log, stderr=log, **_account(home)
            )
        try:
            yield _when_ready(server, home)
        finally:
            server.terminate()
            try:
                server.wait(30)
            except subprocess.TimeoutExpired:
                server.kill()
                server.wait()


def _account(home):
    """OpenSearch must not run as root, so root hands its folder to an account without rights."""
    if os.geteuid():
        return {}
    nobody = pwd.getpwnam("nobody")
    for path in (home, *home.rglob("*")):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _when_ready(server, home):
    ports, deadline = home / "logs/http.ports", time.monotonic() + START_SECONDS
    while not ports.exists():
        if server.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"OpenSearch did not start:\n{(home / 'output.log').read_text()[-3000:]}")
        time.sleep(0.5)
    client = Client(ports.read_text().split()[0])
    client.send("GET", "_cluster/health?wait_for_status=green&timeout=60s")
    return client
