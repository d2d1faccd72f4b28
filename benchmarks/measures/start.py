"""The wait for the first keywords."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Browser

from measures.browsing import KEYWORD, Response, chromium, drop, new_page, typical, visit
from measures.report import duration, table
from measures.samples import Sample
from measures.servers import app

_RUNS = 3


def _cold_start(browser: Browser, paths: Sequence[Path]) -> tuple[float, float]:
    with new_page(browser) as page:
        start = perf_counter()
        with app(*paths) as server:
            listening = perf_counter()
            page.goto(server.url, wait_until="commit")
            page.wait_for_function("selector => document.querySelector(selector)", arg=KEYWORD)
            return perf_counter() - start, listening - start


def _first_drop(browser: Browser, sample: Sample) -> Response:
    with app() as server, visit(browser, server) as page:
        return drop(page, sample.files)


def _rows(browser: Browser, small: Sample) -> Iterator[Sequence[str]]:
    for label, paths in (("the built-in sample", ()), ("the small corpus", small.paths)):
        whole, listening = map(median, zip(*(_cold_start(browser, paths) for _ in range(_RUNS)), strict=True))
        yield f"starting the process, on {label}", duration(whole), f"it listens after {duration(listening)}"
    drops = [_first_drop(browser, small) for _ in range(_RUNS)]
    yield f"dropping in the small corpus's {len(small.files):,} files", duration(typical(drops))


def measure(samples: Sequence[Sample]) -> None:
    with chromium() as browser:
        table(
            "The first keywords",
            f"Medians of {_RUNS} fresh servers. The browser is already open, with an empty cache.",
            ("from", "to the first keywords", "of which"),
            _rows(browser, samples[0]),
        )
