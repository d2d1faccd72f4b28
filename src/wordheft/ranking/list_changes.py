"""What another weighting does to the lists as they are handed in."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.ranking.decisions import Decisions
from wordheft.ranking.keyword_lists import KeywordLists, lists_among
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import corpus_cells, shortlist
from wordheft.ranking.word_traits import differing_traits
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored
from wordheft.scoring.weighting import Weighting
from wordheft.wording import listed, plural

# Past either, a corpus is too slow to rank for each step of a drag, and a sample stands for it.
MOST_DOCUMENTS, MOST_CELLS = 1_000, 2_000_000
# A sample has no shortlist, so each of its cells costs more.
SAMPLE_CELLS = 500_000
_SMALLEST_SAMPLE = 10


@dataclass(frozen=True, eq=False)
class ListChanges:
    """A place in a tie past the end of a list is no rank, so which words the alphabet takes is no change."""

    lists: KeywordLists
    # The documents that were compared, and how many they stand for.
    documents: np.ndarray
    out_of: int
    # Words that have gained a rank of their own.
    entered: Cells
    # Words that have lost theirs: altogether, or to the tie at the end.
    left: Cells
    now_tied: Cells
    # Whether one document was left out.
    is_of_others: bool = False

    @cached_property
    def sizes(self) -> np.ndarray:
        """For each document of the corpus, how many words have entered or left its list."""
        return _per_document(self.entered) + _per_document(self.left)

    @cached_property
    def changed(self) -> np.ndarray:
        """The documents, the most changed first. Those whose words only fell into a tie come last."""
        changed = np.flatnonzero(self.sizes + _per_document(self.now_tied))
        return changed[np.argsort(-self.sizes[changed], kind="stable")]

    @property
    def n_changed(self) -> int:
        return len(self.changed)

    def sentence(self) -> str:
        """How many lists have changed, and which way."""
        n_lists, kind = len(self.documents), "other list" if self.is_of_others else "list"
        if not n_lists:
            return f"There is no {kind}."
        sample = f"In a fixed sample of {n_lists:,} of the {plural(self.out_of, kind)}, "
        if not self.n_changed:
            lists = f"{sample}none" if n_lists < self.out_of else f"No {kind}"
            return f"{lists} has gained or lost a word."
        changed = f"{self.n_changed:,} of {plural(n_lists, kind)}"
        changed = f"{sample}{self.n_changed:,}" if n_lists < self.out_of else changed
        lost = Cells(self.left.counts, np.concatenate([self.left.where, self.now_tied.where]))
        moves = {"came in": self.entered, "dropped out": self.left, "fell into a tie": self.now_tied}
        (how, cells), *more = ((how, cells) for how, cells in moves.items() if len(cells))
        told = [f"{plural(len(cells), 'word')} {how}", *(f"{len(cells):,} {how}" for how, cells in more)]
        return f"{changed} changed: {listed(told)}. {self._which_way(lost)}".strip()

    def _which_way(self, lost: Cells) -> str:
        ranking = self.lists.ranking
        if len(self.entered):
            what, these, those, than = "What came in", self.entered, lost, ""
        else:
            there = np.flatnonzero(np.isin(ranking.cells.documents, self.changed))
            what, these, those, than = "What went", lost, ranking.cells.chosen(there), " than what is listed"
        if not len(those):
            return ""
        traits = differing_traits(*(Scored(each, ranking.scored.weighting) for each in (these, those)))
        return traits and f"{what} is {'typically ' * (len(these) > 1)}{traits}{than}."


def _per_document(cells: Cells) -> np.ndarray:
    return np.bincount(cells.documents, minlength=len(cells.counts.documents))


def list_changes(
    counts: Counts,
    top: int,
    listing: ListOptions,
    decisions: Decisions,
    before: Weighting,
    after: Weighting,
    *,
    without: int | None = None,
) -> ListChanges:
    """Of the whole corpus, or of a fixed sample of a large one. `without` is a document to leave out."""
    sample, n_documents = _sample(counts), len(counts.documents)
    changes = changes_in(counts, top, listing, decisions, before, after, sample)
    if without is None:
        return changes
    entered, left, now_tied = (
        cells.chosen(np.flatnonzero(cells.documents != without))
        for cells in (changes.entered, changes.left, changes.now_tied)
    )
    others = changes.documents[changes.documents != without]
    return ListChanges(changes.lists, others, n_documents - 1, entered, left, now_tied, is_of_others=True)


def changes_in(
    counts: Counts,
    top: int,
    listing: ListOptions,
    decisions: Decisions,
    before: Weighting,
    after: Weighting,
    documents: tuple[int, ...] | None,
) -> ListChanges:
    """Of these documents, whose ties are then known in full, or else of all."""
    scope = _Scope(top, listing, decisions, documents)
    had, lists = _ranked(counts, scope, before), _lists(counts, scope, after, before)
    has = np.asarray(lists.ranking.above_tie.cells.where)
    lost = np.setdiff1d(had, has, assume_unique=True)
    is_tied = np.isin(lost, np.asarray(lists.ranking.folded.where))
    entered, left, now_tied = (
        Cells(counts, where)
        for where in (np.setdiff1d(has, had, assume_unique=True), lost[~is_tied], lost[is_tied])
    )
    compared = np.arange(len(counts.documents)) if documents is None else np.array(documents)
    return ListChanges(lists, compared, len(counts.documents), entered, left, now_tied)


class _Scope(NamedTuple):
    """Which lists are compared. All steps of a drag share it, and so whatever is kept under it."""

    top: int
    listing: ListOptions
    decisions: Decisions
    documents: tuple[int, ...] | None

    @property
    def depth(self) -> int:
        return self.top + self.decisions.most_passed_over


@memoised(4)
def _ranked(counts: Counts, scope: _Scope, weighting: Weighting) -> np.ndarray:
    """The cells that have a rank of their own, list by list."""
    return np.asarray(_lists(counts, scope, weighting).ranking.above_tie.cells.where)


def _lists(
    counts: Counts, scope: _Scope, weighting: Weighting, before: Weighting | None = None
) -> KeywordLists:
    top, listing, decisions, documents = scope
    if documents is not None:
        return lists_among(
            _cells_of(counts, documents), weighting, top, listing, decisions.among(set(documents))
        )
    cells = corpus_cells(counts, weighting, scope.depth, listing)
    if before and not isinstance(cells.where, slice):
        cells = _shortlist_since(counts, scope, before, weighting.df_threshold)
    return lists_among(cells, weighting, top, listing, decisions)


@memoised(2)
def _shortlist_since(counts: Counts, scope: _Scope, before: Weighting, df_threshold: int) -> Cells:
    """With the words that were listed `before`, since a shortlist may lack one that has fallen into a tie."""
    short = np.asarray(
        shortlist(counts, Weighting(df_threshold=df_threshold), scope.depth, scope.listing).where
    )
    had = np.sort(_ranked(counts, scope, before))
    lacking = had[~np.isin(had, short)]
    return Cells(counts, np.insert(short, np.searchsorted(short, lacking), lacking))


@memoised(2)
def _cells_of(counts: Counts, documents: tuple[int, ...]) -> Cells:
    return Cells.of_documents(counts, np.array(documents))


@memoised(1)
def _sample(counts: Counts) -> tuple[int, ...] | None:
    """None for a corpus that is counted whole."""
    n_cells = np.diff(counts.matrix.indptr)
    if len(n_cells) <= MOST_DOCUMENTS and n_cells.sum() <= MOST_CELLS:
        return None
    drawn = np.random.default_rng(0).permutation(len(n_cells))[:MOST_DOCUMENTS]
    n_fitting = int(np.searchsorted(np.cumsum(n_cells[drawn]), SAMPLE_CELLS, side="right"))
    return tuple(sorted(drawn[: max(n_fitting, _SMALLEST_SAMPLE)].tolist()))
