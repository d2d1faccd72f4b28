"""Changes to a project's decisions on keywords. A document is given by its key."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Iterable
from dataclasses import replace
from functools import partial

from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.project.project import Project
from wordheft.ranking.decisions import Decisions, Mark, decisions_in, sameness, spelling
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.keyword_lists import Keyword

LONGEST_KEYWORD = 100
# The comma in 1,2-dichloroethane parts nothing.
_BETWEEN_KEYWORDS = re.compile(r";|,\s")


def decisions_of(project: Project, counts: Counts) -> Decisions:
    return decisions_in(counts, project.marks, project.done)


def _marks_of(project: Project, counts: Counts, key: str) -> list[Mark]:
    keys = counts.corpus.same_as(key, (mark.document for mark in project.marks))
    return [mark for mark in project.marks if mark.document in keys]


def _spelt(project: Project, counts: Counts, key: str, word: str) -> list[Mark]:
    """The marks on this very form of a word."""
    spelt = partial(spelling, counts, counts.corpus.find([key])[key])
    return [mark for mark in _marks_of(project, counts, key) if spelt(mark.word) == spelt(word)]


def _keeping_it(project: Project, counts: Counts, key: str, word: str) -> list[Mark]:
    """The marks that keep a word, in any of its forms."""
    document = counts.corpus.find([key])[key]
    same, own = sameness(counts, document, word), _marks_of(project, counts, key)
    return [mark for mark in own if mark.is_good and sameness(counts, document, mark.word) == same]


def _is_done(project: Project, counts: Counts, key: str) -> bool:
    return not counts.corpus.same_as(key, project.done).isdisjoint(project.done)


def _without(project: Project, marks: Iterable[Mark]) -> Project:
    gone = set(marks)
    return replace(project, marks=tuple(mark for mark in project.marks if mark not in gone))


def with_mark(project: Project, counts: Counts, mark: Mark) -> Project:
    """In place of any other with its spelling. Those on other forms stay, for when these count apart."""
    earlier = _spelt(project, counts, mark.document, mark.word)
    if earlier == [mark]:
        return project
    return replace(project, marks=(*_without(project, earlier).marks, mark))


def keeping(project: Project, counts: Counts, key: str, word: str) -> Project:
    """A word that is kept already keeps its name too."""
    if _keeping_it(project, counts, key, word):
        return project
    return with_mark(project, counts, Mark(key, word, True))


def rejecting(project: Project, counts: Counts, key: str, word: str) -> Project:
    """A word that was added or renamed remembers that, for when it is brought back."""
    kept = _keeping_it(project, counts, key, word)
    if not kept and _spelt(project, counts, key, word):
        return project
    for mark in kept or [Mark(key, word, True)]:
        project = with_mark(project, counts, mark._replace(is_good=False))
    return project


def taken_back(project: Project, counts: Counts, key: str, word: str) -> Project:
    """A rejected word is as it was before. On any other the formula has its say, so its list reopens."""
    marks = _spelt(project, counts, key, word) or _keeping_it(project, counts, key, word)
    if not marks:
        return project
    mark = marks[-1]
    if not mark.is_good and (mark.is_added or mark.name or _is_done(project, counts, key)):
        return with_mark(project, counts, mark._replace(is_good=True))
    return reopened(_without(project, marks), counts, key)


def started_again(project: Project, counts: Counts, key: str) -> Project:
    return reopened(_without(project, _marks_of(project, counts, key)), counts, key)


def documents_decided(project: Project) -> set[str]:
    return {*(mark.document for mark in project.marks), *project.done}


def with_decisions_on(project: Project, keys: Container[str]) -> Project:
    """And on no other documents."""
    marks = tuple(mark for mark in project.marks if mark.document in keys)
    return replace(project, marks=marks, done=tuple(key for key in project.done if key in keys))


def without_decisions(project: Project, counts: Counts, *, here: bool) -> Project:
    """Without those on the counted documents, or without those on all others."""
    keys = documents_decided(project)
    counted = counts.corpus.find(keys).keys()
    return with_decisions_on(project, keys - counted if here else counted)


def reopened(project: Project, counts: Counts, key: str) -> Project:
    keys = counts.corpus.same_as(key, project.done)
    return replace(project, done=tuple(other for other in project.done if other not in keys))


def _listed_as(project: Project, view: DocumentView, word: str) -> Keyword | None:
    """The keyword that goes by this word or stands for it, in any of its forms."""
    counts, document = view.counts, view.document
    wanted = sameness(counts, document, word)
    for keyword in view.keywords(project.weighting).of(document):
        if wanted in (sameness(counts, document, name) for name in (keyword.label, keyword.word)):
            return keyword
    return None


def renaming(project: Project, view: DocumentView, word: str, typed: str) -> Project:
    """To give it the name of another keyword of the list is to keep that one in its place."""
    counts, key, name = view.counts, view.counts.corpus.key(view.document), _checked(typed)
    other = _listed_as(project, view, name)
    if other and other.word != word and other.label.casefold() == name.casefold():
        return keeping(rejecting(project, counts, key, word), counts, key, other.word)
    is_added = any(mark.is_added for mark in _keeping_it(project, counts, key, word))
    rejections = (mark for mark in _spelt(project, counts, key, name) if not mark.is_good)
    return with_mark(
        _without(project, rejections), counts, Mark(key, word, True, name * (name != word), is_added)
    )


def adding(project: Project, view: DocumentView, typed: str) -> Project:
    """It may be several. One that is listed already is kept, and renamed if it is typed otherwise."""
    counts, key = view.counts, view.counts.corpus.key(view.document)
    for word in map(_checked, filter(str.strip, _BETWEEN_KEYWORDS.split(f"{typed} "))):
        known = _listed_as(project, view, word)
        if not known:
            project = with_mark(project, counts, Mark(key, word, True, is_added=True))
        elif word.casefold() in (known.word.casefold(), known.label.casefold()):
            project = keeping(project, counts, key, known.word)
        else:
            project = renaming(project, view, known.word, word)
    return project


def _checked(typed: str) -> str:
    word = " ".join(unicodedata.normalize("NFC", typed).split())
    if all(unicodedata.category(sign)[0] in "PZC" for sign in word):
        raise WordheftError("A keyword cannot be empty, or only punctuation; type a word.")
    if len(word) > LONGEST_KEYWORD:
        raise WordheftError(
            f"A keyword can have up to {LONGEST_KEYWORD} characters; put commas between several."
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


def keepers_of(project: Project, counts: Counts, word: str) -> list[str]:
    """The documents that list a word even if it is hidden."""
    return [
        counts.corpus.key(document)
        for document, own in decisions_of(project, counts).kept.items()
        if sameness(counts, document, word) in (sameness(counts, document, each.mark.word) for each in own)
    ]


def no_longer_keeping(project: Project, counts: Counts, key: str, word: str) -> Project:
    """For a word that is being hidden. Only a rejection can bring it back to a list that is done."""
    kept = _keeping_it(project, counts, key, word)
    return (
        rejecting(project, counts, key, word)
        if kept and _is_done(project, counts, key)
        else _without(project, kept)
    )
