"""The views of the Keywords page. The sidebar follows the open one too."""

from wordheft.groups.whole_set import is_many_short_rows
from wordheft.project.session import Session
from wordheft.ui.controls.widgets import open_tab

# By the names that links hold.
_VIEWS = {"document": "One document", "all": "All documents", "set": "The whole set", "bursts": "Bursts"}


def offered_views(session: Session) -> dict[str, str]:
    is_single = len(session.counts.documents) == 1
    return {name: label for name, label in _VIEWS.items() if not (is_single and name == "all")}


def usual_view(session: Session) -> str:
    # A single text with nothing to compare it with has no idf, so it opens on clustering.
    if session.counts.statistics.n_docs == 1:
        return "document" if session.project.lists_keyphrases else "bursts"
    # Judged before the filter, so that a new filter does not change the view.
    return "set" if is_many_short_rows(session.counts.whole) else "document"


def open_view(session: Session) -> str:
    return open_tab(session, offered_views(session), usual_view(session))
