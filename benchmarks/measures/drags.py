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
from typing import NamedTuple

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
    open_view,
    settle,
    visit,
)
from measures.report import Goal, Row
from measures.samples import Sample
from measures.servers import app
from wordheft.tuning.keyword_tuner import FEWEST_DOCUMENTS
from wordheft.ui.navigation import PAGES

SECONDS, _TURNS = 3, 3


class _Drag(NamedTuple):
    title: str
    page: str
    # What has to follow the slider.
    region: str
    goal: Goal
    slider: str = IDF_WEIGHT
    # Which of the views of Keywords.
    view: str = ""
    # Whether an earlier release has it to compare with.
    is_released: bool = True


_LEADING, _OTHER = Goal(0.7, 0.95), Goal(0.6, 0.9)
_ONE_LIST = _Drag("Keywords", "keywords", LIST, _LEADING, view="One document")
_MAP = ".st-key-panel-map"
_DRAGS = (
    _Drag(
        "All documents",
        "keywords",
        ".st-key-panel-overview",
        _LEADING,
        view="All documents",
        is_released=False,
    ),
    _Drag("the map on Curves", "curves", _MAP, _LEADING, is_released=False),
    _Drag("the map on Rank shifts", "compare", _MAP, _LEADING, is_released=False),
    _Drag("Rank shifts", "compare", ".st-key-panel-across", _OTHER),
    _Drag("Groups", "groups", LIST, _OTHER, slider="#measure-repeats"),
    _ONE_LIST,
)
_WITH_DECISIONS = _ONE_LIST._replace(title="Keywords, with decisions", goal=_OTHER, is_released=False)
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


def _open(page: Page, which: _Drag) -> None:
    page.get_by_role("link", name=PAGES[which.page], exact=True).click()
    if which.view:
        open_view(page, which.view)
    page.wait_for_selector(f".st-key-page-{which.page} {which.region}")
    settle(page)


def _decide(page: Page) -> None:
    """With decisions in enough documents, the formula's quality follows a drag too."""
    for _ in range(FEWEST_DOCUMENTS):
        for place, verdict in enumerate(("keep", "reject")):
            page.locator(KEYWORD).nth(place).locator(f'[data-action="{verdict}"]').click()
            settle(page)
        page.get_by_role("button", name="Next document").click()
        settle(page)
    page.wait_for_selector(".st-key-panel-quality")


def _outdate_every_frame(page: Page, turn: int) -> None:
    """Another slider moves on, so that the next drag finds nothing drawn ahead and nothing in a cache."""
    page.fill(f"{TF_WEIGHT} + input", f"{1.05 + turn / 20:.2f}")
    page.press(f"{TF_WEIGHT} + input", "Enter")
    settle(page)


def rows(samples: Sequence[Sample], released: Path | None = None) -> Iterator[Row]:
    """`released` is a checkout of an earlier release, as a further peer for each page."""
    rates: dict[tuple[str, _Drag], list[float]] = defaultdict(list)
    with chromium() as browser, ExitStack() as stack:

        def opened(checkout: Path | None) -> Page:
            server = stack.enter_context(app(*samples[-1].paths, checkout=checkout))
            return stack.enter_context(visit(browser, server))

        apps = {"own": opened(None)} | ({"released": opened(released)} if released else {})
        bare = new_page(browser)
        bare.goto(f"data:text/html,{_BARE_PAGE}")
        for each in (*_DRAGS, _WITH_DECISIONS):
            pages = apps if each.is_released else {"own": apps["own"]}
            if each is _WITH_DECISIONS:
                _decide(apps["own"])
            for turn in range(_TURNS * len(pages)):
                # Each goes first in turn, so that neither always follows the other's load.
                for name, page in sorted(pages.items(), reverse=turn % 2 == 1):
                    _open(page, _ONE_LIST)
                    _outdate_every_frame(page, turn)
                    _open(page, each)
                    rates[name, each].append(drag(page, each.slider, each.region))
                    settle(page)
                rates["bare", each].append(drag(bare))

    def row(each: _Drag, peer: str, against: str, goal: Goal) -> Row:
        measure = f"Lists painted a second in a drag on {each.title}, against {against}"
        return Row(measure, rates["own", each], rates[peer, each], goal, shown="{:.0f}".format)

    for each in (*_DRAGS, _WITH_DECISIONS):
        yield row(each, "bare", "a bare page", each.goal)
    for each in _DRAGS:
        if released and each.is_released:
            yield row(each, "released", "the earlier release", Goal(0.95, 1))
