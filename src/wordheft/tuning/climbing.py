"""Hill climbing, one slider at a time, from a setting to the simplest of the best ones near it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

from wordheft.progress import Progress
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.variants import BEYOND, IDF, NORMS, SLIDERS, TF, Slider
from wordheft.scoring.weighting import Weighting

# For each round, how many of a slider's steps a move takes.
_STRIDES = ((20, 10), (10, 5), (6, 2), (4, 1))
_SWEEPS = 2
_VARIANTS = {"tf": TF, "idf": IDF, "norm": NORMS}


@dataclass(frozen=True)
class Setting:
    weighting: Weighting
    listing: ListOptions


Merit = Callable[[Setting], float]


@dataclass(frozen=True)
class Objective:
    """What a climb seeks, and which choices have a say in it."""

    # Gives a measure of settings that holds near the given weightings, and near all that were given before.
    merit_near: Callable[..., Merit]
    # What a choice off its neutral value must earn.
    penalty: float
    # Other starting points, which single moves would not reach.
    restarts: tuple[Weighting, ...]
    variants: tuple[str, ...] = ("tf", "idf")
    idle_sliders: frozenset[str] = frozenset()
    may_drop_repeats: bool = False
    # Where a slider rests if nothing speaks for another position.
    usual: Weighting = field(default_factory=Weighting)

    def neutral(self, slider: Slider) -> float:
        return self.usual.position(slider) if slider.id in SLIDERS else 1

    def distance_from_neutral(self, weighting: Weighting) -> float:
        """How far the sliders are from neutral, in lengths of a slider."""
        sliders = (*weighting.sliders(), *BEYOND)
        return sum(
            abs(weighting.position(each) - self.neutral(each)) / (each.high - each.low) for each in sliders
        )

    def sliders(self, weighting: Weighting) -> list[Slider]:
        return [slider for slider in (*weighting.sliders(), *BEYOND) if slider.id not in self.idle_sliders]


def climb(objective: Objective, start: Setting, seed: int, progress: Progress) -> Setting:
    random = Random(seed)

    def penalised(*weightings: Weighting) -> Merit:
        """The objective, less a little for far-flung sliders."""
        merit = objective.merit_near(*weightings)
        return cache(
            lambda setting: (
                merit(setting) - objective.penalty * objective.distance_from_neutral(setting.weighting)
            )
        )

    merit = penalised(start.weighting, *objective.restarts)
    best = max([start, *(replace(start, weighting=restart) for restart in objective.restarts)], key=merit)
    for done, strides in enumerate(_STRIDES):
        for sweep in range(_SWEEPS):
            progress((done + sweep / _SWEEPS) / (len(_STRIDES) + 1), "Trying settings")
            reached = _sweep(best, merit, strides, objective, random)
            if done and not sweep:
                reached = _best_variants(reached, merit, objective)
            if reached == best:
                break
            best = reached
        merit = penalised(best.weighting)
    progress(len(_STRIDES) / (len(_STRIDES) + 1), "Leaving out what does not help")
    return _simplest(best, start, merit, objective)


def _placed(setting: Setting, slider: Slider, position: float) -> Setting:
    steps = round((min(max(position, slider.low), slider.high) - slider.low) / slider.step)
    position = round(slider.low + steps * slider.step, 6)
    # A measured opening stays so, unless it really moves.
    if position == setting.weighting.position(slider):
        return setting
    return replace(setting, weighting=setting.weighting.moved(slider, position))


def _stepped(setting: Setting, slider: Slider, stride: int) -> Setting:
    # A slider of whole numbers has so few steps that it takes them singly.
    step = slider.step if slider.step < 1 else 1 / abs(stride)
    return _placed(setting, slider, setting.weighting.position(slider) + stride * step)


def _along(best: Setting, slider: Slider, strides: tuple[int, ...], merit: Merit) -> Setting:
    for stride in strides:
        for signed in (stride, -stride):
            origin = best
            while merit(further := _stepped(best, slider, signed)) > merit(best):
                best = further
            if best != origin:
                break
    return best


def _sweep(
    best: Setting, merit: Merit, strides: tuple[int, ...], objective: Objective, random: Random
) -> Setting:
    sliders = objective.sliders(best.weighting)
    random.shuffle(sliders)
    for slider in sliders:
        best = _along(best, slider, strides, merit)
    if objective.may_drop_repeats:
        other = replace(best, listing=replace(best.listing, drop_repeats=not best.listing.drop_repeats))
        # The two ways of listing want different lengths, so the switch is judged with its own.
        best = max(best, _along(other, SLIDERS["longer_phrases"], strides[:1], merit), key=merit)
    return best


def _with_variant(setting: Setting, kind: str, variant: str, merit: Merit) -> Setting:
    """With that tf or idf at the weight that suits it, or that norm at the slope that does."""
    setting = replace(setting, weighting=setting.weighting.changed(**{kind: variant}))
    for name in NORMS[variant].parameters if kind == "norm" else [f"{kind}_weight"]:
        setting = _along(setting, SLIDERS[name], (8,), merit)
    return setting


def _best_variants(best: Setting, merit: Merit, objective: Objective) -> Setting:
    for kind in objective.variants:
        if kind == "norm" or not best.weighting.formula:
            candidate = max(
                (_with_variant(best, kind, variant, merit) for variant in _VARIANTS[kind]), key=merit
            )
            best = candidate if merit(candidate) > merit(best) + objective.penalty else best
    return best


def _simpler(best: Setting, start: Setting, merit: Merit, objective: Objective) -> Iterator[Setting]:
    """Each way of putting one choice back: a slider to neutral, anything else to where it started."""
    weighting = best.weighting
    for slider in objective.sliders(weighting):
        if weighting.position(slider) != objective.neutral(slider):
            yield _placed(best, slider, objective.neutral(slider))
    for kind in objective.variants:
        if getattr(weighting, kind) != getattr(start.weighting, kind):
            yield _with_variant(best, kind, getattr(start.weighting, kind), merit)
    if best.listing != start.listing:
        yield replace(best, listing=start.listing)


def _simplest(best: Setting, start: Setting, merit: Merit, objective: Objective) -> Setting:
    while simpler := list(_simpler(best, start, merit, objective)):
        candidate = max(simpler, key=merit)
        if merit(candidate) < merit(best) - objective.penalty:
            break
        best = candidate
    for slider in objective.sliders(best.weighting):
        best = _placed(best, slider, best.weighting.position(slider))
    # The parameters of a variant that was tried and left must not linger in the recipe.
    unused = {name for row in (*TF.values(), *NORMS.values()) for name in row.parameters}
    unused -= {*TF[best.weighting.tf].parameters, *NORMS[best.weighting.norm].parameters}
    return replace(
        best, weighting=best.weighting.changed(**{name: getattr(start.weighting, name) for name in unused})
    )
