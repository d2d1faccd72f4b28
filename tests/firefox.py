"""A visitor who uses an ordinary Firefox.

Playwright needs its own build of that browser, so this speaks WebDriver BiDi, which Firefox has built in.
"""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from browsing import ALL_DRAWN
from websockets.sync.client import connect

_PATIENCE_SECONDS = 60
_IS_SETTLED = """() => {
    const messenger = window.wordheft?.messenger;
    return !!document.querySelector('[data-test-script-state="notRunning"] [class*="st-key-page-"] .wh')
        && !!messenger && !messenger.waiting.length && !messenger.outbox.length;
}"""


def find_firefox():
    return os.environ.get("WORDHEFT_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")


def until(condition):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "this never came about"
        time.sleep(0.1)
    return result


@contextmanager
def running_firefox(path, folder):
    """Its profile and its downloads are kept in `folder`."""
    profile, downloads = folder / "profile", folder / "downloads"
    profile.mkdir()
    downloads.mkdir()
    preferences = {
        # It can look up no name but localhost, and so sends no statistics and fetches no updates.
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "app.normandy.enabled": False,
        "messaging-system.rsexperimentloader.enabled": False,
        # A mouse, which a browser without a window would say that it lacks.
        "ui.primaryPointerCapabilities": 6,
        "ui.allPointerCapabilities": 6,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    browser = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        address = profile / "WebDriverBiDiServer.json"
        port = json.loads(until(lambda: address.exists() and address.read_text()))["ws_port"]
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, ping_interval=None) as line:
            yield FirefoxVisitor(line, downloads)
    finally:
        browser.terminate()
        browser.wait()


class FirefoxVisitor:
    def __init__(self, line, downloads):
        self.line, self.downloads, self.errors = line, downloads, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.tab, viewport={"width": 1366, "height": 768})

    def send(self, method, **params):
        self.line.send(json.dumps({"id": 0, "method": method, "params": params}))
        while (answer := json.loads(self.line.recv(_PATIENCE_SECONDS)))["type"] == "event":
            if (answer["params"]["type"], answer["params"]["level"]) == ("javascript", "error"):
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(self, function, *elements):
        answer = self.send(
            "script.callFunction",
            functionDeclaration=f"(...elements) => JSON.stringify(({function})(...elements) ?? null)",
            arguments=elements,
            target={"context": self.tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def open(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")
        self.settle()

    def settle(self):
        time.sleep(0.2)
        until(lambda: self.evaluate(_IS_SETTLED) and self.evaluate(ALL_DRAWN))
        assert not self.texts('[data-testid="stException"]')

    def texts(self, selector):
        return self.evaluate(
            f"() => [...document.querySelectorAll({selector!r})].map((each) => each.innerText)"
        )

    @property
    def words(self):
        return self.texts(".st-key-keywords tbody th")

    def find(self, kind, value):
        search = {"context": self.tab, "locator": {"type": kind, "value": value}}
        nodes = until(lambda: self.send("browsingContext.locateNodes", **search)["nodes"])
        return {"sharedId": nodes[0]["sharedId"]}

    def named(self, role, name):
        return self.find("accessibility", {"role": role, "name": name})

    def button(self, label):
        """One of Streamlit's, whose accessible name also holds that of its icon."""
        return self.find("xpath", f'//button[.//p = "{label}"]')

    def use_mouse(self, *actions):
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[mouse])

    def point_at(self, element, share=0.5):
        """`share` is of its width, from the left."""
        box = self.evaluate(
            "(element) => (element.scrollIntoView({ block: 'nearest' }), element.getBoundingClientRect())",
            element,
        )
        x, y = box["x"] + box["width"] * share, box["y"] + box["height"] / 2
        self.use_mouse({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 100})

    def press(self):
        self.use_mouse({"type": "pointerDown", "button": 0})

    def let_go(self):
        self.use_mouse({"type": "pointerUp", "button": 0})
        self.settle()

    def click(self, element):
        self.point_at(element)
        self.press()
        self.let_go()

    def upload(self, paths):
        box = self.find("css", '[data-testid="stSidebar"] input[type=file]')
        self.send("input.setFiles", context=self.tab, element=box, files=list(map(str, paths)))

    def downloaded(self, pattern):
        # Firefox holds a download's name with an empty file until it is whole.
        return until(lambda: b"".join(path.read_bytes() for path in self.downloads.glob(pattern)))
