"""The terms that set one side apart from another, under any measure. A side may be a reference."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.groups.totals import Totals
from wordheft.memo import memoised
from wordheft.ranking.explanation import WorkedScore
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.listing import Best, Candidates, ListOptions
from wordheft.ranking.ranking import EVERYTHING
from wordheft.ranking.ties import Standing, Tie
from wordheft.scoring.expression import WorkedStep, evaluate, walk
from wordheft.scoring.keyness import Measure, measure_tree
from wordheft.wording import plural

COLUMNS = (
    *("group", "rank", "term", "score", "count", "rate", "documents"),
    *("other_count", "other_rate", "other_documents"),
)
# Equal rates can differ in their last digit once counts are raised to a power.
_NOISE = 1e-11


@dataclass(frozen=True)
class Size:
    name: str
    n_documents: int
    n_words: int

    def __str__(self) -> str:
        return f"{plural(self.n_documents, 'document')}, {plural(self.n_words, 'word')}"


@dataclass(frozen=True, eq=False)
class Side:
    # As a sentence names it.
    name: str
    totals: Totals
    # The label's value, where it is a group of a label.
    value: str | None = None

    @property
    def size(self) -> Size:
        return Size(self.name, self.totals.n_documents, self.totals.n_words)


@dataclass(frozen=True, eq=False)
class Contrast:
    """Two sides, whatever the measure. Above 0 means typical of `own`."""

    counts: Counts
    own: Side
    other: Side
    listing: ListOptions = EVERYTHING

    @cached_property
    def swapped(self) -> Contrast:
        return Contrast(self.counts, self.other, self.own, self.listing)

    def quantities(self, measure: Measure, terms: np.ndarray) -> dict[str, np.ndarray | float]:
        own, own_size = self.own.totals.damped(measure.repeats)
        other, other_size = self.other.totals.damped(measure.repeats)
        return {"a": own.take(terms), "b": other.take(terms), "A": own_size, "B": other_size}

    def scores(self, measure: Measure, terms: np.ndarray) -> np.ndarray:
        """0 where the measure is undefined, as for a side without any term."""
        scores = evaluate(measure_tree(measure), self.quantities(measure, terms))
        return np.where(np.isfinite(scores) & (np.abs(scores) > _NOISE), scores, 0.0)

    def worked_score(self, measure: Measure, term: int) -> WorkedScore:
        tree = WorkedStep("score", measure_tree(measure))
        quantities = self.quantities(measure, np.array([term]))
        return WorkedScore(
            {name: float(np.ravel(value)[0]) for name, value in quantities.items()},
            tuple(dict.fromkeys(part for part in walk(tree) if isinstance(part, WorkedStep))),
        )

    def least_documents(self, measure: Measure) -> int:
        return max(min(measure.least_documents, self.own.totals.n_documents), 1)

    @memoised(2)
    def _listable(self, least_documents: int) -> np.ndarray:
        is_widespread = self.own.totals.documents >= least_documents
        return np.flatnonzero(is_widespread & ~is_hidden(self.counts, self.listing))

    def _best(self, measure: Measure, top: int | None) -> tuple[np.ndarray, np.ndarray, Best]:
        """The terms that compete, their scores, and the best of them."""
        terms = self._listable(self.least_documents(measure))
        scores = self.scores(measure, terms)
        if top is not None:
            typical = np.flatnonzero(scores > 0)
            terms, scores = terms.take(typical), scores.take(typical)
        one_list = np.array([0, len(terms)])
        candidates = Candidates(self.counts, terms, scores, self.own.totals.count[terms], one_list)
        return terms, scores, candidates.ranked(top, self.listing)

    @memoised(8)
    def ranking(self, measure: Measure, top: int | None) -> GroupRanking:
        """The `top` terms that are most typical of `own`; with None, all of its terms, even below 0."""
        terms, scores, best = self._best(measure, top)
        tie = best.tie(self.counts, terms)
        return GroupRanking(self.counts, self.own, self.other, terms[best.places], scores[best.places], tie)

    @memoised(6)
    def _standing(self, measure: Measure, top: int) -> Standing:
        terms, _, best = self._best(measure, self.counts.n_terms)
        return best.standing(terms[best.places], self.counts.n_terms, top)

    def standing(self, measure: Measure, terms: np.ndarray, top: int) -> Standing:
        """However far down. A term that is not listed as typical of `own` has no rank."""
        return self._standing(measure.in_effect, top)[terms]


@dataclass(frozen=True, eq=False)
class GroupRanking:
    counts: Counts
    own: Side
    other: Side
    terms: np.ndarray
    scores: np.ndarray
    tie: Tie | None = None

    def __len__(self) -> int:
        return len(self.terms)

    @cached_property
    def above_tie(self) -> GroupRanking:
        """Only the terms that have a rank of their own."""
        if not self.tie:
            return self
        own = slice(self.tie.rank - 1)
        return replace(self, terms=self.terms[own], scores=self.scores[own], tie=None)

    @property
    def rank(self) -> np.ndarray:
        return np.arange(1, len(self) + 1)

    @cached_property
    def words(self) -> list[str]:
        return term_names(self.counts).shown(self.terms)

    def table(self) -> pd.DataFrame:
        own, other, terms = self.own.totals, self.other.totals, self.terms
        columns = (
            pd.array([self.own.value or self.own.name] * len(self), dtype="str"),
            self.rank,
            pd.array(self.words, dtype="str"),
            self.scores,
            *(own.count[terms], own.rate(terms), own.documents[terms]),
            *(other.count[terms], other.rate(terms), other.documents[terms]),
        )
        return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))


@memoised(1)
def reference_side(counts: Counts) -> Side | None:
    """None without a reference, and for one that knows only each term's df."""
    reference = counts.reference
    usage = reference.usage_of(counts) if reference else None
    if not reference or not usage:
        return None
    elsewhere = usage.count_elsewhere, usage.documents_elsewhere
    totals = Totals(usage.count, usage.documents, counts.statistics.n_docs, usage.n_words, *elsewhere)
    return Side(reference.label(counts), totals)
