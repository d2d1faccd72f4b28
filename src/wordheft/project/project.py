"""A project: everything that the user has brought and decided. All results derive from it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from wordheft.corpus.labels.conditions import Where
from wordheft.corpus.read_options import ReadOptions
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.theme import Theme
from wordheft.groups.group_choices import GroupChoices
from wordheft.project.file_list import AwaitedFiles
from wordheft.project.mode import Mode
from wordheft.project.project_files import NO_FILES, SAMPLES, Files, ReferenceFile
from wordheft.project.publishing import ReportChoices, Titles
from wordheft.ranking.decisions import Mark
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.recipe import Recipe
from wordheft.retrieval.judged import MarkedQuery
from wordheft.scoring.early_subjects import settled
from wordheft.scoring.presets import for_keyphrases, preset
from wordheft.scoring.weighting import Weighting
from wordheft.text.word_options import WordOptions


@dataclass(frozen=True)
class Project:
    """A field with a default and a type that msgspec reads is saved, linked and undone with the rest."""

    files: Files
    reading: ReadOptions = field(default_factory=ReadOptions)
    recipe: Recipe = field(default_factory=Recipe)
    baseline: Weighting = field(default_factory=Weighting)
    # The settings of the mode that the recipe is not in, once the user has left it.
    other_mode: Mode | None = None
    gold_column: str | None = None
    # The decisions on keywords, and the documents whose lists are finished.
    marks: tuple[Mark, ...] = ()
    done: tuple[str, ...] = ()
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
    # Until these have come, `files` are none, or only some of them.
    awaited: AwaitedFiles | None = None
    # Its settings as they were brought on purpose, as by a recipe, without what was tried since. Not stored.
    brought: Project | None = field(default=None, compare=False, repr=False)
    # The same in every state of one project. Under another, the work is kept as another project.
    identity: object = field(default_factory=object, compare=False, repr=False)

    @property
    def words(self) -> WordOptions:
        return self.recipe.words

    @property
    def weighting(self) -> Weighting:
        return self.recipe.weighting

    @property
    def listing(self) -> ListOptions:
        return self.recipe.listing

    @property
    def themes(self) -> tuple[Theme, ...]:
        return self.recipe.themes

    @property
    def lists_keyphrases(self) -> bool:
        return bool(self.recipe.keyphrases)

    @property
    def usual_weighting(self) -> Weighting:
        """The one that its mode starts with."""
        return preset("keyphrases" if self.lists_keyphrases else "classic")

    def within_mode(self, weighting: Weighting) -> Weighting:
        """A ready-made weighting as this mode uses it."""
        return for_keyphrases(weighting) if self.lists_keyphrases else weighting

    def in_mode(self, keyphrases: bool) -> Project:
        if keyphrases == self.lists_keyphrases:
            return self
        project = self.resuming_stop_words()
        left, entered = Mode.of(self.recipe, self.baseline), self.other_mode or Mode.opposite(self.recipe)
        recipe = entered.in_place_of(project.recipe)
        return replace(project, recipe=recipe, baseline=entered.baseline, other_mode=left)

    def with_weighting(self, weighting: Weighting) -> Project:
        return replace(self, recipe=replace(self.recipe, weighting=weighting))

    def settled_on(self, counts: Counts) -> Project:
        """Whatever shows or exports its weightings then has the opening that the scores have."""
        weighting, baseline = settled(self.weighting, counts), settled(self.baseline, counts)
        project = self if weighting is self.weighting else self.with_weighting(weighting)
        return project if baseline is self.baseline else replace(project, baseline=baseline)

    def with_recipe(self, recipe: Recipe) -> Project:
        """A recipe of the other mode leaves this one's settings to come back to."""
        project = self.in_mode(bool(recipe.keyphrases))
        is_still_paused = recipe.words.stop_words == project.words.stop_words
        paused = project.paused_stop_words if is_still_paused else None
        return replace(project, recipe=recipe, paused_stop_words=paused)

    def with_words(self, **changes: Any) -> Project:
        # Without phrases there are no keyphrases.
        project = self.in_mode(keyphrases=False) if changes.get("phrases") == 1 else self
        return project.with_recipe(replace(project.recipe, words=replace(project.words, **changes)))

    def with_listing(self, **changes: Any) -> Project:
        return self.with_recipe(replace(self.recipe, listing=replace(self.listing, **changes)))

    def with_themes(self, themes: Iterable[Theme]) -> Project:
        return replace(self, recipe=replace(self.recipe, themes=tuple(themes)))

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

    def as_new(self) -> Project:
        return replace(self, identity=object())

    def with_files(self, files: Files) -> Project:
        """If they are the ones that it awaits, the wait is over."""
        if self.awaited and not self.awaited.files.difference(files):
            return replace(self.named(self.titles.corpus or self.awaited.name), files=files, awaited=None)
        return replace(self, files=files)

    def with_other_corpus(self, files: Files) -> Project:
        """A new project. The choices that name columns go; what is tied to documents stays."""
        # Earlier work holds the published measure unasked, and must not hand it on.
        fair = {
            name: getattr(self.groups, name).changed(long_documents=0) for name in ("measure", "baseline")
        }
        return Project(
            files,
            replace(self.reading.only_edits(), label_values=()),
            recipe=self.recipe,
            baseline=self.baseline,
            other_mode=self.other_mode,
            marks=self.marks,
            done=self.done,
            marked_queries=self.marked_queries,
            paused_stop_words=self.paused_stop_words,
            reference_file=self.reference_file,
            brought=self.brought,
            groups=replace(self.groups, comparison=None, timeline=None, themes_by=None, styles=(), **fair),
        )

    def bringing(self, settings: Project) -> Project:
        return replace(self, brought=replace(settings, files=NO_FILES, reference_file=None, brought=None))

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
        return self.resuming_stop_words().with_weighting(self.usual_weighting).pinned()


def titles_of(project: Project) -> Titles:
    """Until the user names the corpus, it goes by its sample, or by its one file or folder."""
    paths = project.files.paths
    only = (
        PurePosixPath(paths[0].replace("\\", "/")).stem.replace("_", " ").strip(". ")
        if len(paths) == 1
        else ""
    )
    return replace(project.titles, corpus=project.titles.corpus or SAMPLES.get(project.files.kind, only))
