"""The way through the documents, one list after another, and the choice of what stands beside the list."""

from __future__ import annotations

from functools import partial

from wordheft.figures import markup
from wordheft.project import deciding
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.project.view import HOME
from wordheft.ranking.document_view import DocumentView
from wordheft.ui.live.decision_clicks import decide
from wordheft.ui.live.exchange import Click
from wordheft.ui.live.panels import panel


def shows_text(session: Session) -> bool:
    """Whoever has begun to decide needs the text, unless they have asked for the formula."""
    choice = session.view.choice(HOME, "beside")
    return choice == "text" or (choice != "formula" and bool(session.decisions))


def is_deciding(session: Session) -> bool:
    return shows_text(session) or bool(session.decisions)


def put_beside(session: Session, click: Click) -> None:
    session.choose(HOME, beside=click["value"])


def bar(session: Session) -> None:
    def step(click: Click) -> None:
        session.look_at((session.document + int(click["value"])) % len(session.counts.documents))

    def reopened(project: Project, view: DocumentView, key: str) -> Project:
        return deciding.reopened(project, view.counts, key)

    label, other = ("Show the charts", "formula") if shows_text(session) else ("Show the text", "text")
    way = _way_on(session.document_view) if is_deciding(session) else ""
    panel(
        "beside",
        f'<div class="wh-beside"><span>{markup.button(label, "beside", other)}</span>{way}</div>',
        beside=partial(put_beside, session),
        step=step,
        done=partial(finish, session),
        reopen=lambda click: decide(session, click, "reopen a list", reopened),
    )


def _way_on(view: DocumentView) -> str:
    n_documents = len(view.counts.documents)
    label, action = ("Reopen", "reopen") if view.is_done else ("Done", "done")
    button = markup.button(label, action, "", kind="push", document=view.document)
    if n_documents == 1:
        return button
    steps = "".join(
        markup.button(sign, "step", step, spoken=f"{name} document", kind="turn")
        for sign, step, name in (("‹", -1, "Previous"), ("›", 1, "Next"))
    )
    return f'<span role="status">{len(view.decisions.done):,} of {n_documents:,} done</span>{steps}{button}'


def only_kept_button(session: Session) -> str:
    """The way to a list that is shorter than the top, since a rejection only brings up the next word."""
    view = session.document_view
    if view.is_done or not 0 < view.n_kept < view.top:
        return ""
    return markup.button(
        f"Done with only the {view.n_kept} kept", "only_kept", "", kind="push", document=view.document
    )


def finish(session: Session, click: Click) -> None:
    """Goes on to the next document that is not done, and after the last to all the lists."""

    def finished(project: Project, view: DocumentView, _: str) -> Project:
        return deciding.finishing(project, view, keeps_the_rest=click["action"] == "done")

    decide(session, click, "finish a list", finished)
    document, n_documents = int(click["document"]), len(session.counts.documents)
    done = session.decisions.done
    onward = ((document + step) % n_documents for step in range(1, n_documents))
    if (following := next((each for each in onward if each not in done), None)) is not None:
        session.look_at(following)
    elif n_documents > 1:
        session.choose(HOME, tab="all")
