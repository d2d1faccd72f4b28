"""All the judged queries run at once under a weighting. They are cut once, and weighed often."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import query_terms
from wordheft.errors import WordheftError
from wordheft.memo import memoised
from wordheft.ranking.order import contenders, in_order, places_within, tie_margin
from wordheft.retrieval.judged import Judged, JudgedQuery
from wordheft.retrieval.metrics import METRICS, Metric, Relevant
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored
from wordheft.scoring.weighting import Weighting

# Queries are run in blocks of about this many pairs of a query and a document, to bound the memory.
BLOCK_PAIRS = 500_000
# Which cells add up to which scores is worked out only once, if it fits into about 80 MB.
MOST_ADDENDS_KEPT = 5_000_000


@dataclass(frozen=True, eq=False)
class _RememberingCells(Cells):
    @memoised(16)
    def quantity(self, name: str, df_threshold: int) -> Any:
        return np.asarray(super().quantity(name, df_threshold), np.float64)


class Evaluation:
    def __init__(self, counts: Counts, queries: Sequence[JudgedQuery]) -> None:
        self.queries, self._relevant = queries, Relevant.of(queries)
        self._n_documents = len(counts.documents)
        asked = [_terms_of(counts, query.text) for query in queries]
        terms = np.unique(np.concatenate(asked))
        self._cells = _RememberingCells(counts, Cells.of_terms(counts, terms).where)

        # A row for each term, with the places of its cells under their documents.
        rows = np.searchsorted(terms, self._cells.terms)
        places = np.arange(len(self._cells))
        self._postings = csr_matrix((places, (rows, self._cells.documents)), (len(terms), self._n_documents))
        self._asked = [np.searchsorted(terms, own) for own in asked]
        size = max(BLOCK_PAIRS // self._n_documents, 1)
        self._blocks = [slice(start, min(start + size, len(asked))) for start in range(0, len(asked), size)]
        n_addends = np.diff(self._postings.indptr)[np.concatenate(self._asked)].sum()
        self._kept = list(map(self._addends, self._blocks)) if n_addends <= MOST_ADDENDS_KEPT else None

    def _addends(self, block: slice) -> tuple[np.ndarray, np.ndarray]:
        """Each pair of a query and a document, as often as they share a term, and that term's cell."""
        asked = self._asked[block]
        postings = self._postings[np.concatenate(asked)]
        queries = np.repeat(np.arange(len(asked)), list(map(len, asked)))
        return np.repeat(
            queries * self._n_documents, np.diff(postings.indptr)
        ) + postings.indices, postings.data

    def faults(self, weighting: Weighting) -> list[str]:
        return Scored(self._cells, weighting).faults()

    @memoised(4)
    def per_query(self, weighting: Weighting) -> dict[str, np.ndarray]:
        """Every measure, for each query."""
        ranks = self.ranks(weighting)
        return {id: measure.per_query(self._relevant, ranks) for id, measure in METRICS.items()}

    def means(self, weighting: Weighting) -> dict[str, float]:
        return {id: float(values.mean()) for id, values in self.per_query(weighting).items()}

    @memoised(3000)
    def only(self, measure: Metric, weighting: Weighting) -> np.ndarray:
        """One measure for each query, which is quicker when it looks only at the top."""
        return measure.per_query(self._relevant, self.ranks(weighting, measure.depth))

    def ranks(self, weighting: Weighting, depth: int | None = None) -> np.ndarray:
        """Each relevant document's rank: infinite if it is no hit, and perhaps if it lies below `depth`."""
        relevant, weights = self._relevant, Scored(self._cells, weighting).scores
        ranks, addends = np.empty(len(relevant.queries)), self._kept or map(self._addends, self._blocks)
        for block, (pairs, cells) in zip(self._blocks, addends, strict=True):
            size = (block.stop - block.start) * self._n_documents
            scores = np.bincount(pairs, weights.take(cells), size).reshape(-1, self._n_documents)
            here = slice(*np.searchsorted(relevant.queries, [block.start, block.stop]))
            ranks[here] = _ranks_in(
                scores, relevant.queries[here] - block.start, relevant.documents[here], depth
            )
        return ranks


def _ranks_in(scores: np.ndarray, rows: np.ndarray, columns: np.ndarray, depth: int | None) -> np.ndarray:
    """The ranks of some places in their rows. Only what stands as high as the lowest of them is sorted."""
    own = np.nan_to_num(scores[rows, columns].astype(float))
    floors = np.full(len(scores), np.inf)
    with np.errstate(over="ignore"):
        np.minimum.at(floors, rows, np.where(own == 0, np.inf, own - 10 * tie_margin(own)))
    variants = np.flatnonzero(scores >= floors[:, None])
    variants = variants[scores.ravel()[variants] != 0]
    values, rival_rows = np.nan_to_num(scores.ravel()[variants]), variants // scores.shape[1]
    if depth:
        kept = contenders(values, np.searchsorted(rival_rows, np.arange(len(scores) + 1)), depth)
        variants, values, rival_rows = variants[kept], values[kept], rival_rows[kept]
    order = in_order(values, np.zeros(len(values), int), rival_rows)[0]
    ranks = np.full(len(variants) + 1, np.inf)
    ranks[order] = places_within(rival_rows)
    wanted = rows * scores.shape[1] + columns
    at = np.searchsorted(variants, wanted)
    return np.where(np.append(variants, -1)[at] == wanted, ranks[at], np.inf)


@memoised(20_000)
def _terms_of(counts: Counts, text: str) -> np.ndarray:
    """Remembered, so that one more mark does not cut every query again."""
    return np.array([word.term for word in query_terms(counts, text) if word.term is not None], np.intp)


@memoised(2)
def evaluation_of(counts: Counts, judged: Judged) -> Evaluation:
    if not judged.can_be_measured:
        raise WordheftError(judged.why_not_measured())
    return Evaluation(counts, judged.measured)
