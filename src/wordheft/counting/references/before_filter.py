"""All the loaded documents, as the reference of a selection of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wordheft.counting.measures.nouns import Habits
from wordheft.counting.references.habits import habits_of
from wordheft.counting.references.reference import LentStatistics, Reference, Usage
from wordheft.counting.statistics import OwnStatistics, Statistics, totals_of
from wordheft.counting.tally import Tally
from wordheft.counting.units.vocabulary import Vocabulary

if TYPE_CHECKING:
    from wordheft.counting.counts import Counts


class BeforeFilter(Reference):
    """A selected document then scores as it does with no filter."""

    name = "all"

    def label(self, counts: Counts) -> str:
        return "all documents before the filter"

    def limiting_df(self, tally: Tally) -> tuple[np.ndarray, int]:
        whole = tally.whole or tally
        return whole.df[tally.columns], whole.matrix.shape[0]

    def statistics_of(self, counts: Counts) -> Statistics:
        if counts.whole is counts:
            return OwnStatistics(counts.matrix, counts.df)
        whole, columns = counts.whole.statistics, _columns_in_whole(counts)
        return LentStatistics(
            whole.n_docs, whole.avg_length, lambda threshold: whole.df(threshold)[columns], whole.max_df
        )

    def noun_habits(self, whole: Vocabulary) -> Habits:
        return habits_of(whole)

    def usage_of(self, counts: Counts) -> Usage:
        whole, columns = counts.whole, _columns_in_whole(counts)
        totals = totals_of(whole.matrix)
        count, documents = totals[columns], whole.df[columns]
        elsewhere = int(totals.sum() - count.sum()), int(whole.df.sum() - documents.sum())
        return Usage(count, documents, int(whole.n_words.sum()), *elsewhere)


def _columns_in_whole(counts: Counts) -> np.ndarray:
    return counts.whole.terms_of_words(counts.term_words(np.arange(counts.n_terms)))


BEFORE_FILTER = BeforeFilter()
