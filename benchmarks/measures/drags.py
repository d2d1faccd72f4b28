"""Lists painted in a drag, by a hand that keeps its own pace however slow the page is.

Chromium gives a page one move of a real mouse in each frame. It passes on a debugger's moves at once, where
they would crowd out the painting, and Playwright's mouse waits too long after each. So the moves are sent
straight to the debugger's port, one for each frame.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Page
from websockets.sync.client import ClientConnection, connect

from measures.browsing import (
    DEVTOOLS_PORT,
    IDF_WEIGHT,
    KEYWORD,
    LIST,
    TF_WEIGHT,
    awaited,
    chromium,
    new_page,
    settle,
    visit,
)
from measures.report import Goal, Row
from measures.samples import Sample
from measures.servers import app
from wordheft.ui.navigation import PAGES

SECONDS, _TURNS = 3, 3
# For each page, the slider that is dragged and what has to follow it.
_DRAGS = {
    "compare": (IDF_WEIGHT, ".st-key-panel-across"),
    "curves": (IDF_WEIGHT, ".st-key-panel-idf-chart"),
    "groups": ("#measure-repeats", LIST),
    "tune": (IDF_WEIGHT, LIST),
    "keywords": (IDF_WEIGHT, LIST),
}
_BARE_PAGE = """<input id="main-idf_weight" type="range" max="3" step="0.05" value="1" style="width: 200px"
oninput="this.nextSibling.textContent = this.value"><p class="st-key-keywords">1</p>"""
# Shares of the track. A sweep passes 48 steps, so every frame of a 60 Hz screen finds a new one.
_LEFT, _RIGHT = 0.1, 0.9
_SWEEP_SECONDS = 0.6


def _share(start: float, seconds: float) -> float:
    span = _RIGHT - _LEFT
    travelled = (start - _LEFT + span * seconds / _SWEEP_SECONDS) % (2 * span)
    return _RIGHT - abs(travelled - span)


def _for_a_frame(wire: ClientConnection, kind: str, x: float, y: float) -> None:
    event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": int(kind != "mouseMoved")}
    frame = {"expression": "new Promise(requestAnimationFrame)", "awaitPromise": True}
    wire.send(json.dumps({"id": 1, "method": "Input.dispatchMouseEvent", "params": event}))
    wire.send(json.dumps({"id": 2, "method": "Runtime.evaluate", "params": frame}))
    while json.loads(wire.recv())["id"] != 2:
        pass


def drag(page: Page, dragged: str = IDF_WEIGHT, region: str = LIST) -> float:
    """The frames a second in which `region` has changed, from pressing down to letting go."""
    slider = page.locator(dragged)
    track, start = slider.bounding_box(), slider.evaluate("range => range.value / range.max")
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]["targetId"]
    page.evaluate("region => probe.film(region)", region)
    with connect(f"ws://127.0.0.1:{DEVTOOLS_PORT}/devtools/page/{target}", proxy=None) as wire:
        began = time.monotonic()

        def mouse(kind: str) -> None:
            share = _share(start, time.monotonic() - began)
            _for_a_frame(wire, kind, track["x"] + track["width"] * share, track["y"] + track["height"] / 2)

        mouse("mousePressed")
        while time.monotonic() - began < SECONDS:
            mouse("mouseMoved")
        mouse("mouseReleased")
    return awaited(page, "probe.result()")["rate"]


def _open(page: Page, name: str) -> None:
    page.get_by_role("link", name=PAGES[name], exact=True).click()
    page.wait_for_selector(f".st-key-page-{name} {_DRAGS[name][1]}")
    settle(page)


def _mark_keywords(page: Page) -> None:
    """Without marks, the Tune page has nothing to judge."""
    _open(page, "tune")
    for place, verdict in enumerate(("good", "bad", "good")):
        page.locator(f'{KEYWORD} [data-action="{verdict}"]').nth(place).click()
        settle(page)


def _outdate_every_frame(page: Page) -> None:
    """Another slider moves on, so that the next drag finds nothing drawn ahead and nothing in a cache."""
    page.press(TF_WEIGHT, "ArrowRight")
    settle(page)
    page.locator(TF_WEIGHT).blur()


def rows(samples: Sequence[Sample], released: Path | None = None) -> Iterator[Row]:
    """`released` is a checkout of an earlier release, as a further peer for each page."""
    rates: dict[str, list[float]] = defaultdict(list)
    with chromium() as browser, ExitStack() as stack:

        def opened(checkout: Path | None) -> Page:
            server = stack.enter_context(app(*samples[-1].paths, checkout=checkout))
            return stack.enter_context(visit(browser, server))

        apps = {"": opened(None)} | ({"released ": opened(released)} if released else {})
        bare = new_page(browser)
        bare.goto(f"data:text/html,{_BARE_PAGE}")
        for page in apps.values():
            _mark_keywords(page)
        for turn in range(_TURNS * len(apps)):
            for page in apps.values():
                _outdate_every_frame(page)
            for name, (slider, region) in _DRAGS.items():
                # Each goes first in turn, so that neither always follows the other's load.
                for which, page in sorted(apps.items(), reverse=turn % 2 == 1):
                    _open(page, name)
                    rates[which + name].append(drag(page, slider, region))
                    settle(page)
            rates["bare"].append(drag(bare))

    def row(name: str, peer: str, against: str, goal: Goal) -> Row:
        measure = f"Lists painted a second in a drag on {PAGES[name]}, against {against}"
        return Row(measure, rates[name], rates[peer], goal, shown="{:.0f}".format)

    yield row("keywords", "bare", "a bare page", Goal(0.7, 0.95))
    for name in ("compare", "curves", "groups", "tune"):
        yield row(name, "bare", "a bare page", Goal(0.6, 0.9))
    for name in _DRAGS if released else ():
        yield row(name, f"released {name}", "the earlier release", Goal(0.95, 1))
