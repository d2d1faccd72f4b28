"""How soon each view opens and answers, on the large corpus."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median

from playwright.sync_api import Page

from measures.browsing import (
    IDF_WEIGHT,
    KEYWORD,
    MAIN,
    TF_WEIGHT,
    Response,
    chromium,
    home_presses,
    presses,
    respond,
    settle,
    typical,
    visit,
)
from measures.report import duration, table, times
from measures.samples import Sample
from measures.servers import app
from wordheft.ui.navigation import PAGES

_AIM = 3
_ACTS = 5
_IDF, _TF, _WORD, _QUERY = "idf weight", "tf weight", "another word", "another query"
# Each page's views, the one that it opens on first, with what is timed there.
_VIEWS: dict[str, dict[str, tuple[str, ...]]] = {
    "compare": {"Across weightings": (_IDF,), "Along a slider": (_IDF,), "Agreement": (_IDF,)},
    "curves": {"idf against df": (_IDF,), "tf against count": (_TF,)},
    "word": {
        "The arithmetic": (_IDF,),
        "In context": (_WORD,),
        "Across documents": (_IDF,),
        "Where it occurs": (_WORD,),
    },
    "tune": {"Keywords": (_IDF,), "Search": (_IDF, _QUERY)},
    "corpus": {"Files": (), "Similar documents": (_IDF,), "The matrix": (_IDF,)},
    "share": {"": ()},
    "learn": {"": ()},
    "keywords": {"This document": (_IDF,), "All documents": (_IDF,), "Bursts": (_IDF,)},
}


def _open_page(page: Page, name: str) -> Response:
    link = page.get_by_role("link", name=PAGES[name], exact=True)
    if name == "word":
        link = page.locator('button[data-action="word"]').first
    return respond(page, link.click, goal=f".st-key-page-{name}")


def _open_view(page: Page, label: str) -> Response:
    return respond(page, page.get_by_role("tab", name=label).or_(page.get_by_role("radio", name=label)).click)


def _slide(page: Page, slider: str, other: str) -> list[Response]:
    # The other slider moves on for each view, so that none finds its rankings in a cache.
    page.press(other, "ArrowRight")
    settle(page)
    key = "ArrowLeft" if float(page.input_value(slider)) > 1.1 else "ArrowRight"
    return presses(page, slider, MAIN, _ACTS, key)


def _enter(page: Page, label: str, entries: Iterator[str]) -> list[Response]:
    responses = []
    for _ in range(_ACTS):
        page.get_by_role("textbox", name=label).fill(next(entries))
        responses.append(respond(page, lambda: page.keyboard.press("Enter")))
    return responses


def _mark_keywords(page: Page) -> None:
    """Without marks, the Tune page has nothing to judge."""
    for place, verdict in enumerate(("good", "bad", "good")):
        respond(page, page.locator(f'{KEYWORD} [data-action="{verdict}"]').nth(place).click)


def _rows(page: Page, round_trip: float) -> Iterator[Sequence[str]]:
    keywords = page.locator(KEYWORD).evaluate_all("rows => rows.map(row => row.dataset.key)")
    words, queries = (
        reversed(keywords),
        map(" ".join, zip(keywords, keywords[1:], keywords[2:], strict=False)),
    )
    acts: dict[str, Callable[[], list[Response]]] = {
        _IDF: lambda: _slide(page, IDF_WEIGHT, TF_WEIGHT),
        _TF: lambda: _slide(page, TF_WEIGHT, IDF_WEIGHT),
        _WORD: lambda: _enter(page, "Word or phrase", words),
        _QUERY: lambda: _enter(page, "Search for", queries),
    }
    for name, views in _VIEWS.items():
        for place, (view, timed) in enumerate(views.items()):
            opening = _open_view(page, view) if place else _open_page(page, name)
            lead = (": ".join(filter(None, (PAGES[name], view))), duration(opening.seconds))
            if name == "tune":
                _mark_keywords(page)
            if not timed:
                yield lead
            for act in timed:
                responses = acts[act]()
                ratio = typical(responses) / round_trip
                sent = f"{median(response.size for response in responses) / 1e3:,.0f} kB"
                verdict = "met" if ratio <= _AIM else "**missed**"
                yield *lead, act, duration(typical(responses)), sent, times(ratio), f"≤ {_AIM}×", verdict


def measure(samples: Sequence[Sample]) -> None:
    sample = samples[-1]
    with chromium() as browser, app(*sample.paths) as server:
        with visit(browser, server) as page:
            _, round_trip = home_presses(page)
        with visit(browser, server) as page:
            table(
                f"Every view, {sample.name} corpus",
                "From the click or key until the last change to the page is painted, charts included. Each "
                f"view is opened once, for the first time; a response is the median of {_ACTS}. The home "
                f"screen's key press with nothing drawn ahead took {duration(round_trip)}.",
                ("view", "opens in", "action", "response", "sent", "× the home screen", "aim", "verdict"),
                _rows(page, round_trip),
            )
