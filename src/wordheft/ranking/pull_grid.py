"""The settings that a pull may choose from, cut into blocks that are searched nearest first."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod

import numpy as np

from wordheft.ranking.document_view import DocumentView
from wordheft.scoring.expression import names_in
from wordheft.scoring.formula import formula_of
from wordheft.scoring.offered_sliders import idle_sliders
from wordheft.scoring.variants import SLIDERS, WEIGHT_SLIDERS, Slider, letter_slider
from wordheft.scoring.weighting import Weighting

THRESHOLD = SLIDERS["df_threshold"]
# Room for the four main sliders or three letters. A list that is thinned costs far more, and gets two.
_MOST_SETTINGS, _MOST_THINNED_SETTINGS = 2_500_000, 15_000
# Of two settings that are equally far, the one that moves fewer sliders is nearer by this.
_PER_MOVED_SLIDER = 1e-7


def pulled_sliders(view: DocumentView, weighting: Weighting) -> tuple[Slider, ...]:
    """The letters and the four main sliders, as far as they have a say and there is room for them."""
    own = (
        *(letter_slider(letter) for letter, _ in weighting.letters),
        *map(SLIDERS.__getitem__, WEIGHT_SLIDERS),
    )
    used = set(names_in(formula_of(weighting, own).before_norm))
    used |= {THRESHOLD.id} if used & {"df", "max_df"} else set()
    used -= idle_sliders(view.counts, weighting)
    room = _MOST_THINNED_SETTINGS if view.listing.thins_phrases else _MOST_SETTINGS
    sliders: list[Slider] = []
    for slider in (*own, THRESHOLD):
        if slider.id in used and prod(len(each.steps) for each in (*sliders, slider)) <= room:
            sliders.append(slider)
    return tuple(sliders)


@dataclass(frozen=True, eq=False)
class SettingBlock:
    """Every combination of some steps of each slider, at one df threshold. Its settings are numbered."""

    start: Weighting
    steps: dict[Slider, np.ndarray]

    @property
    def threshold(self) -> int:
        return int(self.steps[THRESHOLD][0]) if THRESHOLD in self.steps else self.start.df_threshold

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.steps.values()))

    def __len__(self) -> int:
        return prod(self.shape)

    def _travels(self) -> list[np.ndarray]:
        """How far each slider has to go, as a share of its track."""
        shares = (
            np.abs(steps - self.start.position(slider)) / (slider.high - slider.low)
            for slider, steps in self.steps.items()
        )
        return [share + _PER_MOVED_SLIDER * (share > 0) for share in shares]

    @cached_property
    def least_distance(self) -> float:
        return sum(travel.min() for travel in self._travels())

    def distances(self) -> np.ndarray:
        return np.ravel(sum(np.ix_(*self._travels())))

    def axes(self) -> dict[str, np.ndarray]:
        """Each slider's steps along an axis of its own."""
        return dict(zip((slider.id for slider in self.steps), np.ix_(*self.steps.values()), strict=True))

    def positions(self, settings: np.ndarray) -> dict[str, np.ndarray]:
        each = zip(self.steps.items(), np.unravel_index(settings, self.shape), strict=True)
        return {slider.id: steps[at] for (slider, steps), at in each}

    def weighting(self, setting: int) -> Weighting:
        weighting, positions = self.start, self.positions(np.array([setting]))
        for slider in self.steps:
            weighting = weighting.moved(slider, positions[slider.id].item())
        return weighting


def setting_blocks(weighting: Weighting, sliders: tuple[Slider, ...], size: int) -> list[SettingBlock]:
    """Each has about `size` settings. A slider that was typed between two steps may also stay there."""
    edge = size ** (1 / max(len(set(sliders) - {THRESHOLD}), 1))

    def stretches(slider: Slider) -> list[np.ndarray]:
        steps = np.union1d(slider.steps, [weighting.position(slider)])
        return np.array_split(steps, len(steps) if slider == THRESHOLD else max(round(len(steps) / edge), 1))

    each = product(*map(stretches, sliders)) if sliders else ()
    blocks = [SettingBlock(weighting, dict(zip(sliders, steps, strict=True))) for steps in each]
    return sorted(blocks, key=lambda block: block.least_distance)
