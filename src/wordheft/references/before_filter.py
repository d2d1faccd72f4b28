"""All the loaded documents, as the reference of a selection of them."""

from __future__ import annotations

import numpy as np

from wordheft.counts.counts import Counts, Reference
from wordheft.counts.raw_counts import RawCounts
from wordheft.counts.statistics import OwnStatistics, ReferenceStatistics, Statistics, Usage, term_totals


class BeforeFilter(Reference):
    """A selected document then scores as it does with no filter."""

    name = "all"

    def label(self, counts: Counts) -> str:
        return "all documents before the filter"

    def limiting_df(self, raw: RawCounts) -> tuple[np.ndarray, int]:
        whole = raw.whole or raw
        return whole.df[raw.columns], whole.matrix.shape[0]

    def statistics_of(self, counts: Counts) -> Statistics:
        if counts.whole is counts:
            return OwnStatistics(counts.matrix, counts.df)
        whole, columns = counts.whole.statistics, _columns_in_whole(counts)
        return ReferenceStatistics(
            whole.n_docs, whole.avg_length, lambda threshold: whole.df(threshold)[columns], whole.max_df
        )

    def usage_of(self, counts: Counts) -> Usage:
        whole, columns = counts.whole, _columns_in_whole(counts)
        totals = term_totals(whole.matrix)
        count, documents = totals[columns], whole.df[columns]
        elsewhere = int(totals.sum() - count.sum()), int(whole.df.sum() - documents.sum())
        return Usage(count, documents, int(whole.n_words.sum()), *elsewhere)


def _columns_in_whole(counts: Counts) -> np.ndarray:
    return counts.whole.term_index.rows_of(counts.term_index.units)


BEFORE_FILTER = BeforeFilter()
