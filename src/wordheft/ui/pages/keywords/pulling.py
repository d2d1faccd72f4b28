"""A word is pulled up its list: the sliders move, and the headline says what that did."""

from __future__ import annotations

from wordheft.progress import Progress
from wordheft.project.session import Session
from wordheft.ranking.list_changes import list_changes
from wordheft.ranking.pull import pull_up
from wordheft.ranking.pull_sentences import pull_sentence
from wordheft.ui.live.exchange import Click
from wordheft.ui.pages.keywords.news_note import announce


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
        announce(session, sentence)

    session.jobs.add(job)
