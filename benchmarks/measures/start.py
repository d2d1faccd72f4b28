"""From the command to the first keywords, in a browser that is open and has an empty cache."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from time import perf_counter

from playwright.sync_api import Browser

from measures.browsing import KEYWORD, chromium, new_page
from measures.report import Goal, Row
from measures.samples import Sample
from measures.servers import Server, app, empty_page
from measures.turns import compiled, in_turns

_LINE = '[data-testid="stText"]'


def _until_shown(browser: Browser, serve: Callable[[], AbstractContextManager[Server]], shown: str) -> float:
    with new_page(browser) as page:
        start = perf_counter()
        with serve() as server:
            page.goto(server.url, wait_until="commit")
            page.wait_for_function("selector => document.querySelector(selector)", arg=shown)
            return perf_counter() - start


def rows(samples: Sequence[Sample]) -> Iterator[Row]:
    with compiled(), chromium() as browser:
        runs = in_turns(
            lambda: _until_shown(browser, app, KEYWORD),
            lambda: _until_shown(browser, empty_page, _LINE),
            warm_up=True,
        )
    yield Row("From the command to the first keywords, against an empty Streamlit app", *runs, Goal(1.5, 1.2))
