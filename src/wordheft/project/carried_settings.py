"""Which settings go along from one corpus to the next."""

from __future__ import annotations

from dataclasses import replace

from wordheft.project.derived import corpus_of
from wordheft.project.document_keys import for_present_documents
from wordheft.project.project import Project
from wordheft.project.project_files import SAMPLES, Files
from wordheft.project.reference_choice import held_file, holding_if_named, with_reference_file
from wordheft.project.start import start


def as_brought(project: Project) -> Project:
    """With the server's settings, or those of a recipe, a link or a reference, and nothing tried since."""
    first = start().project
    settings = replace(
        project.brought or first,
        reference_file=project.reference_file or first.reference_file,
        brought=project.brought,
    )
    return with_reference_file(settings, file) if (file := held_file(project)) else settings


def on_other_corpus(project: Project, files: Files) -> Project:
    """On another corpus. What is tried on a sample stays there; the settings of real work go along."""
    if project.files.kind in SAMPLES:
        # Decisions are tied to their documents, which may be the ones that come now.
        tied = {name: getattr(project, name) for name in ("reading", "marks", "done", "marked_queries")}
        project = replace(as_brought(project), **tied)
    elif files.kind in SAMPLES:
        project = project.bringing(project)
    return project.with_other_corpus(files)


def without_left_documents(project: Project) -> Project:
    return holding_if_named(for_present_documents(project, corpus_of(project)), project.reference_file)


def as_opened(project: Project) -> Project:
    """Settings that come on a sample are meant for the user's own texts too."""
    return project.bringing(project) if project.files.kind in SAMPLES else project
