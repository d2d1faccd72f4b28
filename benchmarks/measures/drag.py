"""A drag by a mouse that, like a real one, reports at its own pace and does not wait for the page."""

import json
import time
from dataclasses import dataclass

from playwright.sync_api import Page
from websockets.sync.client import connect

from measures.browsing import DEVTOOLS_PORT, IDF_WEIGHT, LIST, TF_WEIGHT, awaited, settle

SECONDS = 3
REPORTS_A_SECOND = 125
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


def drag(page: Page) -> Film:
    # Holding another slider discards the reel, so that every drag starts with nothing drawn ahead.
    page.focus(TF_WEIGHT)
    settle(page)
    slider = page.locator(IDF_WEIGHT)
    track, start = slider.bounding_box(), slider.evaluate("range => range.value / range.max")
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]["targetId"]
    page.evaluate("region => probe.film(region)", LIST)
    # Playwright's own mouse waits for the page to handle each move, which halves the rate.
    with connect(
        f"ws://127.0.0.1:{DEVTOOLS_PORT}/devtools/page/{target}", proxy=None, max_queue=None
    ) as wire:
        kinds = ["mousePressed", *["mouseMoved"] * (SECONDS * REPORTS_A_SECOND), "mouseReleased"]
        began = time.monotonic()
        for number, kind in enumerate(kinds):
            seconds = number / REPORTS_A_SECOND
            time.sleep(max(began + seconds - time.monotonic(), 0))
            event = {
                "type": kind,
                "x": track["x"] + track["width"] * _share(start, seconds),
                "y": track["y"] + track["height"] / 2,
                "button": "left",
                "clickCount": int(kind != "mouseMoved"),
            }
            wire.send(json.dumps({"id": number, "method": "Input.dispatchMouseEvent", "params": event}))
        return Film(**awaited(page, "probe.result()"))
