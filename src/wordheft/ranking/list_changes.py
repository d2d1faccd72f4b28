"""What another weighting does to the lists as they are handed in."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.ranking.decisions import Decisions
from wordheft.ranking.keyword_lists import KeywordLists, lists_among
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import corpus_cells
from wordheft.ranking.word_traits import differing_traits
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored
from wordheft.scoring.weighting import Weighting
from wordheft.wording import plural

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
        """For each document of the corpus, how many places on its list have changed hands."""

        def per_document(cells: Cells) -> np.ndarray:
            return np.bincount(cells.documents, minlength=len(cells.counts.documents))

        return np.maximum(per_document(self.entered), per_document(self.left) + per_document(self.now_tied))

    @property
    def n_changed(self) -> int:
        return int(np.count_nonzero(self.sizes))

    def sentence(self) -> str:
        """How many lists have changed, and which way."""
        n_lists, kind = len(self.documents), "other list" if self.is_of_others else "list"
        if not n_lists:
            return f"There is no {kind}."
        sample = f"In a fixed sample of {n_lists:,} of the {plural(self.out_of, kind)}, "
        if not self.n_changed:
            lists = f"{sample}none" if n_lists < self.out_of else f"No {kind}"
            return f"{lists} has gained or lost a word."
        if n_lists < self.out_of:
            return f"{sample}{self.n_changed:,} changed. {self._which_way()}"
        return f"{self.n_changed:,} of {plural(n_lists, kind)} changed. {self._which_way()}"

    def _which_way(self) -> str:
        lost = Cells(self.left.counts, np.concatenate([self.left.where, self.now_tied.where]))
        if not len(self.entered):
            fates = {"dropped out": len(self.left), "fell into a tie at the end": len(self.now_tied)}
            told = " and ".join(f"{number:,} {fate}" for fate, number in fates.items() if number)
            return f"No word is new, but {told}."
        fact, weighting = f"{plural(len(self.entered), 'word')} came in", self.lists.ranking.scored.weighting
        traits = (
            differing_traits(Scored(self.entered, weighting), Scored(lost, weighting)) if len(lost) else ""
        )
        typically = "typically " * (len(self.entered) > 1)
        return f"{fact}, {typically}{traits} than what dropped out." if traits else f"{fact}."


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
    had = _ranked_before(counts, top, listing, decisions, before, documents)
    lists = _lists(counts, top, listing, decisions, after, documents, had)
    has = np.asarray(lists.ranking.above_tie.cells.where)
    lost = had[~np.isin(had, has)]
    is_tied = np.isin(lost, np.asarray(lists.ranking.folded.where))
    entered, left, now_tied = (
        Cells(counts, where) for where in (has[~np.isin(has, had)], lost[~is_tied], lost[is_tied])
    )
    compared = np.arange(len(counts.documents)) if documents is None else np.array(documents)
    return ListChanges(lists, compared, len(counts.documents), entered, left, now_tied)


@memoised(4)
def _ranked_before(
    counts: Counts,
    top: int,
    listing: ListOptions,
    decisions: Decisions,
    weighting: Weighting,
    documents: tuple[int, ...] | None,
) -> np.ndarray:
    """The cells that have a rank of their own, in order. All steps of a drag ask for the same."""
    lists = _lists(counts, top, listing, decisions, weighting, documents, np.zeros(0, int))
    return np.sort(np.asarray(lists.ranking.above_tie.cells.where))


def _lists(
    counts: Counts,
    top: int,
    listing: ListOptions,
    decisions: Decisions,
    weighting: Weighting,
    documents: tuple[int, ...] | None,
    followed: np.ndarray,
) -> KeywordLists:
    """A shortlist lacks some words of a tie, so the `followed` cells are added to it."""
    if documents is not None:
        return lists_among(
            _cells_of(counts, documents), weighting, top, listing, decisions.among(set(documents))
        )
    cells = corpus_cells(counts, weighting, top + decisions.most_passed_over, listing)
    if not isinstance(cells.where, slice):
        places = np.searchsorted(cells.where, followed)
        is_lacking = places == np.searchsorted(cells.where, followed, side="right")
        cells = Cells(counts, np.insert(cells.where, places[is_lacking], followed[is_lacking]))
    return lists_among(cells, weighting, top, listing, decisions)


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
