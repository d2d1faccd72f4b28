"""What another weighting does to the lists as they are handed in."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.ranking.decisions import Decisions
from wordheft.ranking.hiding import is_hidden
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


class ComparedLists(NamedTuple):
    """All steps of a drag share it, and so whatever is kept under it."""

    top: int
    listing: ListOptions
    decisions: Decisions
    # None is all. A tie's words are known in full only where the documents are named.
    documents: tuple[int, ...] | None

    @property
    def depth(self) -> int:
        """Of the shortlist. Most ties end within the few places that rounding adds."""
        return -(-(self.top + self.decisions.most_passed_over) // 20) * 20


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
    # Tied words whose places have gone to those that entered.
    gave_way: Cells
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
        lost = Cells(
            self.left.counts, np.concatenate([self.left.where, self.now_tied.where, self.gave_way.where])
        )
        came_in = "came in" + " (most for tied ones)" * (2 * len(self.gave_way) > len(self.entered))
        moves = {came_in: self.entered, "dropped out": self.left, "fell into a tie": self.now_tied}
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
    changes = changes_in(counts, ComparedLists(top, listing, decisions, sample), before, after)
    if without is None:
        return changes
    entered, left, now_tied, gave_way = (
        cells.chosen(np.flatnonzero(cells.documents != without))
        for cells in (changes.entered, changes.left, changes.now_tied, changes.gave_way)
    )
    others = changes.documents[changes.documents != without]
    return ListChanges(
        changes.lists, others, n_documents - 1, entered, left, now_tied, gave_way, is_of_others=True
    )


def changes_in(counts: Counts, which: ComparedLists, before: Weighting, after: Weighting) -> ListChanges:
    (had, had_tied), lists = _ranked(counts, which, before), _lists(counts, which, after, before)
    has = lists.ranking.above_tie.cells.places
    lost = np.setdiff1d(had, has, assume_unique=True)
    is_tied = np.isin(lost, lists.ranking.folded.places)
    entered, left, now_tied = (
        Cells(counts, where)
        for where in (np.setdiff1d(has, had, assume_unique=True), lost[~is_tied], lost[is_tied])
    )
    gone = Cells(counts, np.setdiff1d(had_tied, lists.ranking.cells.places, assume_unique=True))
    gave_way = gone.chosen(np.flatnonzero(np.isin(gone.documents, entered.documents)))
    compared = np.arange(len(counts.documents)) if which.documents is None else np.array(which.documents)
    return ListChanges(lists, compared, len(counts.documents), entered, left, now_tied, gave_way)


@memoised(4)
def _ranked(counts: Counts, which: ComparedLists, weighting: Weighting) -> tuple[np.ndarray, np.ndarray]:
    """The cells that have a rank of their own, list by list, and the tied ones that fill the lists."""
    ranking = _lists(counts, which, weighting).ranking
    cells = ranking.cells.places
    return cells[~ranking.is_folded], cells[ranking.is_folded]


def _lists(
    counts: Counts, which: ComparedLists, weighting: Weighting, before: Weighting | None = None
) -> KeywordLists:
    top, listing, decisions, documents = which
    if documents is not None:
        decisions = decisions.among(set(documents))

    def among(cells: Cells) -> KeywordLists:
        return lists_among(cells, weighting, top, listing, decisions)

    # A corpus that needs a sample is too large to be given a shortlist.
    if _sample(counts) or isinstance(corpus_cells(counts, weighting, which.depth, listing).where, slice):
        return among(Cells.everywhere(counts) if documents is None else _cells_of(counts, documents))
    short = _shortlist(counts, which, weighting.df_threshold, before)
    lists = among(short)
    if documents is None:
        return lists
    # A tie that reaches the end of the shortlist may go on, so its document is ranked in full.
    deep = [
        document
        for document, tie in lists.ranking.ties.items()
        if tie.rank + len(tie) - 1 + 2 * len(decisions.of(document)) > which.depth
    ]
    if not deep:
        return lists
    parts = [
        short.chosen(np.flatnonzero(~np.isin(short.documents, deep))),
        Cells.of_documents(counts, np.array(deep)),
    ]
    return among(Cells(counts, np.sort(np.concatenate([each.where for each in parts]), kind="stable")))


@memoised(4)
def _shortlist(counts: Counts, which: ComparedLists, df_threshold: int, before: Weighting | None) -> Cells:
    """With the words that were listed `before`, since it may lack one that has fallen into a tie."""
    cells = shortlist(counts, Weighting(df_threshold=df_threshold), which.depth, which.listing)
    if which.documents is not None:
        cells = cells.chosen(np.flatnonzero(np.isin(cells.documents, which.documents)))
    cells = _narrowed(cells, df_threshold, which)
    if before is None:
        return cells
    short, had = cells.places, np.sort(_ranked(counts, which, before)[0])
    lacking = had[~np.isin(had, short)]
    return Cells(counts, np.insert(short, np.searchsorted(short, lacking), lacking))


def _narrowed(cells: Cells, df_threshold: int, which: ComparedLists) -> Cells:
    """Without each cell that more than `depth` others beat in both count and df. A shortlist keeps many."""
    cells = cells.chosen(np.flatnonzero(~is_hidden(cells.counts, which.listing)[cells.terms]))
    order = np.lexsort((-cells.count, cells.documents))
    # Lowering each document's dfs below all earlier ones restarts the running minimum.
    df = cells.quantity("df", df_threshold).astype(float)
    df = (df - cells.documents * (df.max(initial=0) + 1))[order]
    # Each round takes away the lowest df so far, and so finds the next lowest.
    rest, rivals_df = df, np.full(len(df), np.inf)
    for _ in range(which.depth + 1):
        rivals_df[1:] = np.minimum.accumulate(rest[:-1])
        rest = np.maximum(rest, rivals_df)
    return cells.chosen(np.sort(order[df < rivals_df]))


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
