"""Each document's keywords as tags for a spreadsheet."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from wordheft.counts.copies import for_copies_too
from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.progress import Progress, silent
from wordheft.ranking.decisions import Decisions
from wordheft.ranking.keyword_lists import KeywordLists, corpus_lists
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.weighting import Weighting
from wordheft.wording import plural

SEPARATOR = "; "


def words_by_document(lists: KeywordLists) -> list[list[str]]:
    """For every document of the corpus, best first."""
    cells, words = lists.ranking.cells, lists.ranking.words
    starts = np.searchsorted(cells.documents, np.arange(len(cells.counts.documents) + 1))
    each = [words[start:end] for start, end in pairwise(starts.tolist())]
    for document in lists.unscored:
        each[document] = [keyword.label for keyword in lists.of(document)]
    return each


@dataclass(frozen=True, eq=False)
class Tags:
    counts: Counts
    by_document: list[list[str]]

    @cached_property
    def of_documents(self) -> list[str]:
        return list(map(SEPARATOR.join, self.by_document))

    @cached_property
    def uses(self) -> Counter[str]:
        """In how many documents each tag is used."""
        return Counter(chain.from_iterable(self.by_document))

    @cached_property
    def used_once(self) -> int:
        return list(self.uses.values()).count(1)

    def summary(self) -> str:
        """Of the table, in which a copy has the tags of its original."""
        rows = for_copies_too(self.counts, self.of_documents)[1]
        once = "only once, apart from copies" if self.counts.with_copies else "only once"
        return (
            f"Tagged {sum(map(bool, rows)):,} of {plural(len(rows), 'document')} with "
            f"{plural(len(self.uses), 'different tag')}, {self.used_once:,} of them used {once}."
        )


@memoised(2)
def tags_of(
    counts: Counts,
    weighting: Weighting,
    top: int,
    listing: ListOptions,
    least_documents: int,
    decisions: Decisions,
    *,
    progress: Progress = silent,
) -> Tags:
    lists = corpus_lists(counts, weighting, top, listing, decisions, least_documents, progress)
    return Tags(counts, words_by_document(lists))
