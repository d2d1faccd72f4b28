"""A project's decisions and gold column, as the marks that keyword lists are judged against."""

from __future__ import annotations

from contextlib import suppress

from wordheft.corpus.corpus import Corpus
from wordheft.errors import WordheftError
from wordheft.project.project import Project
from wordheft.tuning.gold import read_gold
from wordheft.tuning.marks import NO_GOLD, Marks


def marks_of(project: Project, corpus: Corpus) -> Marks:
    """A gold column that these documents lack is left aside."""
    gold = NO_GOLD
    if project.gold_column:
        with suppress(WordheftError):
            gold = read_gold(corpus, project.gold_column)
    return Marks(gold, project.marks, project.done)
