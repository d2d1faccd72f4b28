"""A project without its texts, and a view of it. It is what a link holds."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, get_type_hints

from wordheft.project.file_list import AwaitedFiles, FileList, list_of
from wordheft.project.project import Project
from wordheft.project.project_files import NO_FILES, SAMPLES, STARTED, Files, sample
from wordheft.project.retired_followed_words import migrate_followed_words
from wordheft.project.stored_json import converted
from wordheft.project.view import View
from wordheft.ranking.recipe import recipe_from_tables, recipe_tables

# The fields of a project that are stored by their declared types. Its recipe is stored as in a recipe file.
_SETTINGS = {
    name: kind
    for name, kind in get_type_hints(Project).items()
    if name not in ("files", "awaited", "reference_file", "recipe", "brought", "identity")
}


@dataclass(frozen=True)
class Outline:
    files: FileList
    # Its own `files` are none, and so is its `reference_file`.
    project: Project
    view: View

    @classmethod
    def of(cls, project: Project, view: View, most_files: int) -> Outline:
        settings = replace(project, files=NO_FILES, awaited=None, reference_file=None)
        if awaited := project.awaited:
            return cls(awaited.files, settings.named(project.titles.corpus or awaited.name), view)
        return cls(list_of(project.files, most_files), settings, view)

    def project_on(self, *candidates: Files, is_link: bool) -> Project:
        """With its files if they are at hand, and else awaiting them."""
        if files := self.found_among(*candidates):
            return replace(self.project, files=files)
        awaited = AwaitedFiles(self.files, self.project.titles.corpus, is_link)
        return replace(self.project.named(""), awaited=awaited)

    def found_among(self, *candidates: Files) -> Files | None:
        """The project's files, if they are a sample or one of these."""
        if self.files.kind in SAMPLES:
            return self.files.arranged(sample(self.files.kind))
        for files in candidates:
            if not self.files.fingerprint:
                if (files.kind, files.label) == (self.files.kind, self.files.label):
                    return files
            elif files.kind not in SAMPLES:
                arranged = self.files.arranged(files)
                is_same_server = files.kind == self.files.kind == STARTED and files.label == self.files.label
                if is_same_server or not self.files.difference(arranged):
                    return arranged
        return None


def stored_settings(project: Project) -> dict[str, Any]:
    return {"recipe": recipe_tables(project.recipe)} | {name: getattr(project, name) for name in _SETTINGS}


def project_from_settings(files: Files, stored: Any, is_migrated: bool) -> Project:
    migrate_followed_words(stored)
    # The recipe first, since it may tell that a newer release wrote the rest.
    recipe = recipe_from_tables(stored["recipe"])
    _keep_published_measure(stored.get("groups", {}))
    settings = {name: converted(value, _SETTINGS[name]) for name, value in stored.items() if name != "recipe"}
    return Project(files, recipe=replace(recipe, is_migrated=recipe.is_migrated or is_migrated), **settings)


def _keep_published_measure(groups: Any) -> None:
    """Every slider is stored, so work that lacks *long documents* is older than it, and keeps its numbers."""
    for name in groups.keys() & {"measure", "baseline"}:
        groups[name].setdefault("long_documents", 1)
