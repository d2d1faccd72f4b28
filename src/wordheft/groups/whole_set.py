"""What a whole set of documents is about: the words and the phrases that most of them use."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from wordheft.counts.counting import count_with, select_rows
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.errors import WordheftError
from wordheft.groups.comparison import against_reference
from wordheft.groups.contrast import reference_side
from wordheft.groups.totals import whole_totals
from wordheft.memo import memoised
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.order import contenders, in_order
from wordheft.ranking.ties import Tie
from wordheft.scoring.keyness import Measure
from wordheft.wording import plural

_MANY_ROWS, _SHORT_ROW_WORDS = 200, 250
PHRASE_WORDS = 3
# Up to this many words, counting phrases takes about a second, and is done without being asked for.
_MOST_WORDS_FOR_PHRASES = 1_500_000
# A phrase gives way to a longer one that accounts for this share of its occurrences.
_MOSTLY = 0.7
# As published, since the page has no slider for long documents.
_MEASURE = Measure(long_documents=1)


@memoised(1)
def is_many_short_rows(counts: Counts) -> bool:
    """Such a row has too few words for keywords of its own to say much."""
    return len(counts.documents) >= _MANY_ROWS and bool(np.median(counts.n_words) <= _SHORT_ROW_WORDS)


@dataclass(frozen=True, eq=False)
class SetRanking:
    counts: Counts
    terms: np.ndarray
    tie: Tie | None
    # Set where the terms are ranked against a reference, and not by their numbers of documents.
    scores: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.terms)

    @cached_property
    def words(self) -> list[str]:
        return term_names(self.counts).shown(self.terms)

    def table(self) -> pd.DataFrame:
        totals = whole_totals(self.counts)
        table = pd.DataFrame(
            {
                "rank": np.arange(1, len(self) + 1),
                "term": pd.array(self.words, dtype="str"),
                "count": totals.count[self.terms],
                "rate": totals.rate(self.terms),
                "documents": totals.documents[self.terms],
            }
        )
        return table if self.scores is None else table.assign(score=self.scores)


def _best(
    counts: Counts, scores: np.ndarray | None, is_wanted: np.ndarray, listing: ListOptions, top: int
) -> tuple[np.ndarray, np.ndarray]:
    """The best `top` with all that tie with the last, in order, and a number that tied ones share.

    Without scores they go by their documents and then by their count, so a tie is equal in both.
    """
    count = whole_totals(counts).count
    merit = np.where(
        is_wanted & ~is_hidden(counts, listing), counts.df if scores is None else scores, -np.inf
    )
    near = contenders(merit, np.array([0, len(merit)]), top)
    order, groups = in_order(merit[near], count[near], np.zeros(len(near), np.intp))
    terms = near[order]
    if scores is None:
        groups = groups + np.cumsum(np.diff(count[terms], prepend=0) != 0)
    is_near = groups <= groups[:top].max(initial=0)
    return terms[is_near], groups[is_near]


def _cut(
    counts: Counts, terms: np.ndarray, groups: np.ndarray, top: int, scores: np.ndarray | None = None
) -> SetRanking:
    tie = None
    if len(terms) > top and groups[top] == groups[top - 1]:
        tied = np.flatnonzero(groups == groups[top])
        tie = Tie(counts, terms[tied], int(tied[0]) + 1, top - int(tied[0]))
    return SetRanking(counts, terms[:top], tie, None if scores is None else scores[terms[:top]])


@memoised(2)
def top_words(counts: Counts, listing: ListOptions, top: int) -> SetRanking:
    """The most widespread or, against a reference, those that the set uses most above its rate there."""
    is_word = ~counts.term_index.is_phrase
    if not reference_side(counts):
        return _cut(counts, *_best(counts, None, is_word, listing, top), top)
    contrast, measure = against_reference(counts, listing), _MEASURE
    scores = contrast.scores(measure, np.arange(counts.n_terms))
    is_listed = is_word & (scores > 0) & (counts.df >= contrast.least_documents(measure))
    return _cut(counts, *_best(counts, scores, is_listed, listing, top), top, scores)


def counts_phrases_unasked(counts: Counts) -> bool:
    return counts.options.phrases == 1 and int(counts.whole.n_words.sum()) <= _MOST_WORDS_FOR_PHRASES


@memoised(1)
def _with_phrases(counts: Counts) -> Counts:
    if counts.whole is not counts:
        return select_rows(_with_phrases(counts.whole).whole, counts.rows)
    return count_with(counts.corpus, replace(counts.options, phrases=PHRASE_WORDS))


@memoised(2)
def top_phrases(counts: Counts, listing: ListOptions, top: int) -> SetRanking:
    """Those that several documents share, without the ones that are mostly part of a longer one."""
    if counts_phrases_unasked(counts):
        with suppress(WordheftError):
            counts = _with_phrases(counts)
    count, is_shared = whole_totals(counts).count, counts.df >= min(2, len(counts.documents))
    terms, groups = _best(
        counts, None, counts.term_index.is_phrase & is_shared & (count > 1), listing, 8 * top
    )
    words = [tuple(filter(None, row)) for row in counts.term_index.units[terms].tolist()]
    inside: dict[tuple[int, ...], int] = {}
    for phrase, times in zip(words, count[terms].tolist(), strict=True):
        for size in range(2, len(phrase)):
            for start in range(len(phrase) - size + 1):
                part = phrase[start : start + size]
                inside[part] = max(inside.get(part, 0), times)
    in_longer = np.array([inside.get(phrase, 0) for phrase in words])
    is_kept = in_longer < _MOSTLY * count[terms]
    return _cut(counts, terms[is_kept], groups[is_kept], top)


def describe_set(counts: Counts) -> str:
    documents = f"these {plural(len(counts.documents), 'document')}"
    if reference := reference_side(counts):
        return (
            f"The words that set {documents} apart from {reference.name}, by {_MEASURE.name}, "
            "and their most widespread phrases."
        )
    return f"The most widespread words and phrases of {documents}."
