"""One document's list, as it is being looked at, whatever the weighting."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.ranking.decisions import NO_DECISIONS, Decisions
from wordheft.ranking.keyword_lists import KeywordLists, lists_among
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import Ranking, rank_document, standing_in
from wordheft.ranking.ties import Standing
from wordheft.scoring.cells import Cells
from wordheft.scoring.weighting import Weighting


@dataclass(frozen=True, eq=False)
class DocumentView:
    counts: Counts
    document: int
    top: int
    listing: ListOptions
    # Those of all documents.
    decisions: Decisions = NO_DECISIONS

    @cached_property
    def cells(self) -> Cells:
        return Cells.of_document(self.counts, self.document)

    @cached_property
    def own_decisions(self) -> Decisions:
        return self.decisions.among({self.document})

    @property
    def first_cell(self) -> int:
        """Its place in the count matrix. Less this, a cell is a place among the document's own."""
        return int(self.counts.matrix.indptr[self.document])

    @cached_property
    def is_kept(self) -> np.ndarray:
        """For each of the document's cells."""
        kept = [each.cell for each in self.decisions.kept.get(self.document, ()) if each.cell is not None]
        return np.isin(self.first_cell + np.arange(len(self.cells)), kept)

    @property
    def n_kept(self) -> int:
        """With those that have no score."""
        return len(self.decisions.kept.get(self.document, ()))

    @property
    def is_done(self) -> bool:
        return self.document in self.decisions.done

    @memoised(4)
    def ranking(self, weighting: Weighting) -> Ranking:
        """The formula's own list, before any decision."""
        return rank_document(self.counts, weighting, self.document, self.top, self.listing)

    def standing(self, weighting: Weighting, terms: np.ndarray) -> Standing:
        """Of some of the document's terms, on the formula's own list."""
        standing = standing_in(self.counts, weighting, self.document, self.top, self.listing)
        return standing[np.searchsorted(self.cells.terms, terms)]

    @memoised(4)
    def keywords(self, weighting: Weighting) -> KeywordLists:
        """The list as it is handed in."""
        if not self.own_decisions:
            return KeywordLists(self.ranking(weighting))
        return lists_among(self.cells, weighting, self.top, self.listing, self.own_decisions)

    def keyword_standing(self, weighting: Weighting, terms: np.ndarray) -> Standing:
        """Like `standing`, on the list as it is handed in."""
        if not self.own_decisions:
            return self.standing(weighting, terms)
        standing, lists = self.standing(weighting, self.cells.terms), self.keywords(weighting)
        decided = self.own_decisions.cells - self.first_cell
        has_rank = standing.rank > 0
        passed_over = np.sort(standing.rank[decided[has_rank[decided]]])
        has_rank[decided] = False
        # An undecided word that is not listed comes after every kept one.
        n_kept = self.n_kept
        rank = (standing.rank + n_kept - np.searchsorted(passed_over, standing.rank)) * has_rank
        last = (standing.last + n_kept - np.searchsorted(passed_over, standing.last, "right")) * has_rank
        own, length = lists.ranking.above_tie, n_kept if self.is_done else max(self.top, n_kept)
        listed = np.searchsorted(self.cells.terms, own.cells.terms)
        rank[listed] = last[listed] = own.rank
        if tie := lists.ranking.tie:
            tied, first = np.searchsorted(self.cells.terms, tie.terms), length - tie.n_places + 1
            rank[tied], last[tied] = first, first + len(tie) - 1
        return Standing(rank, last, length)[np.searchsorted(self.cells.terms, terms)]
