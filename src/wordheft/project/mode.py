"""Words and keyphrases are two modes, and each has settings of its own."""

from __future__ import annotations

from dataclasses import dataclass, replace

from wordheft.ranking.recipe import KEYPHRASES, Recipe
from wordheft.scoring.weighting import Weighting


@dataclass(frozen=True)
class Mode:
    """What is left out, hidden, merged or compared with is the user's own, and is shared by both modes."""

    phrases: int
    stem: bool
    lemmas: bool
    drop_repeats: bool
    one_entry: bool
    weighting: Weighting
    baseline: Weighting

    @classmethod
    def of(cls, recipe: Recipe, baseline: Weighting) -> Mode:
        words, listing = recipe.words, recipe.listing
        counted = words.phrases, words.stem, words.lemmas
        return cls(*counted, listing.drop_repeats, listing.one_entry, recipe.weighting, baseline)

    @classmethod
    def opposite(cls, recipe: Recipe) -> Mode:
        """The other mode as it first is. A choice of dictionary forms goes along."""
        usual = Recipe() if recipe.keyphrases else KEYPHRASES
        mode = cls.of(usual, usual.weighting)
        return replace(mode, stem=False, lemmas=True) if recipe.words.lemmas else mode

    def in_place_of(self, recipe: Recipe) -> Recipe:
        """That recipe, which is of the other mode, with these settings."""
        return replace(
            recipe,
            words=replace(recipe.words, phrases=self.phrases, stem=self.stem, lemmas=self.lemmas),
            weighting=self.weighting,
            listing=replace(recipe.listing, drop_repeats=self.drop_repeats, one_entry=self.one_entry),
            keyphrases=not recipe.keyphrases,
        )
