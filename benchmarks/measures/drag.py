"""A drag by a hand that keeps its own pace, however slow the page is.

Chromium gives a page one move of a real mouse in each frame. It passes on a debugger's moves at once, where
they would crowd out the painting, and Playwright's mouse waits too long after each. So the moves are sent
straight to the debugger's port, one for each frame.
"""

import json
import time
from dataclasses import dataclass

from playwright.sync_api import Page
from websockets.sync.client import ClientConnection, connect

from measures.browsing import DEVTOOLS_PORT, IDF_WEIGHT, LIST, TF_WEIGHT, awaited, settle

SECONDS = 3
# Shares of the track. A sweep passes 48 steps, so every frame of a 60 Hz screen finds a new one.
_LEFT, _RIGHT = 0.1, 0.9
_SWEEP_SECONDS = 0.6


@dataclass(frozen=True)
class Film:
    # Seconds from pressing down to each frame with a new ranking.
    paints: list[float]
    seconds: float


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


def drag(page: Page, has_hovered: bool, dragged: str = IDF_WEIGHT, other: str = TF_WEIGHT) -> Film:
    # Holding another slider discards the reel, so that every drag starts with nothing drawn ahead.
    page.hover(other)
    page.focus(other)
    settle(page)
    if has_hovered:
        page.hover(dragged)
        settle(page)
    slider = page.locator(dragged)
    track, start = slider.bounding_box(), slider.evaluate("range => range.value / range.max")
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]["targetId"]
    page.evaluate("region => probe.film(region)", LIST)
    with connect(f"ws://127.0.0.1:{DEVTOOLS_PORT}/devtools/page/{target}", proxy=None) as wire:
        began = time.monotonic()

        def mouse(kind: str) -> None:
            share = _share(start, time.monotonic() - began)
            _for_a_frame(wire, kind, track["x"] + track["width"] * share, track["y"] + track["height"] / 2)

        mouse("mousePressed")
        while time.monotonic() - began < SECONDS:
            mouse("mouseMoved")
        mouse("mouseReleased")
        return Film(**awaited(page, "probe.result()"))
