"""What a fitted `Vectorizer` keeps: its columns' terms, and the statistics that they were scored by."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from wordheft.counts.counts import Counts, Reference
from wordheft.counts.raw_counts import RawCounts
from wordheft.counts.statistics import ReferenceStatistics
from wordheft.references.keys import keys_as_written, places_in, term_keys
from wordheft.references.saved import boilerplate_of
from wordheft.text.leave_out.kinds import COPIES, Boilerplate
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.word_options import WordOptions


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
    boilerplate: Boilerplate = field(default_factory=Boilerplate)
    mean_l2: float | None = None

    def label(self, counts: Counts) -> str:
        return "the fitted texts"

    def normaliser_for(self, own: Normaliser) -> Normaliser:
        return replace(own, language=self.language)

    def limiting_df(self, raw: RawCounts) -> tuple[np.ndarray, int]:
        """The limits were applied by the fit, so all that is left to judge is whether a term is a column."""
        return (places_in(self.keys, term_keys(raw.vocabulary, raw.terms)) >= 0).astype(np.int64), 1

    def uses_of(self, normaliser: Normaliser, words: pa.Array) -> np.ndarray:
        columns = places_in(self.keys, keys_as_written(normaliser, words))
        return np.where(columns >= 0, np.maximum(self.df[columns], 1), 0)

    def columns_of(self, counts: Counts) -> np.ndarray:
        return places_in(self.keys, term_keys(counts.vocabulary, counts.term_index))

    def statistics_of(self, counts: Counts) -> ReferenceStatistics:
        columns = self.columns_of(counts)
        df = np.where(columns >= 0, self.df[columns], 0)
        return ReferenceStatistics(self.n_docs, self.avg_length, lambda _: df, lambda _: self.max_df)

    def pivot(self, key: str) -> float | None:
        return self.mean_l2


def fitted_to(counts: Counts, df_threshold: int) -> FittedReference:
    options, statistics = counts.options, counts.statistics
    # Every new text gets a row, even a copy.
    options = replace(options, leave_out=tuple(kind for kind in options.leave_out if kind != COPIES))
    return FittedReference(
        replace(options, min_df=1, max_df=1 if (options.min_df, options.max_df) != (1, None) else None),
        counts.language,
        term_keys(counts.vocabulary, counts.term_index),
        statistics.n_docs,
        statistics.avg_length,
        statistics.df(df_threshold),
        statistics.max_df(df_threshold),
        boilerplate_of(counts),
    )
