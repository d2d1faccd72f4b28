"""A word is pulled up its list: the sliders move, and the headline says what that did."""

from __future__ import annotations

from wordheft.progress import Progress
from wordheft.project.session import Session
from wordheft.ranking.list_changes import list_changes
from wordheft.ranking.pull import pull_up
from wordheft.ranking.pull_sentences import pull_sentence
from wordheft.ui.live.exchange import Click


def pull(session: Session, click: Click) -> None:
    def job(progress: Progress) -> None:
        view = session.document_view
        # The click may come from the list of a document that has since been left.
        if int(click["document"]) != view.document:
            return
        pulled = pull_up(view, session.weighting, click["value"], int(click["rank"]))
        sentence, before, after = pull_sentence(view, pulled), pulled.start, pulled.weighting
        if after and after != before:
            if len(view.counts.documents) > 1:
                lists = view.counts, view.top, view.listing, view.decisions
                sentence += f" {list_changes(*lists, before, after, without=view.document).sentence()}"
            session.apply(f"pull “{pulled.word}” up", session.project.with_weighting(after), progress)
        session.remember("pull", (_looked_at(session), sentence))

    session.jobs.add(job)


def pull_note(session: Session) -> str:
    """The last pull's sentence, for as long as the project, the open document and its top are the same."""
    looked_at, sentence = session.remembered("pull") or (None, "")
    return sentence if looked_at == _looked_at(session) else ""


def _looked_at(session: Session) -> tuple[int, int]:
    return session.document, session.view.top
