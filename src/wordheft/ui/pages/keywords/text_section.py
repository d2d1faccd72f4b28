"""The open document's text, a part at a time, beside its list."""

from __future__ import annotations

from wordheft.figures.marked_text import marked_text
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ranking.keyword_places import parted_text
from wordheft.ui.controls.live_panels import LivePanels
from wordheft.ui.live.exchange import Click
from wordheft.ui.pages.keywords.review import shows_text


def _open_part(session: Session) -> int:
    """Another document opens at its beginning."""
    match session.view.choice(HOME, "part"):
        case [session.document, int(part)] if 0 <= part < len(parted_text(session.counts, session.document)):
            return part
    return 0


def find(session: Session, click: Click) -> None:
    """Turns to the next part that holds the word."""
    after = _open_part(session) if shows_text(session) else -1
    part = parted_text(session.counts, session.document).next_part_with(click["value"], after)
    if part is None:
        session.tell(f"“{click['value']}” does not occur in this text.")
    else:
        session.choose(HOME, beside="text", part=[session.document, part])


def show(session: Session, page: LivePanels) -> None:
    view, part = session.document_view, _open_part(session)
    parted = parted_text(view.counts, view.document)

    def text(project: Project) -> str:
        keywords = view.keywords(project.weighting).of(view.document)
        return marked_text(parted, part, (each.word for each in keywords))

    def turn(click: Click) -> None:
        session.choose(HOME, part=[view.document, int(click["value"])])

    page.panel("text", text, part=turn)
