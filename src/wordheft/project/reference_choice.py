"""What a project's words are rare compared with."""

from __future__ import annotations

from dataclasses import replace
from pathlib import PureWindowsPath

from wordheft.counts.counts import Reference
from wordheft.errors import WordheftError
from wordheft.project.project import Project
from wordheft.project.project_files import ReferenceFile
from wordheft.references.named_references import BUILT_IN, is_built_in, reference_bytes


def file_name_of(reference: str) -> str:
    """A recipe may come from any system, and this kind of path knows both slashes."""
    return PureWindowsPath(reference).name


def held_file(project: Project) -> ReferenceFile | None:
    """The project's file, if it is the one that the recipe names."""
    file, name = project.reference_file, project.recipe.reference
    return file if file and name and file.name == file_name_of(name) else None


def holding_if_named(project: Project, file: ReferenceFile | None) -> Project:
    """With that file if the recipe names it, and else with none."""
    return replace(project, reference_file=held_file(replace(project, reference_file=file)))


def named_reference(project: Project) -> Reference | None:
    """The name may come from a visitor, so it is never looked for on the server's disk."""
    name = project.recipe.reference
    if file := held_file(project):
        return file.reference
    if name is None or name.strip().lower() in BUILT_IN:
        return BUILT_IN[name.strip().lower()] if name else None
    raise WordheftError(
        f"The reference “{file_name_of(name)}” is not loaded; "
        "drop it in under “Rare compared with”, or choose something else there."
    )


def with_reference_file(project: Project, file: ReferenceFile) -> Project:
    """With that file chosen, and with the word options that it was counted with."""
    differing = file.reference.differing_options
    # Its length of phrases first, since that may change the mode, and with it other options.
    project = project.with_words(phrases=differing(project.words).get("phrases", project.words.phrases))
    project = project.with_words(**differing(project.words))
    return replace(project.with_reference(file.name), reference_file=file)


def with_reference_opened(project: Project, keep_path: bool = True) -> Project:
    """For the command line: holding the file that the recipe names."""
    name = project.recipe.reference
    is_held = project.reference_file and project.reference_file.name == name
    if name is None or is_held or is_built_in(name):
        return project
    file = ReferenceFile(file_name_of(name), reference_bytes(name))
    recipe = project.recipe if keep_path else replace(project.recipe, reference=file.name)
    return replace(project, recipe=recipe, reference_file=file)
