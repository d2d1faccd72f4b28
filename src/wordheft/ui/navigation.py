"""The pages, by the name of their module in `pages`. Addresses hold that name, so it must not change."""

from wordheft.project.retired_tune import TUNE
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.retrieval.judged import judged_of

MAIN_PAGES = {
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
PAGES = MAIN_PAGES | {"word": "Word"}
# Old links have these addresses. They must stay known, since the links' pages are found by them.
FORMER_ADDRESSES = ("documents", TUNE)


def pages_in_the_bar(session: Session | None) -> list[str]:
    """Search is among them only while it is open, or once there is a query."""
    has_search = session is not None and (session.view.page == "search" or _has_query(session))
    return [name for name in MAIN_PAGES if name != "search" or has_search]


def _has_query(session: Session) -> bool:
    corpus = session.counts.corpus
    return bool(
        str(session.view.choice("search", "query") or "").strip()
        or corpus.query_set.grades
        or judged_of(corpus, session.project.marked_queries).queries
    )


def choose_page(session: Session, name: str) -> None:
    """`name` is the end of an address, which for the home page is empty or the app's own folder."""
    name = name if name in (*PAGES, TUNE) else HOME
    if name != session.view.page:
        session.go(name)
        session.jobs.notice = None
