"""What the clicks that decide on a keyword do, in whichever panel they are made."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.groups.theme_shares import documents_with
from wordheft.progress import Progress
from wordheft.project import deciding
from wordheft.project.project import Project
from wordheft.project.session import Session
from wordheft.project.theme_editing import theme_holding, with_new_theme
from wordheft.ranking.decisions import cell_of_word
from wordheft.ranking.document_view import DocumentView
from wordheft.ui.live.exchange import Click
from wordheft.wording import plural, quoted

Action = Callable[[Session, Click], None]
Decide = Callable[[Project, DocumentView, str], Project]
# The session remembers under this name where a theme was last started, and what to say of it there.
STARTED_THEME = "started-theme"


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


def _on_word(label: str, update: Callable[[Project, Counts, str, str], Project]) -> Action:
    """`label` has a place for the word."""

    def act(session: Session, click: Click) -> None:
        word = click["value"]
        decide(
            session,
            click,
            label.format(word),
            lambda project, view, key: update(project, view.counts, key, word),
        )

    return act


def _rename(session: Session, click: Click) -> None:
    word, name = click["value"], click["name"]
    decide(
        session,
        click,
        f"rename “{word}”",
        lambda project, view, _: deciding.renaming(project, view, word, name),
    )


def _add(session: Session, click: Click) -> None:
    typed = click["value"]
    decide(session, click, f"add “{typed}”", lambda project, view, _: deciding.adding(project, view, typed))


def _add_selection(session: Session, click: Click) -> None:
    """Under the name that the lists give it, rather than in the form that it has in its sentence."""

    def adding(project: Project, view: DocumentView, _: str) -> Project:
        counts, words = view.counts, click["value"]
        if (cell := cell_of_word(counts, view.document, words)) is not None:
            [words] = term_names(counts).shown(counts.matrix.indices[[cell]])
        return deciding.adding(project, view, words)

    decide(session, click, f"add “{click['value']}”", adding)


def _start_again(session: Session, click: Click) -> None:
    def started_again(project: Project, view: DocumentView, key: str) -> Project:
        return deciding.started_again(project, view.counts, key)

    decide(session, click, "start a list again", started_again)


def _reject_everywhere(session: Session, click: Click) -> None:
    word = click["value"]

    def nowhere_kept(project: Project) -> Project:
        for key in deciding.keepers_of(project, session.counts, word):
            project = deciding.no_longer_keeping(project, session.counts, key, word)
        return project

    def hiding(project: Project, view: DocumentView, key: str) -> Project:
        project = deciding.no_longer_keeping(project, view.counts, key, word)
        if others := deciding.keepers_of(project, view.counts, word):
            sentence = (
                f"“{word}” is hidden, but stays on {plural(len(others), 'list')} where you have kept it."
            )
            there_too = partial(session.change, f"reject “{word}” where it was kept", nowhere_kept)
            session.tell(sentence, offer=("Reject it there too", there_too))
        return project.hiding(word)

    decide(session, click, f"reject “{word}” everywhere", hiding)


def start_theme(session: Session, click: Click) -> None:
    """The page stays as it is, so that the next one is one click away too."""
    word, notice = click["value"], session.jobs.notice

    def start(progress: Progress) -> None:
        before = theme_holding(session.project, [word])
        session.apply(f"make a theme of “{word}”", with_new_theme(session.project, [word]), progress)
        # Without its notice, the page would move up under the pointer.
        if notice and not notice.is_problem:
            session.jobs.notice = session.jobs.notice or notice
        if theme := theme_holding(session.project, [word]):
            n_documents = plural(int(documents_with(session.counts, theme.words).sum()), "document")
            others = [each.name for each in session.project.themes if each != theme]
            state = "is already in" if before else "is in"
            sentence = f"“{word}” {state} the theme “{theme.name}”, which finds {n_documents}."
            if not before and theme.words == (word,):
                sentence = f"The new theme “{theme.name}” finds {n_documents}."
            sentence += f" You also have {quoted(others, 3)}." * bool(others)
            session.remember(STARTED_THEME, (place_of(session), sentence))

    session.jobs.add(start)


def place_of(session: Session) -> tuple[str, object]:
    return session.view.page, session.view.choice(session.view.page, "tab")


DECIDING: dict[str, Action] = {
    "keep": _on_word("keep “{}”", deciding.keeping),
    "reject": _on_word("reject “{}”", deciding.rejecting),
    "take_back": _on_word("take back the decision on “{}”", deciding.taken_back),
    "rename": _rename,
    "add": _add,
    "add_selection": _add_selection,
    "start_again": _start_again,
    "reject_everywhere": _reject_everywhere,
    "theme": start_theme,
}
