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
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, Page
from websockets.sync.client import ClientConnection, connect

from measures.browsing import (
    DEVTOOLS_PORT,
    IDF_WEIGHT,
    KEYWORD,
    LIST,
    TF_WEIGHT,
    awaited,
    choose,
    chromium,
    new_page,
    open_view,
    settle,
    slowed,
    type_value,
    visit,
)
from measures.dated_rows import dated_rows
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
    # How many times as slow the browser is made, with a row for each.
    slowdowns: tuple[int, ...] = (1,)


_LEADING, _OTHER = Goal(0.7, 0.95), Goal(0.6, 0.9)
_SHIFTS_GOAL, CUT_GOAL = Goal(0.8, 0.95), Goal(0.6, 0.9)
_ONE_LIST = _Drag("Keywords", "keywords", LIST, _LEADING, view="One document")
_WITH_DECISIONS = _ONE_LIST._replace(title="Keywords, with decisions", goal=_OTHER, is_released=False)
_CUT = _Drag("the cut on Over time", "groups", LIST, CUT_GOAL, slider="#cut-cut", slowdowns=(1, 2))
_DATED_ROWS = 100_000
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
    _Drag("the map on Rank shifts", "compare", _MAP, _SHIFTS_GOAL, is_released=False, slowdowns=(1, 2)),
    _Drag("Rank shifts", "compare", ".st-key-panel-across", _SHIFTS_GOAL, slowdowns=(1, 2)),
    _Drag("Groups", "groups", LIST, _OTHER, slider="#measure-repeats"),
    _ONE_LIST,
    # Last, since its decisions stay.
    _WITH_DECISIONS,
)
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
    type_value(page, TF_WEIGHT, 1.05 + turn / 20)


def _drag_on(page: Page, which: _Drag, slowdown: int) -> float:
    with slowed(page, slowdown):
        return drag(page, which.slider, which.region)


def _row(which: _Drag, slowdown: int, against: str, ours: list[float], theirs: list[float]) -> Row:
    measure = f"Lists painted a second in a drag on {which.title}, against {against}"
    measure += f", both {slowdown} times as slow" * (slowdown > 1)
    return Row(measure, ours, theirs, which.goal, shown="{:.0f}".format)


def against_a_bare_page(browser: Browser, sample: Sample, released: Path | None) -> Iterator[Row]:
    with ExitStack() as stack:

        def opened(checkout: Path | None) -> Page:
            server = stack.enter_context(app(*sample.paths, checkout=checkout))
            return stack.enter_context(visit(browser, server))

        apps = {"own": opened(None)} | ({"released": opened(released)} if released else {})
        bare = stack.enter_context(new_page(browser))
        bare.goto(f"data:text/html,{_BARE_PAGE}")
        for each, slowdown in ((one, times) for one in _DRAGS for times in one.slowdowns):
            rates: dict[str, list[float]] = defaultdict(list)
            pages = apps if each.is_released else {"own": apps["own"]}
            if each is _WITH_DECISIONS:
                _decide(apps["own"])
            for turn in range(_TURNS * len(pages)):
                # Each goes first in turn, so that neither always follows the other's load.
                for name, page in sorted(pages.items(), reverse=turn % 2 == 1):
                    _open(page, _ONE_LIST)
                    _outdate_every_frame(page, turn)
                    _open(page, each)
                    rates[name].append(_drag_on(page, each, slowdown))
                rates["bare"].append(_drag_on(bare, _ONE_LIST, slowdown))
            yield _row(each, slowdown, "a bare page", rates["own"], rates["bare"])
            if "released" in rates:
                no_slower = each._replace(goal=Goal(0.95, 1))
                yield _row(no_slower, slowdown, "the earlier release", rates["own"], rates["released"])


def against_the_home_screen(browser: Browser, sample: Sample) -> Iterator[Row]:
    """The cut on Over time, where the measure and its sliders differ from the baseline."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "rows.csv")
        dated_rows(sample.paths, _DATED_ROWS).to_csv(file, index=False)
        with app(file) as server, visit(browser, server) as page:
            page.get_by_role("link", name=PAGES["groups"], exact=True).click()
            choose(page, "Measure", "simple-maths")
            page.get_by_role("tab", name="Over time").click()
            choose(page, "In bins of", "year")
            type_value(page, "#measure-long_documents", 0.5)
            for slowdown in _CUT.slowdowns:
                home, cut = [], []
                for turn in range(_TURNS):
                    _open(page, _ONE_LIST)
                    _outdate_every_frame(page, turn)
                    home.append(_drag_on(page, _ONE_LIST, slowdown))
                    _open(page, _CUT)
                    # Neither frames nor sums are left from the last turn.
                    type_value(page, "#measure-repeats", 0.5 + turn / 10)
                    cut.append(_drag_on(page, _CUT, slowdown))
                yield _row(_CUT, slowdown, "the home screen", cut, home)


def rows(samples: Sequence[Sample], released: Path | None = None) -> Iterator[Row]:
    """`released` is a checkout of an earlier release, as a further peer for each page."""
    with chromium() as browser:
        yield from against_a_bare_page(browser, samples[-1], released)
        yield from against_the_home_screen(browser, samples[0])
