"""All the loaded documents, as the reference of a selection of them."""

from __future__ import annotations

import numpy as np

from wordheft.counts.copies import are_copies
from wordheft.counts.counting import without_copies
from wordheft.counts.counts import Counts, Reference
from wordheft.counts.held_terms import held_in
from wordheft.counts.raw_counts import RawCounts
from wordheft.counts.statistics import (
    OwnStatistics,
    ReferenceStatistics,
    Statistics,
    Usage,
    df_of,
    term_totals,
)
from wordheft.text.leave_out.kinds import COPIES


class BeforeFilter(Reference):
    """A selected document then scores as it does with no filter."""

    name = "all"

    def label(self, counts: Counts) -> str:
        return "all documents before the filter"

    def limiting_df_within(self, whole: Counts, raw: RawCounts) -> tuple[np.ndarray, int]:
        matrix, df = held_in(whole.raw)
        if COPIES in whole.options.leave_out:
            matrix = matrix[~are_copies(whole)]
            df = np.maximum(df_of(matrix), 1)
        return df[raw.columns], matrix.shape[0]

    def statistics_of(self, counts: Counts) -> Statistics:
        if not counts.is_filtered:
            return OwnStatistics(counts.matrix, counts.held)
        whole, columns = without_copies(counts.whole).statistics, _columns_in_whole(counts)
        return ReferenceStatistics(
            whole.n_docs, whole.avg_length, lambda threshold: _at(whole.df(threshold), columns), whole.max_df
        )

    def usage_of(self, counts: Counts) -> Usage:
        whole, columns = without_copies(counts.whole), _columns_in_whole(counts)
        totals = term_totals(whole.matrix)
        count, documents = _at(totals, columns), _at(whole.df, columns)
        elsewhere = int(totals.sum() - count.sum()), int(whole.df.sum() - documents.sum())
        return Usage(count, documents, int(whole.n_words.sum()), *elsewhere)


def _columns_in_whole(counts: Counts) -> np.ndarray:
    return without_copies(counts.whole).term_index.rows_of(counts.term_index.units)


def _at(values: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """A copy that the filter keeps may have a phrase which its original parts by a comma."""
    return np.where(columns >= 0, values[columns], 0)


BEFORE_FILTER = BeforeFilter()
