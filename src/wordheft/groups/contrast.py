"""The terms that set one side apart from another, under any measure. A side may be a reference."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.groups.chance import leanings
from wordheft.groups.compared import ComparedDocuments, compared_documents
from wordheft.groups.far_ranks import FarRanks
from wordheft.groups.hit_scope import HitScope
from wordheft.groups.main_documents import MainDocuments, main_documents
from wordheft.groups.name_pairs import second_names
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
    *("other_count", "other_rate", "other_documents", "beyond_chance"),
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
    # Where its words lead. None stands for all the documents.
    scope: HitScope | None = None
    # A name that stays the same, whereas that of a first or last bin follows the documents.
    known_as: str = ""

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
    # Whether a list may hold a phrase and its parts. That is for a program that asks for it.
    lists_parts: bool = False

    @property
    def title(self) -> str:
        return f"{self.own.name} against {self.other.name}"

    @property
    def known_as(self) -> str:
        return " against ".join(side.known_as or side.name for side in (self.own, self.other))

    @cached_property
    def swapped(self) -> Contrast:
        return replace(self, own=self.other, other=self.own)

    @cached_property
    def compared(self) -> ComparedDocuments:
        members = np.zeros(len(self.counts.documents), bool)
        for side in (self.own, self.other):
            members |= False if side.totals.members is None else side.totals.members
        return compared_documents(self.counts, members)

    @property
    def can_shuffle(self) -> bool:
        """A reference has no documents to shuffle."""
        return self.own.totals.members is not None and self.other.totals.members is not None

    @cached_property
    def is_beyond_chance(self) -> np.ndarray | None:
        """For each term, whether `own` uses it more than chance explains. No slider bears on that."""
        own = self.own.totals.members
        return leanings(self.compared, own) > 0 if own is not None and self.can_shuffle else None

    def n_beyond_chance(self, terms: np.ndarray | slice = slice(None)) -> int:
        return 0 if self.is_beyond_chance is None else int(self.is_beyond_chance[terms].sum())

    def may_all_be_chance(self, terms: np.ndarray) -> bool:
        return self.can_shuffle and not self.n_beyond_chance(terms)

    def quantities(self, measure: Measure, terms: np.ndarray) -> dict[str, np.ndarray | float]:
        (own, own_size), (other, other_size) = (
            side.totals.damped(self.compared, measure.repeats, measure.long_documents)
            for side in (self.own, self.other)
        )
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

    def _candidates(self, measure: Measure, only_typical: bool) -> Candidates:
        terms = self._listable(self.least_documents(measure))
        scores = self.scores(measure, terms)
        if only_typical:
            typical = np.flatnonzero(scores > 0)
            terms, scores = terms.take(typical), scores.take(typical)
        return Candidates(self.counts, terms, scores, self.own.totals.count[terms], np.array([0, len(terms)]))

    def _best(self, measure: Measure, top: int | None) -> tuple[Candidates, ListOptions, Best]:
        """The terms that compete, how they are listed, and the best of them. A list holds each idea once."""
        candidates, listing = self._candidates(measure, top is not None), self.listing
        if top is None or self.lists_parts:
            return candidates, listing, candidates.ranked(top, listing)
        if self.counts.options.phrases > 1:
            listing = replace(listing, one_entry=True)
            return candidates, listing, candidates.ranked(top, listing)
        while True:
            best = candidates.ranked(top, listing)
            if not len(seconds := second_names(self.counts, candidates.terms[best.places])):
                return candidates, listing, best
            candidates.scores[np.isin(candidates.terms, seconds)] = -np.inf

    @memoised(8)
    def ranking(self, measure: Measure, top: int | None) -> GroupRanking:
        """The `top` terms that are most typical of `own`; with None, all of its terms, even below 0."""
        candidates, _, best = self._best(measure, top)
        terms, scores = candidates.terms, candidates.scores
        tie = best.tie(self.counts, terms)
        return GroupRanking(self, terms[best.places], scores[best.places], tie)

    @memoised(6)
    def _standings(self, measure: Measure, top: int, shares_ties: bool) -> Callable[[np.ndarray], Standing]:
        candidates, listing, best = self._best(measure, top)
        n_ordered = 0 if shares_ties else top
        if not listing.thins_phrases:
            return partial(FarRanks(candidates, best).standing, top=n_ordered)
        every = candidates.ranked(None, listing)
        return every.standing(candidates.terms[every.places], self.counts.n_terms, n_ordered).__getitem__

    def standing(self, measure: Measure, terms: np.ndarray, top: int, shares_ties: bool = False) -> Standing:
        """However far down. A term that is not listed as typical of `own` has no rank.

        With `shares_ties`, even tied terms that fit into the list have one rank.
        """
        return self._standings(measure.in_effect, top, shares_ties)(terms)


@dataclass(frozen=True, eq=False)
class GroupRanking:
    contrast: Contrast
    terms: np.ndarray
    scores: np.ndarray
    tie: Tie | None = None

    def __len__(self) -> int:
        return len(self.terms)

    @property
    def counts(self) -> Counts:
        return self.contrast.counts

    @property
    def own(self) -> Side:
        return self.contrast.own

    @property
    def other(self) -> Side:
        return self.contrast.other

    @cached_property
    def beyond_chance(self) -> np.ndarray | None:
        """For each term, and for the side that its score points to. None against a reference."""
        own, other = (side.is_beyond_chance for side in (self.contrast, self.contrast.swapped))
        if own is None or other is None:
            return None
        return (own[self.terms] & (self.scores > 0)) | (other[self.terms] & (self.scores < 0))

    @cached_property
    def may_be_chance(self) -> np.ndarray:
        """For each term. Against a reference there is no such claim, so it holds for none."""
        return np.zeros(len(self), bool) if self.beyond_chance is None else ~self.beyond_chance

    @cached_property
    def shown_terms(self) -> np.ndarray:
        """With all those of a tie that runs past the end."""
        return np.concatenate([self.above_tie.terms, self.tie.terms]) if self.tie else self.terms

    @cached_property
    def main_documents(self) -> list[MainDocuments | None]:
        return [main_documents(self.counts, self.own.totals, term) for term in self.terms.tolist()]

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
            pd.array([None] * len(self) if self.beyond_chance is None else self.beyond_chance, "boolean"),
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
