"""Changes to a project's decisions on keywords."""

from __future__ import annotations

import unicodedata
from dataclasses import replace

from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.project.project import Project
from wordheft.ranking.decisions import Decisions, Mark, decisions_in, sameness
from wordheft.ranking.document_view import DocumentView

LONGEST_KEYWORD = 100


def decisions_of(project: Project, counts: Counts) -> Decisions:
    return decisions_in(counts, project.marks, project.done)


def _marks_on(project: Project, counts: Counts, key: str, word: str | None = None) -> list[Mark]:
    """Those of a document, or only those on a word of it, under whatever spelling."""
    keys = counts.corpus.same_as(key, (mark.document for mark in project.marks))
    own = [mark for mark in project.marks if mark.document in keys]
    if word is None:
        return own
    document = counts.corpus.find([key]).get(key)

    def same(spelling: str) -> int | str:
        return spelling.casefold() if document is None else sameness(counts, document, spelling)

    return [mark for mark in own if same(mark.word) == same(word)]


def _without(project: Project, marks: list[Mark]) -> Project:
    gone = set(marks)
    return replace(project, marks=tuple(mark for mark in project.marks if mark not in gone))


def with_mark(project: Project, counts: Counts, mark: Mark) -> Project:
    """In place of any other on its word."""
    earlier = _marks_on(project, counts, mark.document, mark.word)
    if earlier == [mark]:
        return project
    return replace(project, marks=(*_without(project, earlier).marks, mark))


def taken_back(project: Project, counts: Counts, key: str, word: str | None = None) -> Project:
    """Without the decision on a word, or without all of a document's. The formula has its say again."""
    return reopened(_without(project, _marks_on(project, counts, key, word)), counts, key)


def reopened(project: Project, counts: Counts, key: str) -> Project:
    keys = counts.corpus.same_as(key, project.done)
    return replace(project, done=tuple(other for other in project.done if other not in keys))


def keeping(project: Project, counts: Counts, key: str, word: str) -> Project:
    """A word that is kept already keeps its name too."""
    if any(mark.is_good for mark in _marks_on(project, counts, key, word)[-1:]):
        return project
    return with_mark(project, counts, Mark(key, word, True))


def renaming(project: Project, counts: Counts, key: str, word: str, typed: str) -> Project:
    name, earlier = _checked(typed), _marks_on(project, counts, key, word)
    is_added = any(mark.is_added for mark in earlier)
    return with_mark(project, counts, Mark(key, word, True, name * (name != word), is_added))


def adding(project: Project, view: DocumentView, typed: str) -> Project:
    """Semicolons part several. One that is listed already is kept, and renamed if it is typed otherwise."""
    counts, document, key = view.counts, view.document, view.counts.corpus.key(view.document)
    listed = {
        sameness(counts, document, name): each
        for each in view.keywords(project.weighting).of(document)
        for name in (each.word, each.label)
    }
    for word in map(_checked, filter(str.strip, typed.split(";"))):
        known = listed.get(sameness(counts, document, word))
        if not known:
            project = with_mark(project, counts, Mark(key, word, True, is_added=True))
        elif word.casefold() in (known.word.casefold(), known.label.casefold()):
            project = keeping(project, counts, key, known.word)
        else:
            project = renaming(project, counts, key, known.word, word)
    return project


def _checked(typed: str) -> str:
    word = " ".join(unicodedata.normalize("NFC", typed).split())
    if not word:
        raise WordheftError("A keyword cannot be empty; type a word, or reject the keyword.")
    if len(word) > LONGEST_KEYWORD:
        raise WordheftError(
            f"A keyword can have up to {LONGEST_KEYWORD} characters; put semicolons between several."
        )
    return word


def finishing(project: Project, view: DocumentView, keeps_the_rest: bool = True) -> Project:
    """Closes the list, with its undecided keywords or without them."""
    if view.is_done:
        return project
    key = view.counts.corpus.key(view.document)
    listed = view.keywords(project.weighting).of(view.document) if keeps_the_rest else []
    kept = (Mark(key, each.word, True) for each in listed if not each.mark)
    return replace(project, marks=(*project.marks, *kept), done=(*project.done, key))


def keepers_of(project: Project, counts: Counts, word: str) -> list[Mark]:
    """The decisions by which documents list a word, even if it is hidden."""
    return [
        each.mark
        for document, own in decisions_of(project, counts).kept.items()
        for each in own
        if sameness(counts, document, each.mark.word) == sameness(counts, document, word)
    ]
