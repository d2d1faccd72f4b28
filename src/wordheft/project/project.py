"""A project: everything that the user has brought and decided. All results derive from it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from wordheft.analysis.groups.choices import GroupChoices
from wordheft.analysis.ranking import Listing
from wordheft.charts.captions import Titles
from wordheft.counting import WordOptions
from wordheft.project.files import Files
from wordheft.project.references import ReferenceFile
from wordheft.reading import ReadOptions
from wordheft.reading.labels.conditions import Where
from wordheft.retrieval.marks import MarkedQuery
from wordheft.sharing.recipe import Recipe
from wordheft.sharing.report.choices import ReportChoices
from wordheft.weighting.settings import Weighting


class Mark(NamedTuple):
    """By name and spelling, so that it outlives a change of the files or the word options."""

    document: str
    word: str
    is_good: bool


@dataclass(frozen=True)
class Project:
    """A field with a default and a plain type (see `plain.py`) is saved, linked and undone with the rest."""

    files: Files
    reading: ReadOptions = field(default_factory=ReadOptions)
    recipe: Recipe = field(default_factory=Recipe)
    baseline: Weighting = field(default_factory=Weighting)
    gold_column: str | None = None
    marks: tuple[Mark, ...] = ()
    marked_queries: tuple[MarkedQuery, ...] = ()
    # The choice of stop words that an experiment switched off, and that the end of it brings back.
    paused_stop_words: str | None = None
    # Like the files, it is saved with the project but is in no link. The recipe says whether it is used.
    reference_file: ReferenceFile | None = None
    # The filter.
    where: Where = ()
    groups: GroupChoices = field(default_factory=GroupChoices)
    titles: Titles = field(default_factory=Titles)
    report: ReportChoices = field(default_factory=ReportChoices)

    @property
    def words(self) -> WordOptions:
        return self.recipe.words

    @property
    def weighting(self) -> Weighting:
        return self.recipe.scheme

    @property
    def listing(self) -> Listing:
        return self.recipe.listing

    def with_weighting(self, weighting: Weighting) -> Project:
        return replace(self, recipe=replace(self.recipe, scheme=weighting))

    def with_recipe(self, recipe: Recipe) -> Project:
        is_still_paused = recipe.words.stop_words == self.words.stop_words
        paused = self.paused_stop_words if is_still_paused else None
        return replace(self, recipe=recipe, paused_stop_words=paused)

    def with_words(self, **changes: Any) -> Project:
        return self.with_recipe(replace(self.recipe, words=replace(self.words, **changes)))

    def with_listing(self, **changes: Any) -> Project:
        return self.with_recipe(replace(self.recipe, listing=replace(self.listing, **changes)))

    def with_reference(self, name: str | None) -> Project:
        return replace(self, recipe=replace(self.recipe, reference=name))

    def with_reading(self, **changes: Any) -> Project:
        return replace(self, reading=replace(self.reading, **changes))

    def with_groups(self, **changes: Any) -> Project:
        return replace(self, groups=replace(self.groups, **changes))

    def with_report(self, **changes: Any) -> Project:
        return replace(self, report=replace(self.report, **changes))

    def named(self, name: str) -> Project:
        return replace(self, titles=replace(self.titles, corpus=name.strip()))

    def on(self, files: Files) -> Project:
        """Another corpus altogether. Settings and marks stay; the choices that name its columns do not."""
        return Project(
            files,
            recipe=self.recipe,
            baseline=self.baseline,
            marks=self.marks,
            marked_queries=self.marked_queries,
            paused_stop_words=self.paused_stop_words,
            reference_file=self.reference_file,
            groups=replace(self.groups, comparison=None, timeline=None),
        )

    def hiding(self, *words: str) -> Project:
        return self.with_listing(hidden=tuple(dict.fromkeys((*self.listing.hidden, *words))))

    def unhiding(self, *words: str) -> Project:
        return self.with_listing(hidden=tuple(word for word in self.listing.hidden if word not in words))

    def pinned(self) -> Project:
        return replace(self, baseline=self.weighting)

    def pausing_stop_words(self) -> Project:
        if self.words.stop_words == "none":
            return self
        return replace(self.with_words(stop_words="none"), paused_stop_words=self.words.stop_words)

    def resuming_stop_words(self) -> Project:
        return self.with_words(stop_words=self.paused_stop_words) if self.paused_stop_words else self

    def reset(self) -> Project:
        return replace(self.resuming_stop_words().with_weighting(Weighting()), baseline=Weighting())
