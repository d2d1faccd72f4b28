"""What the clicks that decide on a keyword do, in whichever panel they are made."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from wordheft.counts.lookup.term_names import term_names
from wordheft.project import deciding
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.ranking.decisions import Mark, cell_of
from wordheft.ranking.document_view import DocumentView
from wordheft.ui.live.exchange import Click
from wordheft.wording import plural

Decide = Callable[[Project, DocumentView, str], Project]


def decide(session: Session, click: Click, label: str, update: Decide) -> None:
    """`update` gets the list and the key of the document that was clicked, as they are in its turn."""
    corpus, place = session.counts.corpus, int(click.get("document", session.document))
    if not 0 <= place < len(corpus):
        return
    key = corpus.key(place)

    def changed(project: Project) -> Project:
        found = session.counts.corpus.find([key])
        return update(project, replace(session.document_view, document=found[key]), key) if found else project

    session.change(label, changed)


def _keep(session: Session, click: Click) -> None:
    word = click["value"]
    decide(
        session,
        click,
        f"keep “{word}”",
        lambda project, view, key: deciding.keeping(project, view.counts, key, word),
    )


def _reject(session: Session, click: Click) -> None:
    def rejecting(project: Project, view: DocumentView, key: str) -> Project:
        return deciding.with_mark(project, view.counts, Mark(key, click["value"], False))

    decide(session, click, f"reject “{click['value']}”", rejecting)


def _rename(session: Session, click: Click) -> None:
    def renaming(project: Project, view: DocumentView, key: str) -> Project:
        return deciding.renaming(project, view.counts, key, click["value"], click["name"])

    decide(session, click, f"rename “{click['value']}”", renaming)


def _add(session: Session, click: Click) -> None:
    typed = click["value"]
    decide(session, click, f"add “{typed}”", lambda project, view, _: deciding.adding(project, view, typed))


def _add_selection(session: Session, click: Click) -> None:
    """Under the name that the lists give it, rather than in the form that it has in its sentence."""

    def adding(project: Project, view: DocumentView, _: str) -> Project:
        counts, words = view.counts, click["value"]
        if (cell := cell_of(counts, view.document, words)) is not None:
            [words] = term_names(counts).shown(counts.matrix.indices[[cell]])
        return deciding.adding(project, view, words)

    decide(session, click, f"add “{click['value']}”", adding)


def _take_back(session: Session, click: Click) -> None:
    def taken_back(project: Project, view: DocumentView, key: str) -> Project:
        return deciding.taken_back(project, view.counts, key, click["value"])

    decide(session, click, f"take back the decision on “{click['value']}”", taken_back)


def _start_again(session: Session, click: Click) -> None:
    decide(
        session,
        click,
        "start a list again",
        lambda project, view, key: deciding.taken_back(project, view.counts, key),
    )


def _reject_everywhere(session: Session, click: Click) -> None:
    word = click["value"]

    def rejecting(project: Project, marks: list[Mark]) -> Project:
        for mark in marks:
            project = deciding.with_mark(project, session.counts, Mark(mark.document, mark.word, False))
        return project

    def reject_there_too() -> None:
        session.change(
            f"reject “{word}” where it was kept",
            lambda project: rejecting(project, deciding.keepers_of(project, session.counts, word)),
        )

    def hiding(project: Project, view: DocumentView, key: str) -> Project:
        keepers = deciding.keepers_of(project, view.counts, word)
        own = view.counts.corpus.same_as(key, (mark.document for mark in keepers))
        if others := sum(mark.document not in own for mark in keepers):
            sentence = f"“{word}” is hidden, but stays on {plural(others, 'list')} where you have kept it."
            session.tell(sentence, offer=("Reject it there too", reject_there_too))
        return rejecting(project, [mark for mark in keepers if mark.document in own]).hiding(word)

    decide(session, click, f"reject “{word}” everywhere", hiding)


DECIDING: dict[str, Callable[[Session, Click], None]] = {
    "keep": _keep,
    "reject": _reject,
    "rename": _rename,
    "add": _add,
    "add_selection": _add_selection,
    "take_back": _take_back,
    "start_again": _start_again,
    "reject_everywhere": _reject_everywhere,
}
