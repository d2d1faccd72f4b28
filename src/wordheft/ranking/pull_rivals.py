"""One word against the other words of its document, under thousands of settings at once."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, reduce
from math import prod
from typing import Any, NamedTuple

import numpy as np

from wordheft.counts.quantities import QUANTITIES
from wordheft.memo import memoised
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.listing import Candidates
from wordheft.ranking.order import places_within, tie_margin
from wordheft.ranking.pull_grid import SettingBlock
from wordheft.ranking.repeats import phrase_bonuses, with_bonuses
from wordheft.scoring.expression import Node, WorkedStep, evaluate, factors, names_in
from wordheft.scoring.formula import formula_of
from wordheft.scoring.scores import Scored, finite
from wordheft.scoring.variants import BEYOND, Slider
from wordheft.scoring.weighting import Weighting

# How many scores are held at a time.
_MOST_SCORES = 2_000_000
# A whole block takes each power once for all its settings, so only fewer than this are scored one by one.
_FEW_SETTINGS = 1 / 8
# Well clear of a tie.
_CLEARLY_LESS = 1 - 1e-9


class _Tally(NamedTuple):
    """For each setting, how many rivals stand where."""

    kept_before: np.ndarray
    undecided_before: np.ndarray
    undecided_above: np.ndarray
    undecided_above_or_tied: np.ndarray


@dataclass(frozen=True, eq=False)
class Rivals:
    """Words are known by their places among the document's cells."""

    view: DocumentView
    weighting: Weighting
    sliders: tuple[Slider, ...]
    word: int

    # Who competes

    @cached_property
    def _is_shown(self) -> np.ndarray:
        return ~is_hidden(self.view.counts, self.view.listing)[self.view.cells.terms]

    @cached_property
    def is_undecided(self) -> np.ndarray:
        """And so may fill a place."""
        is_undecided = self._is_shown & (self._room > 0)
        is_undecided[self.view.own_decisions.cells - self.view.first_cell] = False
        return is_undecided

    @cached_property
    def _room(self) -> int:
        return 0 if self.view.is_done else max(self.view.top - self.view.n_kept, 0)

    @cached_property
    def _wins_a_tie(self) -> np.ndarray:
        count = self.view.cells.count
        is_earlier = np.arange(len(count)) < self.word
        return (count > count[self.word]) | ((count == count[self.word]) & is_earlier)

    @cached_property
    def _further_factor(self) -> np.ndarray:
        """What the sliders beyond tf-idf make of each word. A pull leaves them alone."""
        scored, labels = Scored(self.view.cells, self.weighting), {slider.label for slider in BEYOND}
        parts = (part for part in self._factors if isinstance(part, WorkedStep) and part.name in labels)
        return reduce(np.multiply, map(scored.part, parts), np.ones(len(self.view.cells)))

    @cached_property
    def _bonuses(self) -> np.ndarray:
        counts, terms = self.view.counts, self.view.cells.terms
        return phrase_bonuses(counts, terms) if self.view.listing.one_entry else np.ones(len(terms))

    @memoised(10)
    def _contenders(self, threshold: int) -> np.ndarray:
        """All but those that stay below the word whatever the weights, as no tf falls and no idf rises."""
        if self.weighting.formula:
            return np.arange(len(self.view.cells))
        count, df = self.view.cells.count, self.view.cells.quantity("df", threshold)
        is_weaker = self._further_factor * self._bonuses < self._further_factor[self.word] * _CLEARLY_LESS
        return np.flatnonzero(~(is_weaker & (count <= count[self.word]) & (df >= df[self.word])))

    def never_score_less(self, threshold: int) -> np.ndarray:
        """Whatever the weights. Nothing can be said of a typed formula."""
        count, df, factor = (
            self.view.cells.count,
            self.view.cells.quantity("df", threshold),
            self._further_factor,
        )
        holds = (count >= count[self.word]) & (df <= df[self.word]) & (factor >= factor[self.word])
        return holds & (not self.weighting.formula)

    @memoised(10)
    def best_conceivable(self, threshold: int) -> int:
        """No rank is better. A rival may be thinned out, though, and a kept word needs no score."""
        if self.view.listing.thins_phrases or self.view.is_kept[self.word]:
            return 1
        is_before = (
            self.never_score_less(threshold) & self._wins_a_tie & (self.view.is_kept | self.is_undecided)
        )
        return 1 + int(is_before.sum())

    @memoised(10)
    def _kinds(self, threshold: int) -> tuple[np.ndarray, np.ndarray]:
        """One rival for all that the formula cannot tell apart, and how many it stands for."""
        places = self._contenders(threshold)
        places = places[(self.view.is_kept | self.is_undecided)[places] & (places != self.word)]
        traits = (self.view.is_kept, self._wins_a_tie, *self._quantities(threshold).values())
        table = np.array([each[places] for each in traits if np.ndim(each)], float)
        order = np.lexsort(table)
        firsts = np.flatnonzero(np.diff(table[:, order], prepend=np.nan).any(axis=0))
        return places[order[firsts]], np.diff(firsts, append=len(places))

    # Their scores

    @cached_property
    def _factors(self) -> list[Node]:
        return list(factors(formula_of(self.weighting, self.sliders).before_norm))

    @memoised(10)
    def _quantities(self, threshold: int) -> dict[str, Any]:
        names = QUANTITIES.keys() & {name for part in self._factors for name in names_in(part)}
        return {name: self.view.cells.quantity(name, threshold) for name in names}

    def _scores(self, places: np.ndarray, block: SettingBlock, settings: np.ndarray) -> np.ndarray:
        """A row for each word, and a column for each setting."""
        is_whole = len(settings) > _FEW_SETTINGS * len(block)
        values = block.axes() if is_whole else block.positions(settings)
        shape = block.shape if is_whole else (len(settings),)
        rows = places.reshape(-1, *[1] * len(shape))
        for name, quantity in self._quantities(block.threshold).items():
            values[name] = quantity[rows] if np.ndim(quantity) else quantity
        with np.errstate(all="ignore"):
            # Small arrays first, so that only the last product is of the full size.
            scores = reduce(
                np.multiply, sorted((evaluate(part, values) for part in self._factors), key=np.size)
            )
        scores = finite(scores, (len(places), *shape)).reshape(len(places), prod(shape))
        return scores.take(settings, axis=1) if is_whole and len(settings) < len(block) else scores

    # The word's rank

    @property
    def block_size(self) -> int:
        if not self.view.listing.thins_phrases:
            return 10_000
        return max(_MOST_SCORES // len(self._contenders(self.weighting.df_threshold)), 16)

    def ranks(self, block: SettingBlock, settings: np.ndarray, worst: int) -> tuple[np.ndarray, np.ndarray]:
        """Those of the settings at which the word has a rank no worse than `worst`, and its rank at each."""
        own = self._scores(np.array([self.word]), block, settings)[0]
        if not self.view.is_kept[self.word]:
            settings, own = settings[own != 0], own[own != 0]
        tallied = self._tally_thinned if self.view.listing.thins_phrases else self._tally_plain
        settings, tally = tallied(block, settings, own, worst)
        # A place in a tie that runs past the end is no rank.
        has_rank = (tally.undecided_above >= self._room) | (tally.undecided_above_or_tied <= self._room)
        return settings[has_rank], self._rank(tally)[has_rank]

    def _rank(self, tally: _Tally) -> np.ndarray:
        return 1 + tally.kept_before + np.minimum(tally.undecided_before, self._room)

    def _is_hopeful(self, tally: _Tally, worst: int) -> np.ndarray:
        """Further rivals can only make it worse."""
        is_listed = self.view.is_kept[self.word] | (tally.undecided_above_or_tied < self._room)
        return is_listed & (self._rank(tally) <= worst)

    def _tallied(
        self, places: np.ndarray, times: np.ndarray, scores: np.ndarray, own: np.ndarray
    ) -> np.ndarray:
        """The rows of a `_Tally`. A rival that is not on the list at some setting scores -inf there."""
        margin = tie_margin(own)
        is_above, is_not_below = scores > own + margin, scores >= own - margin
        kept, undecided, wins = self.view.is_kept[places], self.is_undecided[places], self._wins_a_tie[places]

        def counted(holds: np.ndarray, among: np.ndarray) -> np.ndarray:
            # Not `@`, whose threads make so small a product many times slower on a busy machine.
            return np.einsum("i,ij->j", times[among].astype(np.int32), holds[among])

        def before(among: np.ndarray) -> np.ndarray:
            return counted(is_above, among & ~wins) + counted(is_not_below, among & wins)

        return np.array(
            [before(kept), before(undecided), counted(is_above, undecided), counted(is_not_below, undecided)]
        )

    def _tally_plain(
        self, block: SettingBlock, settings: np.ndarray, own: np.ndarray, worst: int
    ) -> tuple[np.ndarray, _Tally]:
        """The strongest few rivals rule out most settings, and the others are scored only at those left."""
        places, times = self._kinds(block.threshold)
        in_the_middle = self._scores(places, block, np.array([len(block) // 2]))[:, 0]
        waiting = np.lexsort((-in_the_middle, ~self.view.is_kept[places]))
        tally, size = np.zeros((len(_Tally._fields), len(settings)), np.int32), worst + 1
        while len(waiting) and len(settings):
            turn, waiting = np.split(waiting, [min(size, _MOST_SCORES // len(block))])
            scores = self._scores(places[turn], block, settings)
            if own.min() <= 0:
                scores = np.where((scores == 0) & ~self.view.is_kept[places[turn], None], -np.inf, scores)
            tally += self._tallied(places[turn], times[turn], scores, own)
            left = np.flatnonzero(self._is_hopeful(_Tally(*tally), worst))
            settings, own, tally, size = settings[left], own[left], tally[:, left], size * 3
        return settings, _Tally(*tally)

    def _tally_thinned(
        self, block: SettingBlock, settings: np.ndarray, own: np.ndarray, worst: int
    ) -> tuple[np.ndarray, _Tally]:
        """Only a stronger term can take another's entry, so the strongest few are thinned alone."""
        lowest = own - tie_margin(own)
        tally = np.zeros((len(_Tally._fields), len(settings)), np.int32)
        is_hopeful, unsure, depth = np.zeros(len(settings), bool), np.arange(len(settings)), 3 * worst
        while len(unsure):
            places = self._within_depth(block.threshold, depth)
            scores = self._scores(places, block, settings[unsure])
            strengths = with_bonuses(scores, self._bonuses[places, None])
            strengths[(scores == 0) | ~self._is_shown[places, None]] = -np.inf
            floor = lowest[unsure]
            if depth <= len(places):
                # Every term that is stronger than this one is among those that were scored.
                deepest = np.partition(strengths, -depth, axis=0)[-depth]
                floor = np.maximum(floor, deepest / _CLEARLY_LESS ** np.sign(deepest))
            is_listed = self.view.is_kept[places, None] | self._survivors(
                places, scores, (strengths >= floor).T
            )
            is_word = places == self.word
            rows = np.flatnonzero(is_listed.any(axis=1) & ~is_word)
            listed = np.where(is_listed[rows], scores[rows], -np.inf)
            tally[:, unsure] = self._tallied(places[rows], np.ones(len(rows)), listed, own[unsure])
            has_hope, is_sure = self._is_hopeful(_Tally(*tally[:, unsure]), worst), floor == lowest[unsure]
            is_hopeful[unsure] = has_hope & is_sure & is_listed[is_word][0]
            unsure, depth = unsure[has_hope & ~is_sure], depth * 3
        return settings[is_hopeful], _Tally(*tally[:, is_hopeful])

    @memoised(16)
    def _within_depth(self, threshold: int, depth: int) -> np.ndarray:
        """Terms of one count and df keep their order under any weights, so each such set gives its best."""
        places = self._contenders(threshold)
        is_needed, others = self.view.is_kept[places] | (places == self.word), places[self._is_shown[places]]
        if not self.weighting.formula:
            count, df = self.view.cells.count[others], self.view.cells.quantity("df", threshold)[others]
            sets = count.astype(np.int64) * (df.max(initial=0) + 1) + df
            order = np.lexsort((-(self._further_factor * self._bonuses)[others], sets))
            others = others[order[places_within(sets[order]) <= depth]]
        return np.union1d(places[is_needed], others)

    def _survivors(self, places: np.ndarray, scores: np.ndarray, takes_part: np.ndarray) -> np.ndarray:
        """Each setting is thinned as a list of its own."""
        cells, (columns, rows) = self.view.cells, np.nonzero(takes_part)
        bounds = np.searchsorted(columns, np.arange(len(takes_part) + 1))
        terms, count = cells.terms[places[rows]], cells.count[places[rows]]
        survives = np.zeros(scores.shape, bool)
        if len(rows):
            candidates = Candidates(cells.counts, terms, scores[rows, columns], count, bounds)
            left, _ = candidates.in_order(len(rows), self.view.listing)
            survives[rows[left], columns[left]] = True
        return survives
