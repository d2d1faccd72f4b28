"""The terms that set one side apart from another, under any measure."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from wordheft.analysis.explanation import Working
from wordheft.analysis.groups.totals import Totals
from wordheft.analysis.listing import Candidates
from wordheft.analysis.ranking import EVERYTHING, Listing, hidden_terms
from wordheft.counting import Counts
from wordheft.memo import remembered
from wordheft.weighting.expression import Step, evaluate, walk
from wordheft.weighting.measures import Measure, measure_tree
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
    listing: Listing = EVERYTHING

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

    def working(self, measure: Measure, term: int) -> Working:
        tree = Step("score", measure_tree(measure))
        quantities = self.quantities(measure, np.array([term]))
        return Working(
            {name: float(np.ravel(value)[0]) for name, value in quantities.items()},
            tuple(dict.fromkeys(part for part in walk(tree) if isinstance(part, Step))),
        )

    def least_documents(self, measure: Measure) -> int:
        return max(min(measure.least_documents, self.own.totals.n_documents), 1)

    @remembered(2)
    def _listable(self, least_documents: int) -> np.ndarray:
        is_listable = self.own.totals.documents >= least_documents
        is_listable[hidden_terms(self.counts, self.listing.hidden)] = False
        return np.flatnonzero(is_listable)

    @remembered(8)
    def ranking(self, measure: Measure, top: int | None) -> GroupRanking:
        """The `top` terms that are most typical of `own`; with None, all of its terms, even below 0."""
        terms = self._listable(self.least_documents(measure))
        scores = self.scores(measure, terms)
        if top is not None:
            typical = np.flatnonzero(scores > 0)
            terms, scores = terms.take(typical), scores.take(typical)
        one_list = np.array([0, len(terms)])
        candidates = Candidates(self.counts, terms, scores, self.own.totals.count[terms], one_list)
        places, _, _ = candidates.best(top, self.listing)
        return GroupRanking(self.counts, self.own, self.other, terms[places], scores[places])

    @remembered(6)
    def _all_ranks(self, measure: Measure) -> np.ndarray:
        ranking = self.ranking(measure, self.counts.n_terms)
        ranks = np.zeros(self.counts.n_terms, np.int32)
        ranks[ranking.terms] = ranking.rank
        return ranks

    def ranks(self, measure: Measure, terms: np.ndarray) -> np.ndarray:
        """However far down; 0 for a term that is not listed as typical of `own`."""
        return self._all_ranks(measure.in_effect)[terms]


@dataclass(frozen=True, eq=False)
class GroupRanking:
    counts: Counts
    own: Side
    other: Side
    terms: np.ndarray
    scores: np.ndarray

    def __len__(self) -> int:
        return len(self.terms)

    @property
    def rank(self) -> np.ndarray:
        return np.arange(1, len(self) + 1)

    @cached_property
    def words(self) -> list[str]:
        return self.counts.spellings(self.terms)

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
