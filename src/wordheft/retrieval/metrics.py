"""The measures of a ranking, as trec_eval takes them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordheft.ranking.order import places_within
from wordheft.retrieval.judged import JudgedQuery

_NDCG_DEPTH, _RECALL_DEPTH = 10, 100


@dataclass(frozen=True, eq=False)
class Relevant:
    """Every relevant document that the corpus has, query by query."""

    judged: Sequence[JudgedQuery]
    queries: np.ndarray
    documents: np.ndarray
    grades: np.ndarray

    @classmethod
    def of(cls, judged: Sequence[JudgedQuery]) -> Relevant:
        triples = [
            (place, document, grade)
            for place, query in enumerate(judged)
            for document, grade in query.grades.items()
            if grade > 0
        ]
        queries, documents, grades = np.array(triples, float).reshape(-1, 3).T
        return cls(judged, queries.astype(np.intp), documents.astype(np.intp), grades)

    @cached_property
    def totals(self) -> np.ndarray:
        return np.array([len(query.relevant_grades) for query in self.judged])

    @cached_property
    def ideal_gains(self) -> np.ndarray:
        best = (query.relevant_grades[:_NDCG_DEPTH] for query in self.judged)
        return np.array([(grades / np.log2(np.arange(len(grades)) + 2)).sum() for grades in best])

    def summed(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.queries, values, len(self.judged))


# Each takes the ranks of the relevant documents, infinite for one that is no hit, and gives a value a query.
def _ndcg(relevant: Relevant, ranks: np.ndarray) -> np.ndarray:
    gains = relevant.grades / np.log2(ranks + 1) * (ranks <= _NDCG_DEPTH)
    return relevant.summed(gains) / relevant.ideal_gains


def _average_precision(relevant: Relevant, ranks: np.ndarray) -> np.ndarray:
    rising = ranks[np.lexsort((ranks, relevant.queries))]
    return relevant.summed(places_within(relevant.queries) / rising) / relevant.totals


def _reciprocal_rank(relevant: Relevant, ranks: np.ndarray) -> np.ndarray:
    best = np.zeros(len(relevant.judged))
    np.maximum.at(best, relevant.queries, 1 / ranks)
    return best


def _recall(relevant: Relevant, ranks: np.ndarray) -> np.ndarray:
    return relevant.summed(ranks <= _RECALL_DEPTH) / relevant.totals


@dataclass(frozen=True)
class Metric:
    id: str
    label: str
    meaning: str
    # How far down a ranking it looks; None for all the way.
    depth: int | None
    per_query: Callable[[Relevant, np.ndarray], np.ndarray]


METRICS = {
    measure.id: measure
    for measure in (
        Metric("ndcg@10", "nDCG@10", "how near the top ten come to the best order", _NDCG_DEPTH, _ndcg),
        Metric("map", "MAP", "how high all the good hits stand", None, _average_precision),
        Metric("mrr", "MRR", "how soon the first good hit comes", None, _reciprocal_rank),
        Metric("recall@100", "recall@100", "how many good hits the top 100 hold", _RECALL_DEPTH, _recall),
    )
}
NDCG = METRICS["ndcg@10"]
