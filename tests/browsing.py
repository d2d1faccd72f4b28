"""A running app, and a visitor who uses it in a real browser."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from wordheft.ui.navigation import PAGES

# The shell draws no window around a page, and so opens one in half the time.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
# The parts of tabs, each with its tab.
_PARTS = {
    **dict.fromkeys(("Add or paste", "What a document is"), "What was read"),
    **dict.fromkeys(("Link", "Recipe", "Code"), "Link, recipe and code"),
    "Show the matrix of scores": "Similar documents",
}
_ALL_ANSWERED = """() => {
    // A first visit is drawn before the app's scripts have run.
    if (!window.wordheft?.messenger) return false;
    const { waiting, outbox, movedBanks } = window.wordheft.messenger;
    return !waiting.length && !outbox.length && !movedBanks.length;
}"""
# Streamlit holds a widget's place until its script has loaded, and what stands below moves when it has.
ALL_DRAWN = """() => !document.querySelector('[data-testid^="stSkeleton"]')"""
# In the page, since Playwright's own routing would take each of a run's many messages through Python.
_LINE = """
window.line = {
    held: null,
    requests: null,
    isOpen: true,
    isCut: false,
    async deliver() {
        await this.pass(() => this.held.length);
        this.held = null;
    },
    sendRequests() {
        const { requests } = this;
        this.requests = null;
        for (const request of requests) this.socket.send(request);
    },
    async pass(isMore) {
        while (isMore()) {
            this.socket.dispatchEvent(new MessageEvent("message", { data: this.held.shift().data }));
            // Each in a task of its own, as from the network.
            await new Promise((resume) => setTimeout(resume));
        }
    },
};
window.WebSocket = class extends WebSocket {
    constructor(...parts) {
        super(...parts);
        line.socket = this;
        if (line.isCut) this.close();
        this.addEventListener("message", (event) => {
            if (!line.held || !event.isTrusted) return;
            const text = new TextDecoder().decode(event.data);
            // An upload cannot start until the page is told where to send it.
            if (text.includes("/upload_file/")) return;
            event.stopImmediatePropagation();
            line.held.push({ data: event.data, text });
        });
    }

    send(message) {
        if (line.requests) line.requests.push(message);
        else if (line.isOpen) super.send(message);
    }
};
"""


def find_chromium():
    return os.environ.get("WORDHEFT_CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)


@contextmanager
def running_app(folder, *arguments, env=None, port=None):
    with socket.create_server(("127.0.0.1", port or 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "wordheft", *arguments, "--port", str(port), "--no-browser"]
    server = subprocess.Popen(command, cwd=folder, env=env)
    try:
        for _ in range(3000):
            assert server.poll() is None, "the app stopped"
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.02)
        yield f"http://localhost:{port}"
    finally:
        server.kill()
        server.wait()


class Line:
    """Stands in a page's connection to the server. It can hold back either side's messages, or be cut."""

    def __init__(self, page):
        self.page = page
        page.add_init_script(_LINE)

    def send_at_once(self, *actions):
        """Each action makes one request. Streamlit takes all but the first in one run."""
        self.page.evaluate("line.requests = []")
        for number, act in enumerate(actions, 1):
            act()
            self.page.wait_for_function("number => line.requests.length >= number", arg=number)
        self.page.evaluate("line.sendRequests()")

    def hold_answers(self):
        self.page.evaluate("line.held = []")

    def wait_for_answer(self, part):
        self.page.wait_for_function("part => line.held.some(({ text }) => text.includes(part))", arg=part)

    def deliver(self):
        self.page.evaluate("line.deliver()")

    def deliver_up_to(self, part):
        self.page.evaluate("part => line.pass(() => line.held.some(({ text }) => text.includes(part)))", part)

    def deliver_and_hang_up(self):
        """The page gets its answers, and no later message can mend what they did."""
        self.page.evaluate("line.isOpen = false, line.deliver()")

    def cut(self):
        self.page.evaluate("line.isCut = true, line.socket.close()")

    def mend(self):
        self.page.evaluate("line.isCut = false")


class Visitor:
    def __init__(self, browser, url, context=None, **options):
        context = context or browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        self.page = context.new_page()
        self.line = Line(self.page)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.open(url)

    def open(self, url):
        self.page.goto(url)
        self.wait_for_page()

    def leave_no_trace(self, address):
        """Leaves the app at `address`, and keeps nothing of it but its compiled scripts."""
        page, context = self.page, self.page.context
        for other in context.pages:
            if other is not page:
                other.close()
        context.set_offline(False)
        # The app writes to its storage as it closes, so that is cleared from another page of its origin.
        page.goto(f"{address}/_stcore/health")
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        context.clear_cookies()
        page.emulate_media(color_scheme="light", reduced_motion="no-preference")
        page.mouse.move(0, 0)
        page.mouse.up()
        self.errors.clear()
        self.requests.clear()

    def reload(self):
        self.page.reload()
        self.wait_for_page()

    def go_back_to(self, url):
        """In one jump, as from the Back button's menu.

        The browser is asked, since a script that leaves its page may be ended before it has answered.
        """
        browser = self.page.context.new_cdp_session(self.page)
        entries = {each["url"]: each["id"] for each in browser.send("Page.getNavigationHistory")["entries"]}
        with self.page.expect_navigation():
            browser.send("Page.navigateToHistoryEntry", {"entryId": entries[url]})
        browser.detach()
        self.wait_for_page()

    @property
    def notice(self):
        return self.page.locator(".st-key-notice")

    def wait_for_page(self):
        self.page.wait_for_selector('[class*="st-key-page-"] .wh')
        self.settle()

    @property
    def words(self):
        return self.page.locator(".st-key-keywords tbody th")

    def settle(self):
        self.page.wait_for_timeout(200)
        self.page.wait_for_selector('[data-test-script-state="notRunning"]')
        self.page.wait_for_function(_ALL_ANSWERED)
        self.page.wait_for_function(ALL_DRAWN)
        assert self.page.get_by_test_id("stException").count() == 0

    def go(self, name):
        if name == "word":
            self.go("keywords")
            self.page.locator('.st-key-page-keywords button[data-action="word"]').first.click()
        elif name == "search" and not self.page.get_by_role("link", name="Search", exact=True).count():
            self.go("corpus")
            self.page.get_by_role("button", name="Search these documents").click()
        else:
            self.page.get_by_role("link", name=PAGES[name], exact=True).click()
        self.page.wait_for_selector(f".st-key-page-{name} .wh")
        self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=_PARTS.get(name, name)).click()
        self.settle()
        if name in _PARTS:
            self.page.get_by_role("tabpanel").get_by_text(name, exact=True).click()
            self.settle()

    def each_tab(self):
        yield
        tabs = self.page.get_by_role("tab").all_inner_texts()
        for tab in [*tabs[1:], *(part for part in _PARTS if _PARTS[part] in tabs)]:
            self.tab(tab)
            yield

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def reject_everywhere(self, word):
        self.page.get_by_role("button", name=f"More for {word}", exact=True).click()
        self.page.get_by_role("menuitem", name="Reject everywhere").click()
        self.settle()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def open_document(self, name):
        self.page.get_by_role("combobox", name="Document").click()
        self.page.keyboard.type(name)
        self.page.get_by_role("option", name=name, exact=True).click()
        self.settle()
        return self

    def switch(self, label):
        self.page.get_by_text(label, exact=True).click()
        self.settle()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def drag(self, name, start, end):
        """From one share of a slider's track to another. The hand does not let go."""
        box, mouse = self.slider(name).bounding_box(), self.page.mouse
        left, width, middle = box["x"] + 9, box["width"] - 18, box["y"] + box["height"] / 2
        mouse.move(left + width * start, middle)
        mouse.down()
        mouse.move(left + width * end, middle, steps=10)

    def type_value(self, name, value):
        box = self.page.get_by_role("textbox", name=f"type a value for {name}", exact=True)
        box.fill(value)
        box.press("Enter")
        self.settle()

    @property
    def sidebar(self):
        return self.page.get_by_test_id("stSidebar")

    def drop(self, contents):
        files = [
            {
                "name": name,
                "mimeType": "text/plain",
                "buffer": data.encode() if isinstance(data, str) else data,
            }
            for name, data in contents.items()
        ]
        # Until a run ends, Streamlit keeps the uploader that it has replaced, out of sight.
        self.sidebar.locator("input[type=file]").first.set_input_files(files)

    def upload(self, texts, answer="Add to this project"):
        self.drop(texts)
        heading = self.sidebar.get_by_role("heading", name=next(iter(texts)))
        question = self.page.locator(".st-key-arrival")
        heading.or_(question).first.wait_for()
        self.settle()
        if question.count():
            self.click(answer)
        self.settle()

    def download(self, name):
        button = self.page.get_by_role("button", name=name).first
        is_in_menu = not button.count() and self.page.locator(".st-key-home-save").count()
        if is_in_menu:
            self.click("Save")
        with self.page.expect_download() as download:
            button.click()
        if is_in_menu:
            self.click("Save")
        return Path(download.value.path()).read_bytes()
