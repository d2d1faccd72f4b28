"""Where along a slider two words of a document change places."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from wordheft.counts.lookup.term_names import term_names
from wordheft.ranking.order import in_order
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored
from wordheft.scoring.variants import Slider
from wordheft.scoring.weighting import Weighting
from wordheft.wording import listed

# Enough to narrow a step of any slider to well under the last digit that is shown.
_HALVINGS = 16
_DECIMALS = 3


@dataclass(frozen=True)
class Swap:
    # For a slider of whole numbers, the first position with the new order.
    position: float
    # The place, among the cells, of the word that leads above that position.
    leader: int


def _places(cells: Cells, weighting: Weighting) -> np.ndarray:
    """Each cell's place among these, which are in term order. A word that scores 0 is on no list."""
    scores = Scored(cells, weighting).before_norm
    order, _ = in_order(np.where(scores == 0, np.finfo(float).min, scores), cells.count, cells.documents)
    return np.argsort(order)


def swaps(pair: Cells, weighting: Weighting, slider: Slider) -> list[Swap]:
    def leader(position: float) -> int:
        return int(_places(pair, weighting.moved(slider, position)).argmin())

    found = []
    for (low, before), (high, after) in pairwise((step, leader(step)) for step in slider.steps):
        if before != after:
            for _ in range(0 if slider.step == 1 else _HALVINGS):
                middle = (low + high) / 2
                low, high = (middle, high) if leader(middle) == before else (low, middle)
            found.append(Swap(round(high, _DECIMALS), after))
    return found


def swap_sentence(pair: Cells, weighting: Weighting, slider: Slider) -> str:
    words = [f"“{word}”" for word in term_names(pair.counts).shown(pair.terms)]
    found = swaps(pair, weighting, slider)
    if not found:
        first = int(_places(pair, weighting).argmin())
        return f"{words[first]} stays above {words[1 - first]} at every {slider.label}."
    passes = [f"{words[swap.leader]} passes {words[1 - swap.leader]} at {swap.position:g}" for swap in found]
    return f"As {slider.label} rises, {listed(passes)}."


def pair_that_swaps(listed_cells: Cells, weighting: Weighting, slider: Slider) -> tuple[int, int]:
    """Of cells in ranked order, the best two that change places somewhere inside the slider's range."""
    in_term_order = np.argsort(listed_cells.terms)
    cells = listed_cells.chosen(in_term_order)
    places = np.array([_places(cells, weighting.moved(slider, step)) for step in slider.steps[1:]])
    places = places[:, np.argsort(in_term_order)]
    pairs = sorted(combinations(range(len(cells)), 2), key=lambda pair: pair[::-1])
    return next((pair for pair in pairs if len(set(places[:, pair[0]] < places[:, pair[1]])) > 1), (0, 1))
