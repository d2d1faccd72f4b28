"""A project's marks and gold column, as they bear on the documents that are counted."""

from __future__ import annotations

from dataclasses import replace

from wordheft.corpus.corpus import Corpus
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.errors import WordheftError
from wordheft.memo import memoised
from wordheft.project.project import Mark, Project
from wordheft.tuning.gold import gold_marks
from wordheft.tuning.marks import Marks


def marks_of(project: Project, corpus: Corpus) -> Marks:
    """Marks on documents that are not loaded are left aside, and so is a gold column that they lack."""
    return _marks(corpus, project.gold_column, project.marks)


@memoised(2)
def _marks(corpus: Corpus, gold_column: str | None, marks: tuple[Mark, ...]) -> Marks:
    places = corpus.find({mark.document for mark in marks})
    clicks: dict[int, dict[str, bool]] = {}
    for document, word, is_good in marks:
        if document in places:
            clicks.setdefault(places[document], {})[word] = is_good
    try:
        gold = _gold(corpus, gold_column) if gold_column else Marks()
    except WordheftError:
        gold = Marks()
    return gold.with_clicks(clicks)


_gold = memoised(1)(gold_marks)


def check_gold_column(corpus: Corpus, column: str) -> None:
    """For the moment when it is chosen: raises if the column is missing or holds no keywords."""
    _gold(corpus, column)


def toggled(project: Project, counts: Counts, mark: Mark) -> Project:
    """With this mark, or without it if the word has it already, under whatever spelling."""
    term = TermLookup(counts).find(mark.word)
    keys = counts.corpus.same_as(mark.document, (other.document for other in project.marks))

    def is_same_word(other: Mark) -> bool:
        if other.document not in keys:
            return False
        return (
            other.word.casefold() == mark.word.casefold()
            if term is None
            else TermLookup(counts).find(other.word) == term
        )

    earlier = [other for other in project.marks if is_same_word(other)]
    others = tuple(other for other in project.marks if other not in earlier)
    is_repeat = bool(earlier) and earlier[-1].is_good == mark.is_good
    return replace(project, marks=others if is_repeat else (*others, mark))
