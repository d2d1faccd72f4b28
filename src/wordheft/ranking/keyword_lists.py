"""The lists as they are handed in: the formula's ranking, with the user's decisions applied."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordheft.counts.counts import Counts
from wordheft.progress import Progress, silent
from wordheft.ranking.decisions import NO_DECISIONS, Decisions, Mark
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.order import in_order, places_within
from wordheft.ranking.ranking import Ranking, candidates_among, rank_cells, rank_in_blocks
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored
from wordheft.scoring.weighting import Weighting


class Keyword(NamedTuple):
    rank: int
    # What the list calls it, and the word that this stands for. They differ once it is renamed.
    label: str
    word: str
    # Its row in the ranking. A word that is not counted in the document has none, and so no score.
    row: int | None
    mark: Mark | None
    # Whether it has its place by the alphabet alone, in a tie that runs past the end of the list.
    is_folded: bool = False


@dataclass(frozen=True, eq=False)
class KeywordLists:
    """A list runs by score. Kept words that have none follow, and last a tie that runs past its end."""

    # The keywords that have a score, under the names that the user gave them.
    ranking: Ranking
    decisions: Decisions = NO_DECISIONS

    def __len__(self) -> int:
        return len(self.ranking) + sum(map(len, self.unscored.values()))

    @property
    def document(self) -> int:
        """Of a single list."""
        cells = self.ranking.cells
        return int(cells.documents[0]) if cells.document is None else cells.document

    @cached_property
    def unscored(self) -> dict[int, list[Mark]]:
        """By document."""
        kept = self.decisions.kept.items()
        each = ((document, [one.mark for one in own if one.cell is None]) for document, own in kept)
        return {document: marks for document, marks in each if marks}

    @cached_property
    def _marks(self) -> dict[int, Mark]:
        """By row."""
        kept = _kept_cells(self.decisions)
        cells = self.ranking.cells.places
        return {row: kept[int(cells[row])] for row in np.flatnonzero(np.isin(cells, list(kept))).tolist()}

    def of(self, document: int) -> list[Keyword]:
        ranking = self.ranking
        rows = range(*np.searchsorted(ranking.cells.documents, [document, document + 1]).tolist())
        entries: list[tuple[int | None, Mark | None]] = [(row, self._marks.get(row)) for row in rows]
        words = ranking.words
        n_above = len(rows) - int(np.count_nonzero(ranking.is_folded[rows.start : rows.stop]))
        entries[n_above:n_above] = [(None, mark) for mark in self.unscored.get(document, ())]
        return [
            Keyword(rank, mark.label, mark.word, row, mark)
            if mark
            else Keyword(rank, word := words[row or 0], word, row, None, rank > n_above)
            for rank, (row, mark) in enumerate(entries, 1)
        ]

    def table(self) -> pd.DataFrame:
        """Where there are decisions, a last column names them."""
        table, ranking = self.ranking.table(), self.ranking
        if not self.decisions:
            return table
        told = np.full(len(table), "", object)
        told[list(self._marks)] = [_told(mark) for mark in self._marks.values()]
        table = table.assign(decision=pd.array(told, dtype="str"))
        owners = [document for document, marks in self.unscored.items() for _ in marks]
        if not owners:
            return table
        marks = [mark for own in self.unscored.values() for mark in own]
        unscored = {
            "document": [ranking.cells.counts.documents[document] for document in owners],
            "term": [mark.label for mark in marks],
            "decision": [_told(mark) for mark in marks],
        }
        table = table.astype({"count": "Int64", "df": "Int64"})
        table = pd.concat([table, pd.DataFrame(unscored, dtype="str")])
        documents = np.concatenate([ranking.cells.documents, owners])
        order = np.lexsort((np.concatenate([2 * ranking.is_folded, np.ones(len(owners))]), documents))
        return table.iloc[order].assign(rank=places_within(documents[order])).reset_index(drop=True)


def _told(mark: Mark) -> str:
    return f"renamed from {mark.word}" if mark.name else mark.kind


def _kept_cells(decisions: Decisions) -> dict[int, Mark]:
    return {one.cell: one.mark for own in decisions.kept.values() for one in own if one.cell is not None}


def lists_among(
    cells: Cells, weighting: Weighting, top: int | None, listing: ListOptions, decisions: Decisions
) -> KeywordLists:
    """Every kept keyword is listed, and the best undecided ones of `cells` fill the places that remain."""
    if not decisions:
        return KeywordLists(rank_cells(cells, weighting, top, listing))
    filling, is_folded, folded = _filling(cells, weighting, top, listing, decisions)
    kept = _kept_cells(decisions)
    own = np.union1d(filling[~is_folded], list(kept)).astype(int)
    unordered = Scored(Cells(cells.counts, own, cells.document), weighting)
    order, groups = in_order(unordered.before_norm, unordered.cells.count, unordered.cells.documents)

    listed = Cells(cells.counts, np.concatenate([own[order], filling[is_folded]]), cells.document)
    by_document = np.argsort(listed.documents, kind="stable")
    listed = listed.chosen(by_document)
    tied = np.concatenate([np.bincount(groups)[groups] > 1, np.ones(is_folded.sum(), bool)])[by_document]
    names = {cell: mark.label for cell, mark in kept.items()}
    rank = places_within(listed.documents)
    ranking = Ranking(Scored(listed, weighting), rank, tied, by_document >= len(own), folded, names)
    return KeywordLists(ranking, decisions)


def _filling(
    cells: Cells, weighting: Weighting, top: int | None, listing: ListOptions, decisions: Decisions
) -> tuple[np.ndarray, np.ndarray, Cells]:
    """The undecided cells that are listed, which of them are in a tie past the end, and all of such ties."""
    candidates, most = candidates_among(cells, weighting, listing), top or cells.counts.n_terms
    room = np.full(len(cells.counts.documents), most)
    room[list(decisions.kept)] -= np.array([len(own) for own in decisions.kept.values()], int)
    room[list(decisions.done)] = 0
    places, groups = candidates.in_order(most + decisions.most_passed_over, listing)
    is_undecided = ~np.isin(cells.chosen(places).places, decisions.cells)
    places, groups = places[is_undecided], groups[is_undecided]
    best = candidates.cut(places, groups, room[cells.documents[places]])
    return cells.chosen(best.places).places, best.is_folded, cells.chosen(best.folded)


def lists_of(
    counts: Counts,
    weighting: Weighting,
    documents: np.ndarray,
    top: int | None,
    listing: ListOptions,
    decisions: Decisions,
) -> KeywordLists:
    cells = Cells.of_documents(counts, documents)
    return lists_among(cells, weighting, top, listing, decisions.among(set(documents.tolist())))


def corpus_lists(
    counts: Counts,
    weighting: Weighting,
    top: int | None,
    listing: ListOptions,
    decisions: Decisions,
    least_documents: int = 1,
    progress: Progress = silent,
) -> KeywordLists:
    """A keyword that was not kept is listed only if `least_documents` share it, which changes no score."""

    def of_block(cells: Cells) -> Ranking:
        own = decisions.among(cells.rows)
        if least_documents > 1:
            cells = cells.chosen(np.flatnonzero(counts.df[cells.terms] >= least_documents))
        return lists_among(cells, weighting, top, listing, own).ranking

    return KeywordLists(rank_in_blocks(counts, top, of_block, progress), decisions)
