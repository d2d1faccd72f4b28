"""Changes to a project's decisions on keywords."""

from __future__ import annotations

from dataclasses import replace

from wordheft.counts.counts import Counts
from wordheft.project.project import Project
from wordheft.ranking.decisions import Decisions, Mark, decisions_in, sameness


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
