"""The switch between single words and keyphrases."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from wordheft.project.project import Project
from wordheft.ranking.recipe import KEYPHRASES, Recipe
from wordheft.scoring.weighting import Weighting


def lists_keyphrases(project: Project) -> bool:
    """It stays so while sliders move, unless the one for shape is taken to 0."""
    return project.words.phrases > 1 and project.weighting.keyphrase_shape > 0


def with_keyphrases(project: Project) -> Project:
    return _like(project, KEYPHRASES, KEYPHRASES.weighting)


def with_single_words(project: Project, earlier: Iterable[Project]) -> Project:
    """As they last were among the earlier projects, which come latest first."""
    last = next((each for each in earlier if each.words.phrases == 1), None)
    return _like(project, last.recipe, last.baseline) if last else _like(project, Recipe(), Weighting())


def _like(project: Project, recipe: Recipe, baseline: Weighting) -> Project:
    """What is left out, merged or compared with is the user's own, and stays."""
    project = project.with_words(phrases=recipe.words.phrases, stem=recipe.words.stem)
    project = project.with_listing(one_entry=recipe.listing.one_entry).with_weighting(recipe.weighting)
    return replace(project, baseline=baseline)
