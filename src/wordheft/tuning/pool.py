"""The cells that contend for the marked documents' lists, on which a setting is tried in milliseconds."""

from __future__ import annotations

from functools import cache, cached_property, lru_cache, partial
from typing import Any

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.denials import are_denials
from wordheft.memo import memoised
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.order import places_within
from wordheft.ranking.repeats import losers_of_pairs, parts_and_wholes, phrase_bonuses, with_bonuses
from wordheft.scoring.cells import Cells
from wordheft.scoring.expression import Node, evaluate, factors, names_in
from wordheft.scoring.formula import formula_of
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.climbing import Setting
from wordheft.tuning.matching import Matches
from wordheft.tuning.quality import Quality, cell_groups, precision_recall_f

_FACTORS_KEPT = 40
# Far above rounding noise, and far below a real difference.
_TIE_NUDGE = 1e-13
# How sharply a place on the list fades past the k-th.
_SHARPNESS = 5


class CandidatePool:
    """One row for each document, with its cells in the order in which they win ties."""

    def __init__(
        self, counts: Counts, documents: np.ndarray, places: np.ndarray, listing: ListOptions
    ) -> None:
        places = places[~is_hidden(counts, listing)[counts.matrix.indices[places]]]
        self._places, self._cells = places, Cells(counts, places)
        self._rows = np.searchsorted(documents, self._cells.documents)
        order = np.lexsort((-self._cells.count, self._rows))
        self._columns = np.empty(len(places), np.intp)
        self._columns[order] = places_within(self._rows[order]) - 1
        self._shape = (len(documents), int(self._columns.max(initial=0)) + 1)
        self.slots = self._rows * self._shape[1] + self._columns
        self._row_starts = np.arange(self._shape[0])[:, None] * self._shape[1]
        self._quantity = cache(partial(_quantity_at, cell_groups(counts, documents), places))
        self._factor = lru_cache(_FACTORS_KEPT)(self._evaluate)

    def _evaluate(self, node: Node, df_threshold: int) -> Any:
        return evaluate(node, {name: self._quantity(name, df_threshold) for name in names_in(node)})

    def _scores(self, weighting: Weighting) -> np.ndarray:
        scores = np.ones(len(self._cells))
        with np.errstate(all="ignore"):
            for node in factors(formula_of(weighting).before_norm):
                scores *= self._factor(node, weighting.df_threshold)
        return scores

    @cached_property
    def _parts_and_wholes(self) -> np.ndarray:
        """The slots of each term and of each phrase of its document that holds it."""
        cells, counts = self._cells, self._cells.counts
        keys = self._rows * counts.n_terms + cells.terms
        units = counts.term_index.units[cells.terms]
        sizes = (units > 0).sum(axis=1)
        pairs = [np.zeros((2, 0), np.intp)]
        for end in range(1, units.shape[1] + 1):
            for start in range(end):
                wholes = np.flatnonzero((end <= sizes) & (end - start < sizes))
                terms = counts.term_index.rows_of(units[wholes, start:end])
                wanted = self._rows[wholes] * counts.n_terms + terms
                parts = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
                pairs.append(np.array([parts, wholes])[:, (terms >= 0) & (keys[parts] == wanted)])
        return self.slots[np.concatenate(pairs, axis=1)]

    @cached_property
    def _overlapping(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The slots of each pair of terms of which only one is listed, each slot's bonus, and the denials."""
        counts, terms = self._cells.counts, self._cells.terms
        of_slots = np.ones(self._shape[0] * self._shape[1])
        of_slots[self.slots] = phrase_bonuses(counts, terms)
        is_denial = np.zeros(len(of_slots), bool)
        is_denial[self.slots] = are_denials(counts, terms)
        return self.slots[parts_and_wholes(counts, terms, self._rows)], of_slots, is_denial

    def _second_entries(self, keys: np.ndarray) -> np.ndarray:
        (parts, wholes), of_slots, is_denial = self._overlapping
        strengths = with_bonuses(-keys, of_slots)
        whole_wins = strengths[wholes] > strengths[parts]
        whole_wins |= (strengths[wholes] == strengths[parts]) & (wholes < parts)
        return losers_of_pairs(strengths, is_denial, parts, wholes, whole_wins)

    def ranks(self, setting: Setting) -> np.ndarray:
        """Each slot's place on its document's list, or 0."""
        scores = self._scores(setting.weighting)
        keys = np.full(self._shape[0] * self._shape[1], np.inf)
        with np.errstate(all="ignore"):
            nudged = np.abs(scores) * (self._columns * _TIE_NUDGE) - scores
        keys[self.slots] = np.where(np.isfinite(scores) & (scores != 0), nudged, np.inf)
        if setting.listing.one_entry:
            keys[self._second_entries(keys)] = np.inf
        elif setting.listing.drop_repeats:
            parts, wholes = self._parts_and_wholes
            keys[parts[keys[wholes] < keys[parts]]] = np.inf
        ranks = np.empty(len(keys), np.intp)
        ranks[np.argsort(keys.reshape(self._shape)) + self._row_starts] = np.arange(1, self._shape[1] + 1)
        ranks[keys == np.inf] = 0
        return ranks

    @memoised(1)
    def _marked(self, matches: Matches) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a mark and a slot that it meets."""
        is_here = np.isin(matches.places, self._places)
        return matches.marks[is_here], self.slots[np.searchsorted(self._places, matches.places[is_here])]

    def quality(self, matches: Matches, setting: Setting, k: int, is_soft: bool = False) -> Quality:
        """A soft edge to the list lets the search see a keyword coming, and keeps it from fitting luck."""
        places = np.arange(1, self._shape[1] + 1)
        credit = np.append(0, 1 / (1 + (places / (k + 0.5)) ** _SHARPNESS) if is_soft else places <= k)
        ranks, (marks, slots) = self.ranks(setting), self._marked(matches)
        is_listed = np.zeros(len(matches.rows))
        np.maximum.at(is_listed, marks, credit[ranks[slots]])
        n_listed = np.cumsum(credit)[ranks.reshape(self._shape).max(axis=1)]
        return Quality(*precision_recall_f(matches, is_listed, n_listed).mean(axis=1).tolist())


def _quantity_at(groups: list[Cells], places: np.ndarray, name: str, df_threshold: int) -> np.ndarray:
    """A quantity at some of the groups' places, which are in order."""
    counts = groups[0].counts
    starts = [counts.matrix.indptr[cells.document] for cells in groups[1:]]
    parts = zip(groups, np.split(places, np.searchsorted(places, starts)), strict=True)
    values = [
        np.broadcast_to(Cells(counts, part, cells.document).quantity(name, df_threshold), len(part))
        for cells, part in parts
    ]
    return np.concatenate(values, dtype=float)
