"""Each document's keywords as tags for a spreadsheet."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordheft.counts.copies import for_copies_too
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.memo import memoised
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import Ranking, rank_cells, rank_corpus
from wordheft.scoring.cells import Cells
from wordheft.scoring.weighting import Weighting
from wordheft.wording import plural

SEPARATOR = "; "


@dataclass(frozen=True, eq=False)
class Tags:
    counts: Counts
    ranking: Ranking

    @cached_property
    def of_documents(self) -> list[str]:
        starts = np.searchsorted(self.ranking.cells.documents, np.arange(len(self.counts.documents) + 1))
        words = self.ranking.words
        return [
            SEPARATOR.join(words[a:b]) for a, b in zip(starts.tolist(), starts[1:].tolist(), strict=False)
        ]

    @cached_property
    def uses(self) -> np.ndarray:
        """In how many documents each distinct tag is used."""
        return np.unique(self.ranking.cells.terms, return_counts=True)[1]

    @property
    def used_once(self) -> int:
        return int((self.uses == 1).sum())

    @property
    def are_mostly_single(self) -> bool:
        return 2 * self.used_once > len(self.uses)

    def commonest(self, most: int) -> list[tuple[str, int]]:
        order = np.argsort(-self.uses, kind="stable")[:most]
        terms = np.unique(self.ranking.cells.terms)[order]
        return list(zip(term_names(self.counts).shown(terms), self.uses[order].tolist(), strict=True))

    def summary(self) -> str:
        """Of the table, in which a copy has the tags of its original."""
        total, tagged = len(self.counts.documents), len(np.unique(self.ranking.cells.documents))
        once = "only once"
        if self.counts.with_copies:
            rows = for_copies_too(self.counts, self.of_documents)[1]
            total, tagged, once = len(rows), sum(map(bool, rows)), "only once, apart from copies"
        return (
            f"Tagged {tagged:,} of {plural(total, 'document')} with "
            f"{plural(len(self.uses), 'different tag')}, {self.used_once:,} of them used {once}."
        )


@memoised(2)
def tags_of(
    counts: Counts, weighting: Weighting, top: int, listing: ListOptions, least_documents: int
) -> Tags:
    """Tags are drawn from the terms that `least_documents` share, which changes no score."""
    if least_documents <= 1:
        return Tags(counts, rank_corpus(counts, weighting, top, listing))
    cells = Cells.everywhere(counts)
    shared = cells.chosen(np.flatnonzero(counts.df[cells.terms] >= least_documents))
    return Tags(counts, rank_cells(shared, weighting, top, listing))
