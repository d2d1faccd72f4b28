"""The home screen under the hand: a drag, and a key press."""

from collections.abc import Iterator, Sequence
from statistics import median

from playwright.sync_api import Browser

from measures.browsing import PRESSES, chromium, home_presses, presses, typical, visit
from measures.drag import SECONDS, drag
from measures.report import GOAL_COLUMNS, Goal, duration, table, times
from measures.samples import Sample
from measures.servers import app, empty_page

_RATE_GOAL = Goal(10, 30, " a second")
_PRESS_GOAL = Goal(4, 2)
_DRAGS = 3
_STARTS = {"drag at once": False, "drag after hovering": True}


def _empty_press(browser: Browser) -> float:
    line, slider = '[data-testid="stText"]', '[data-testid="stSlider"] :is(input, [role="slider"])'
    with empty_page() as server, visit(browser, server, line) as page:
        return typical(presses(page, slider, line))


def _rows(browser: Browser, samples: Sequence[Sample]) -> Iterator[Sequence[str]]:
    empty = _empty_press(browser)
    yield "none", "key press, empty Streamlit page", duration(empty)
    for sample in samples:
        with app(*sample.paths) as server:
            with visit(browser, server) as page:
                drags = {
                    label: [drag(page, hovers) for _ in range(_DRAGS)] for label, hovers in _STARTS.items()
                }
            with visit(browser, server) as page:
                ahead, round_trip = home_presses(page)
        for label, films in drags.items():
            rate = median(len(film.paints) / film.seconds for film in films)
            yield sample.name, f"{label}: rankings", f"{rate:.0f} a second", "", *_RATE_GOAL.judge(rate)
            yield sample.name, f"{label}: the first", duration(median(film.paints[0] for film in films))
        for label, seconds in (("key press", ahead), ("key press, nothing drawn ahead", round_trip)):
            ratio = seconds / empty
            yield sample.name, label, duration(seconds), times(ratio), *_PRESS_GOAL.judge(ratio)


def measure(samples: Sequence[Sample]) -> None:
    with chromium() as browser:
        table(
            "The home screen",
            f"The idf weight slider in headless Chromium {browser.version} at 1366 × 768. A drag goes to and "
            f"fro for {SECONDS} s, with one mouse move in each frame; it counts the frames in "
            f"which the list's text is new, from pressing down (median of {_DRAGS}). A key press lasts from "
            f"keydown until the frame with the new list is painted (median of {PRESSES}). The empty page has "
            "one slider and one line of text.",
            ("corpus", "measure", "figure", "× the empty page", *GOAL_COLUMNS),
            _rows(browser, samples),
        )
