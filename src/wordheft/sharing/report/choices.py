"""What the author lets the reader of a report see and move."""

from __future__ import annotations

from dataclasses import dataclass

from wordheft.weighting.measures import MEASURE_SLIDERS
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import BEYOND, Slider

USUAL_DOCUMENTS, MOST_DOCUMENTS = 20, 100
_USUAL_SLIDERS = ("idf_weight", "rarity_boost", "repeats", "prior", "k")


@dataclass(frozen=True)
class ReportChoices:
    # By name. Without any, the report holds the usual ones.
    documents: tuple[str, ...] = ()
    # By id, those of groups among them. None stands for the usual ones.
    sliders: tuple[str, ...] | None = None
    has_passages: bool = False

    def places_in(self, names: tuple[str, ...] | list[str], opening: int) -> list[int]:
        """The chosen documents that the corpus still has, or else its first few and the open one."""
        return self.chosen_places(names) or usual_places(len(names), opening)

    def chosen_places(self, names: tuple[str, ...] | list[str]) -> list[int]:
        chosen = set(self.documents)
        return [place for place, name in enumerate(names) if name in chosen][:MOST_DOCUMENTS]

    def sliders_for(self, weighting: Weighting, has_groups: bool) -> list[Slider]:
        letters = [slider.id for slider in weighting.sliders()[: len(weighting.letters)]]
        wanted = (*letters, *_USUAL_SLIDERS) if self.sliders is None else self.sliders
        return [slider for slider in offered_sliders(weighting, has_groups) if slider.id in wanted]


def usual_places(n_documents: int, opening: int) -> list[int]:
    first = list(range(min(n_documents, USUAL_DOCUMENTS)))
    return first if opening in first else [*first[:-1], opening]


def offered_sliders(weighting: Weighting, has_groups: bool) -> list[Slider]:
    return [*weighting.sliders(), *BEYOND, *(MEASURE_SLIDERS.values() if has_groups else ())]
