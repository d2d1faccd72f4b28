"""The climb from a setting to the plainest of the best ones near it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from wordheft.counting import Counts
from wordheft.progress import Progress
from wordheft.tuning.lists import cell_groups, listed_cells
from wordheft.tuning.matching import Matches
from wordheft.tuning.pool import Pool, Setting
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import BEYOND, IDF, NORMS, SLIDERS, TF, Slider

# For each round, how many of a slider's steps a move takes.
_STRIDES = ((20, 10), (10, 5), (6, 2), (4, 1))
_SWEEPS = 2
# In each document, this many times k of the best terms under each setting reached join the pool.
_DEPTH = 3
# What a setting off its neutral value must earn in F on one document; it falls with the root of their number.
_PRICE = 0.015
_NEUTRAL = Weighting()

Merit = Callable[[Setting], float]


def search(
    counts: Counts, matches: Matches, start: Setting, k: int, seed: int, progress: Progress
) -> Setting:
    random, groups = Random(seed), cell_groups(counts, matches.documents)
    has_phrases = counts.options.phrases > 1
    price = _PRICE / np.sqrt(len(matches.documents))
    places = np.unique(matches.places)

    def pooled(*weightings: Weighting) -> Merit:
        """F among the marked cells and every rival so far, less a little for far-flung sliders."""
        nonlocal places
        listing = replace(start.listing, drop_repeats=False)
        for weighting in weightings:
            places = np.union1d(
                places, np.asarray(listed_cells(groups, weighting, _DEPTH * k, listing).where)
            )
        pool = Pool(counts, matches, places, k, listing)
        return cache(lambda setting: pool.merit(setting) - price * _travel(setting.weighting))

    # The factors beyond tf-idf help most together, which single moves from 0 would miss.
    midway = start.weighting.changed(
        **{each.id: 1 for each in _sliders(start.weighting, has_phrases) if each.factor}
    )
    merit = pooled(start.weighting, midway)
    best = max(start, replace(start, weighting=midway), key=merit)
    for done, strides in enumerate(_STRIDES):
        for sweep in range(_SWEEPS):
            progress((done + sweep / _SWEEPS) / (len(_STRIDES) + 1), "Trying settings")
            reached = _sweep(best, merit, strides, has_phrases, random)
            if done and not sweep:
                reached = _best_variants(reached, merit, price)
            if reached == best:
                break
            best = reached
        merit = pooled(best.weighting)
    progress(len(_STRIDES) / (len(_STRIDES) + 1), "Leaving out what does not help")
    return _plainest(best, start, merit, price, has_phrases)


def _sliders(weighting: Weighting, has_phrases: bool) -> list[Slider]:
    """Those that can reorder a document's terms."""
    idle = {*NORMS[weighting.norm].parameters, *(() if has_phrases else ("longer_phrases",))}
    return [slider for slider in (*weighting.sliders(), *BEYOND) if slider.id not in idle]


def _neutral(slider: Slider) -> float:
    return _NEUTRAL.position(slider) if slider.id in SLIDERS else 1


def _travel(weighting: Weighting) -> float:
    """How far the sliders are from neutral, in lengths of a slider."""
    sliders = (*weighting.sliders(), *BEYOND)
    return sum(abs(weighting.position(each) - _neutral(each)) / (each.high - each.low) for each in sliders)


def _placed(setting: Setting, slider: Slider, position: float) -> Setting:
    steps = round((min(max(position, slider.low), slider.high) - slider.low) / slider.step)
    return replace(
        setting, weighting=setting.weighting.moved(slider, round(slider.low + steps * slider.step, 6))
    )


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
    best: Setting, merit: Merit, strides: tuple[int, ...], has_phrases: bool, random: Random
) -> Setting:
    sliders = _sliders(best.weighting, has_phrases)
    random.shuffle(sliders)
    for slider in sliders:
        best = _along(best, slider, strides, merit)
    if has_phrases:
        other = replace(best, listing=replace(best.listing, drop_repeats=not best.listing.drop_repeats))
        # The two ways of listing want different lengths, so the switch is judged with its own.
        best = max(best, _along(other, SLIDERS["longer_phrases"], strides[:1], merit), key=merit)
    return best


def _with_variant(setting: Setting, kind: str, variant: str, merit: Merit) -> Setting:
    """With that tf or idf, at the weight that suits it."""
    setting = replace(setting, weighting=setting.weighting.changed(**{kind: variant}))
    return _along(setting, SLIDERS[f"{kind}_weight"], (8,), merit)


def _best_variants(best: Setting, merit: Merit, price: float) -> Setting:
    if best.weighting.formula:
        return best
    for kind, table in (("tf", TF), ("idf", IDF)):
        rival = max((_with_variant(best, kind, variant, merit) for variant in table), key=merit)
        best = rival if merit(rival) > merit(best) + price else best
    return best


def _plainer(best: Setting, start: Setting, merit: Merit) -> Iterator[Setting]:
    """Each way of putting one choice back: a slider to neutral, anything else to where it started."""
    weighting = best.weighting
    for slider in _sliders(weighting, has_phrases=True):
        if weighting.position(slider) != _neutral(slider):
            yield _placed(best, slider, _neutral(slider))
    for kind in ("tf", "idf"):
        if getattr(weighting, kind) != getattr(start.weighting, kind):
            yield _with_variant(best, kind, getattr(start.weighting, kind), merit)
    if best.listing != start.listing:
        yield replace(best, listing=start.listing)


def _plainest(best: Setting, start: Setting, merit: Merit, price: float, has_phrases: bool) -> Setting:
    while plainer := list(_plainer(best, start, merit)):
        rival = max(plainer, key=merit)
        if merit(rival) < merit(best) - price:
            break
        best = rival
    for slider in _sliders(best.weighting, has_phrases):
        best = _placed(best, slider, best.weighting.position(slider))
    # The parameters of a variant that was tried and left must not linger in the recipe.
    unused = {name for tf in TF.values() for name in tf.parameters} - set(TF[best.weighting.tf].parameters)
    return replace(
        best, weighting=best.weighting.changed(**{name: getattr(start.weighting, name) for name in unused})
    )
