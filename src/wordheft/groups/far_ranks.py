"""How far down a list a few terms stand. That takes the order of the scores, but not of all their terms."""

from __future__ import annotations

import numpy as np

from wordheft.ranking.listing import Best, Candidates
from wordheft.ranking.order import tie_margin
from wordheft.ranking.ties import Standing


class FarRanks:
    """Of a single list that leaves out no parts of phrases, and whose `best` are known."""

    def __init__(self, candidates: Candidates, best: Best) -> None:
        self._scores = np.full(candidates.counts.n_terms, -np.inf)
        self._scores[candidates.terms] = candidates.scores
        self._rising = np.sort(candidates.scores[candidates.scores > -np.inf])
        is_apart = np.diff(self._rising) > tie_margin(self._rising[1:])
        # Among the rising scores: where each run of tied ones starts, and where the last ends.
        self._bounds = np.flatnonzero(np.concatenate([[True], is_apart, [True]]))
        self._own_ranks = dict(zip(candidates.terms[best.places].tolist(), best.rank.tolist(), strict=True))

    def standing(self, terms: np.ndarray, top: int) -> Standing:
        """A tie that fits into the `top` keeps its order."""
        scores = self._scores[terms]
        runs = self._bounds.searchsorted(self._rising.searchsorted(scores), "right")
        n_listed, is_listed = len(self._rising), scores > -np.inf
        first = (n_listed - self._bounds[runs] + 1) * is_listed
        last = (n_listed - self._bounds[runs - 1]) * is_listed
        fits = is_listed & (last <= top)
        first[fits] = last[fits] = [self._own_ranks[term] for term in terms[fits].tolist()]
        return Standing(first, last, top)
