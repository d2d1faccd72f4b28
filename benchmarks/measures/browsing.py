"""A real Chromium, used by keyboard and mouse, and timed from inside the page."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from measures.servers import Server, free_port

LIST = ".st-key-keywords"
KEYWORD = f"{LIST} [data-key]"
IDF_WEIGHT, TF_WEIGHT = "#main-idf_weight", "#main-tf_weight"
DEVTOOLS_PORT = free_port()
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_PATIENCE_MS = 60_000


@contextmanager
def chromium() -> Iterator[Browser]:
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if not path:
        raise SystemExit(f"This part needs a browser; put one of {', '.join(_NAMES)} on the PATH.")
    with sync_playwright() as playwright:
        flags = [*_OFFLINE, f"--remote-debugging-port={DEVTOOLS_PORT}"]
        with playwright.chromium.launch(executable_path=path, args=flags) as browser:
            yield browser


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(_PATIENCE_MS)
    page.add_init_script(path=Path(__file__).with_name("probe.js"))
    return page


@contextmanager
def slowed(page: Page, times: int) -> Iterator[None]:
    """As on a processor that takes this many times as long for the page's scripts and layout."""
    debugger = page.context.new_cdp_session(page)
    debugger.send("Emulation.setCPUThrottlingRate", {"rate": times})
    try:
        yield
    finally:
        debugger.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        debugger.detach()


def choose(page: Page, box: str, option: str) -> None:
    page.get_by_role("combobox", name=box).click()
    page.get_by_role("option", name=option).click()
    settle(page)


def type_value(page: Page, slider: str, value: float) -> None:
    page.fill(f"{slider} + input", f"{value:.2f}")
    page.press(f"{slider} + input", "Enter")
    settle(page)


def awaited(page: Page, promise: str) -> dict:
    """Unlike `evaluate`, this gives up on a page that never comes to rest."""
    return page.wait_for_function(f"async () => (await {promise}) ?? {{}}").json_value()


def settle(page: Page) -> None:
    awaited(page, "probe.settled()")


def open_view(page: Page, name: str) -> None:
    """Of the Keywords page. An earlier release has no such box, and is measured on the view that it opens."""
    page.wait_for_selector(".st-key-page-keywords .wh")
    if (box := page.get_by_role("combobox", name="View")).count():
        box.click()
        page.get_by_role("option", name=name, exact=True).click()
        settle(page)


@contextmanager
def visit(browser: Browser, server: Server, ready: str = KEYWORD) -> Iterator[Page]:
    with new_page(browser) as page:
        page.goto(server.url)
        page.wait_for_selector(ready)
        settle(page)
        yield page
