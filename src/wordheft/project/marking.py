"""A project's marks and gold column, as they bear on the documents that are counted."""

from __future__ import annotations

from wordheft.corpus.corpus import Corpus
from wordheft.errors import WordheftError
from wordheft.memo import memoised
from wordheft.project.project import Project
from wordheft.ranking.decisions import Mark
from wordheft.tuning.gold import gold_marks
from wordheft.tuning.marks import Marks


def marks_of(project: Project, corpus: Corpus) -> Marks:
    """Marks on documents that are not loaded are left aside, and so is a gold column that they lack."""
    return _marks(corpus, project.gold_column, project.marks)


@memoised(2)
def _marks(corpus: Corpus, gold_column: str | None, marks: tuple[Mark, ...]) -> Marks:
    places = corpus.find({mark.document for mark in marks})
    clicks: dict[int, dict[str, bool]] = {}
    for mark in marks:
        if mark.document in places:
            clicks.setdefault(places[mark.document], {})[mark.word] = mark.is_good
    try:
        gold = _gold(corpus, gold_column) if gold_column else Marks()
    except WordheftError:
        gold = Marks()
    return gold.with_clicks(clicks)


_gold = memoised(1)(gold_marks)


def check_gold_column(corpus: Corpus, column: str) -> None:
    """For the moment when it is chosen: raises if the column is missing or holds no keywords."""
    _gold(corpus, column)
