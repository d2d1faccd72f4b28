"""How a query's hits moved from the baseline to the current weighting, and which term moved each."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from wordheft.retrieval.hits import Query, SearchHits, best_hits
from wordheft.scoring.weighting import Weighting


@dataclass(frozen=True)
class HitShift:
    """A rank of 0 is a document that is no hit."""

    document: int
    rank: int
    baseline_rank: int
    score: float
    # What each of the query's terms adds to the score.
    parts: np.ndarray
    # The place among the query's terms of the one that did most to move it.
    cause: int | None


def hit_shifts(
    query: Query, weighting: Weighting, baseline: Weighting, top: int, also: Collection[int] = ()
) -> list[HitShift]:
    """The top hits under either weighting and the documents in `also`, in the current order."""
    now, before = (_Standing(query, best_hits(query, each, None)) for each in (weighting, baseline))
    shown = {*now.hits.documents[:top].tolist(), *before.hits.documents[:top].tolist(), *also}
    return [
        HitShift(
            document,
            int(now.ranks[document]),
            int(before.ranks[document]),
            float(now.parts[now.ranks[document]].sum()),
            now.parts[now.ranks[document]],
            _cause(document, now, before),
        )
        for document in sorted(
            shown, key=lambda at: (now.ranks[at] or np.inf, before.ranks[at] or np.inf, at)
        )
    ]


class _Standing:
    def __init__(self, query: Query, hits: SearchHits) -> None:
        self.hits = hits
        self.ranks = np.zeros(len(query.cells.counts.documents), int)
        self.ranks[hits.documents] = np.arange(1, len(hits.documents) + 1)
        # By rank, so that rank 0 has no parts.
        self.parts = np.vstack([np.zeros(len(query.terms)), hits.parts])
        self.places = np.where(self.ranks, self.ranks, np.inf)

    def lead(self, document: int, variants: np.ndarray) -> np.ndarray:
        """For each term, how far the document is ahead of its rivals, as a share of their scores together."""
        own, theirs = self.parts[self.ranks[document]], self.parts[self.ranks[variants]]
        size = np.abs(own).sum() + np.abs(theirs).sum(axis=1, keepdims=True)
        return np.divide(own - theirs, size, out=np.zeros_like(theirs), where=size > 0).sum(axis=0)


def _cause(document: int, now: _Standing, before: _Standing) -> int | None:
    """The term that most changed the document's lead over those with which it changed places.

    Scores under two weightings have different scales, so a term's own rise would tell nothing.
    """
    if now.ranks[document] == before.ranks[document]:
        return None
    higher, lower = (now, before) if now.places[document] < before.places[document] else (before, now)
    variants = np.flatnonzero(
        (lower.places < lower.places[document]) & (higher.places > higher.places[document])
    )
    if not len(variants):
        # It became a hit, or ceased to be one, without passing any other.
        return int(np.abs(higher.parts[higher.ranks[document]]).argmax())
    return int((higher.lead(document, variants) - lower.lead(document, variants)).argmax())
