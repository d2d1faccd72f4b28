"""A real Chromium, used by keyboard and mouse, and timed from inside the page."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from measures.servers import Server, free_port

LIST = ".st-key-keywords"
KEYWORD = f"{LIST} [data-key]"
MAIN = '[data-testid="stMain"]'
IDF_WEIGHT, TF_WEIGHT = "#main-idf_weight", "#main-tf_weight"
PRESSES = 15
DEVTOOLS_PORT = free_port()
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_PATIENCE_MS = 60_000


@dataclass(frozen=True)
class Response:
    # Seconds from the input to each painted change.
    paints: list[float]
    # Bytes that the server sent.
    size: int

    @property
    def seconds(self) -> float:
        return self.paints[-1]

    @property
    def longest_stillness(self) -> float:
        return max(later - earlier for earlier, later in pairwise([0, *self.paints]))


def typical(responses: Sequence[Response]) -> float:
    return median(response.seconds for response in responses)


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


def awaited(page: Page, promise: str) -> dict:
    """Unlike `evaluate`, this gives up on a page that never comes to rest."""
    return page.wait_for_function(f"async () => (await {promise}) ?? {{}}").json_value()


def settle(page: Page) -> None:
    awaited(page, "probe.settled()")


@contextmanager
def visit(browser: Browser, server: Server, ready: str = KEYWORD) -> Iterator[Page]:
    with new_page(browser) as page:
        page.goto(server.url)
        page.wait_for_selector(ready)
        settle(page)
        yield page


def respond(page: Page, act: Callable[[], None], region: str = MAIN, goal: str = MAIN) -> Response:
    page.evaluate("([region, goal]) => probe.watch(region, goal)", [region, goal])
    act()
    response = Response(**awaited(page, "probe.result()"))
    if not response.paints or page.get_by_test_id("stException").count():
        raise RuntimeError(f"{page.url} did not answer with a change in {region}:\n{page.inner_text(MAIN)}")
    return response


def presses(
    page: Page, slider: str, region: str, count: int = PRESSES, key: str = "ArrowRight"
) -> list[Response]:
    """All in one direction, so that no weighting comes twice and is found in a cache."""
    page.focus(slider)
    settle(page)
    return [respond(page, lambda: page.keyboard.press(key), region) for _ in range(count)]


def home_presses(page: Page) -> tuple[float, float]:
    """Key press to paint with the frames that are drawn ahead, and then, for good, without them."""
    ahead = presses(page, IDF_WEIGHT, LIST)
    page.evaluate("probe.emptyReels()")
    page.locator(IDF_WEIGHT).blur()
    return typical(ahead), typical(presses(page, IDF_WEIGHT, LIST))


def drop(page: Page, files: Sequence[Path]) -> Response:
    """The uploader is emptied, and so gets a new key, in the run that shows the new keywords."""
    uploader = page.locator(".st-key-upload-0 input[type=file]")
    return respond(page, lambda: uploader.set_input_files(files), goal=".st-key-upload-1")
