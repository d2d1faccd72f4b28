"""The pages, by the name of their module in `pages`. Addresses hold that name, so it must not change."""

from wordheft.project.retired_tune import TUNE
from wordheft.project.session import Session
from wordheft.project.view import HOME

IN_THE_BAR = {
    "keywords": "Keywords",
    "compare": "Rank shifts",
    "curves": "Curves",
    "groups": "Groups",
    "search": "Search",
    "corpus": "Corpus",
    "learn": "Learn",
    "share": "Share",
}
# A word's explanation opens from any word.
PAGES = IN_THE_BAR | {"word": "Word"}
# Old links have these addresses. They must stay known, since the links' pages are found by them.
FORMER_ADDRESSES = ("documents", TUNE)


def choose_page(session: Session, name: str) -> None:
    """`name` is the end of an address, which for the home page is empty or the app's own folder."""
    name = name if name in (*PAGES, TUNE) else HOME
    if name != session.view.page:
        session.go(name)
        session.jobs.notice = None
