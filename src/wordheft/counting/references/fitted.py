"""What a fitted `Vectorizer` keeps: its columns' terms, and the statistics that they were scored by."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from wordheft.counting.leave_out.kinds import Familiar
from wordheft.counting.measures.nouns import Habits
from wordheft.counting.options import WordOptions
from wordheft.counting.references.habits import habits_of, no_habits
from wordheft.counting.references.keys import places_in, term_keys
from wordheft.counting.references.reference import LentStatistics, Reference
from wordheft.counting.references.saved import familiar_to
from wordheft.counting.tally import Tally
from wordheft.counting.units.spelling import Spelling
from wordheft.counting.units.vocabulary import Vocabulary

if TYPE_CHECKING:
    from wordheft.counting.counts import Counts


@dataclass(frozen=True, eq=False, repr=False)
class FittedReference(Reference):
    name = "fitted"
    stands_alone = True

    # How to count new texts.
    counting: WordOptions
    language: str | None
    keys: pa.Array
    n_docs: int
    avg_length: float
    # Both at the fitted df threshold.
    df: np.ndarray
    max_df: int
    habits: Habits
    familiar: Familiar = field(default_factory=Familiar)
    mean_l2: float | None = None

    def label(self, counts: Counts) -> str:
        return "the fitted texts"

    def spelling_for(self, own: Spelling) -> Spelling:
        return replace(own, language=self.language)

    def limiting_df(self, tally: Tally) -> tuple[np.ndarray, int]:
        """The limits were applied by the fit, so all that is left to judge is whether a term is a column."""
        return (places_in(self.keys, term_keys(tally.vocabulary, tally.terms)) >= 0).astype(np.int64), 1

    def columns_of(self, counts: Counts) -> np.ndarray:
        return places_in(self.keys, term_keys(counts._vocabulary, counts._terms))

    def statistics_of(self, counts: Counts) -> LentStatistics:
        columns = self.columns_of(counts)
        df = np.where(columns >= 0, self.df[columns], 0)
        return LentStatistics(self.n_docs, self.avg_length, lambda _: df, lambda _: self.max_df)

    def noun_habits(self, whole: Vocabulary) -> Habits:
        return self.habits

    def pivot(self, key: str) -> float | None:
        return self.mean_l2


def fitted_to(counts: Counts, df_threshold: int, quantities: Collection[str]) -> FittedReference:
    options, statistics = counts.options, counts.statistics
    return FittedReference(
        replace(options, min_df=1, max_df=1 if (options.min_df, options.max_df) != (1, None) else None),
        counts.language,
        term_keys(counts._vocabulary, counts._terms),
        statistics.n_docs,
        statistics.avg_length,
        statistics.df(df_threshold),
        statistics.max_df(df_threshold),
        _habits_in_use(counts) if "noun" in quantities else no_habits(),
        familiar_to(counts),
    )


def _habits_in_use(counts: Counts) -> Habits:
    lent = counts.reference.noun_habits(counts.whole._vocabulary) if counts.reference else None
    return lent or habits_of(counts._vocabulary)
