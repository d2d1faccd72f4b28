"""The sliders that are worth moving on a corpus."""

from wordheft.counts.counts import Counts
from wordheft.scoring.variants import Slider
from wordheft.scoring.weighting import Weighting


def idle_sliders(counts: Counts, weighting: Weighting) -> frozenset[str]:
    """By id. A threshold that is already raised stays on offer, so that it can be lowered."""
    is_idle = counts.reference and not counts.reference.knows_repeats and weighting.df_threshold == 1
    return frozenset(["df_threshold"] if is_idle else [])


def sliders_on(counts: Counts, weighting: Weighting) -> list[Slider]:
    idle = idle_sliders(counts, weighting)
    return [slider for slider in weighting.sliders() if slider.id not in idle]
