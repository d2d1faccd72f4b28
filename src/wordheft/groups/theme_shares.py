"""How many documents have each theme, in all or in each group of a label, and how sure that share is."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from wordheft.corpus.labels.bins import Bins, bins_of
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import documents_holding, hits_of, holders_of_each
from wordheft.counts.lookup.term_lookup import near_spellings
from wordheft.counts.lookup.theme import MOST_THEMES, Theme
from wordheft.errors import WordheftError
from wordheft.groups.comparison import MOST_GROUPS
from wordheft.groups.grouping_labels import grouping_label
from wordheft.memo import memoised
from wordheft.wording import quoted

# 95% of a normal distribution lies within so many standard deviations of its mean.
_Z = 1.959963984540054


def documents_with(counts: Counts, words: tuple[str, ...]) -> np.ndarray:
    """For each document, whether it holds any of a theme's words."""
    return documents_holding(counts, *words)


@memoised(MOST_THEMES)
def hits_in_each_document(counts: Counts, words: tuple[str, ...]) -> np.ndarray:
    """A place that several of the words fit counts once."""
    return np.bincount(hits_of(counts, *words).documents, minlength=len(counts.documents))


def without_theme(counts: Counts, themes: tuple[Theme, ...]) -> np.ndarray:
    """For each document, whether it has none of these."""
    lacks = np.ones(len(counts.documents), bool)
    for theme in themes:
        lacks &= ~documents_with(counts, theme.words)
    return lacks


@memoised(MOST_THEMES)
def absent_note(counts: Counts, theme: Theme) -> str:
    """One sentence on its words that occur nowhere, if there are any."""
    holders = holders_of_each(counts, *theme.words)
    absent = [word for word, documents in zip(theme.words, holders, strict=True) if not len(documents)]
    if not absent:
        return ""
    documents = "selected document" if counts.is_filtered else "document"
    sentence = f"No {documents} holds {quoted(absent, 8)} as a whole word or phrase"
    near = near_spellings(counts, absent[0]) if len(absent) == 1 and absent[0].isalpha() else ()
    return f"{sentence}; did you mean “{near[0]}”?" if near else f"{sentence}."


def wilson_interval(documents: ArrayLike, of: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The 95% interval of a share. Of no documents at all, it is 0 to 1."""
    some, every = np.asarray(documents, float), np.asarray(of, float)
    reach = _Z * np.sqrt(some * (every - some) / np.maximum(every, 1) + _Z**2 / 4)
    low, high = ((some + _Z**2 / 2 + sign * reach) / (every + _Z**2) for sign in (-1, 1))
    return np.where(some == 0, 0, low), np.where(some == every, 1, high)


@dataclass(frozen=True, eq=False)
class ThemeShares:
    """Its tables have a row for each theme and a last one for no theme, and a column for each group."""

    counts: Counts
    themes: tuple[Theme, ...]
    # Without them, all documents are one group.
    bins: Bins | None

    @cached_property
    def codes(self) -> np.ndarray:
        """Each document's column. Those that are in no bin make a last group."""
        if self.bins is None:
            return np.zeros(len(self.counts.documents), np.intp)
        return np.where(self.bins.codes < 0, len(self.bins.values), self.bins.codes)

    @cached_property
    def of(self) -> np.ndarray:
        return np.bincount(self.codes)

    @cached_property
    def groups(self) -> tuple[str, ...]:
        if self.bins is None:
            return ("all",)
        return (*self.bins.values, f"(no {self.bins.label.name})")[: len(self.of)]

    def has(self, row: int) -> np.ndarray:
        """For each document, whether it counts in this row."""
        if row in (-1, len(self.themes)):
            return without_theme(self.counts, self.themes)
        return documents_with(self.counts, self.themes[row].words)

    @cached_property
    def documents(self) -> np.ndarray:
        rows = range(len(self.themes) + 1)
        return np.array([np.bincount(self.codes[self.has(row)], minlength=len(self.of)) for row in rows])

    @cached_property
    def share(self) -> np.ndarray:
        return self.documents / self.of

    @cached_property
    def interval(self) -> tuple[np.ndarray, np.ndarray]:
        return wilson_interval(self.documents, self.of)


@memoised(8)
def shares_of(
    counts: Counts, themes: tuple[Theme, ...], by: str | None = None, bin: str | None = None
) -> ThemeShares:
    if by is None:
        return ThemeShares(counts, themes, None)
    label = grouping_label(counts.corpus, by)
    bins = bins_of(label, bin)
    if len(bins.values) > MOST_GROUPS:
        way_out = "filter the documents" if label.kind == "text" else "put it in wider bins"
        raise WordheftError(
            f"“{label.name}” makes {len(bins.values):,} groups, and themes are counted in at most "
            f"{MOST_GROUPS}; {way_out}, or choose a label with fewer values."
        )
    return ThemeShares(counts, themes, bins)
