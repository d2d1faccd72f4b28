"""From paths and flags to a project and its counts, with a note for whatever was skipped or decided."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from wordheft.cli import flags
from wordheft.cli.output import note, progress
from wordheft.corpus.corpus import Corpus
from wordheft.corpus.labels.conditions import conditions
from wordheft.corpus.labels.corpus_labels import WholeTranscriptsError
from wordheft.corpus.read_options import ReadOptions
from wordheft.counts.copies import copies_sentence
from wordheft.counts.counting_notes import counting_notes
from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.groups.grouping_labels import grouping_label
from wordheft.project.deciding import decisions_of, without_decisions
from wordheft.project.derived import Derived, derive, filtering_first
from wordheft.project.project import Project
from wordheft.project.project_files import NO_FILES, STARTED, from_paths
from wordheft.project.publishing import decided_by_hand
from wordheft.project.reference_choice import with_reference_opened
from wordheft.project.saving import read_project, saved_project_among
from wordheft.project.view import View
from wordheft.ranking.decisions import Decisions
from wordheft.ranking.narration import formula_warning
from wordheft.ranking.recipe import Recipe
from wordheft.references.before_filter import BEFORE_FILTER
from wordheft.references.everyday import EVERYDAY, why_not_everyday
from wordheft.references.reference_format import ENDING as REFERENCE_ENDING
from wordheft.scoring.presets import preset
from wordheft.scoring.scores import corpus_scores
from wordheft.text.leave_out.kinds import COPIES
from wordheft.wording import listed, plural

# A reference or a recipe may be kept among the documents, and made anew, since it is never read as one.
_NO_DOCUMENTS = (REFERENCE_ENDING, ".toml")

paths_argument = click.argument("paths", nargs=-1, required=True, metavar="PATH...")


def note_reading(corpus: Corpus) -> None:
    for skipped in corpus.skipped:
        note(f"Skipped {skipped.name}: {skipped.reason}.")
    for sentence in corpus.notes:
        note(sentence)


def project_of(paths: tuple[str, ...], given: dict[str, Any], default_preset: str = "classic") -> Project:
    """A saved project, or a new one of these files. Flags override what a saved one holds."""
    if saved := saved_project_in(paths, given):
        return with_flags(saved[0], given)
    # The flags first, so that a mistake in them is told before a long read.
    settings = with_flags(Project(NO_FILES, recipe=Recipe(weighting=preset(default_preset))), given)
    return replace(settings, files=from_paths(paths, given["encoding"], progress))


def saved_project_in(paths: tuple[str, ...], given: dict[str, Any]) -> tuple[Project, View] | None:
    saved = saved_project_among([Path(path).expanduser() for path in paths])
    if saved and given["encoding"]:
        raise WordheftError("A project knows the encodings of its files; leave --encoding out.")
    return read_project(saved, progress) if saved else None


def with_flags(project: Project, given: dict[str, Any]) -> Project:
    project = project.with_recipe(flags.recipe_of(given, project.recipe))
    where = conditions(given["where"]) or project.where
    return replace(project, reading=flags.read_options(given, project.reading), where=where)


def inputs_of(paths: tuple[str, ...], given: dict[str, Any], recipe: Recipe) -> Iterator[Path]:
    """Every file that a command reads: those of its paths, and those that its flags and its recipe name."""
    for name in filter(None, (*paths, recipe.reference, *map(given.get, flags.FILE_FLAGS))):
        yield (path := Path(name).expanduser())
        for folder, _, files in os.walk(path):
            yield from (Path(folder, file) for file in files if not file.endswith(_NO_DOCUMENTS))


def read_counts(project: Project, given: dict[str, Any], for_keywords: bool = False) -> Counts:
    if question := formula_warning(project.weighting):
        note(question)
    derived = _derived(with_reference_opened(project), given.get("by"))
    if derived.reference_problem:
        raise WordheftError(derived.reference_problem)
    if for_keywords and _needs_everyday_language(project, derived.counts):
        note("A single text is compared with everyday language, since by itself every word would score 0.")
        derived = _derived(project.with_reference(EVERYDAY.name), given.get("by"))
    corpus, counts = derived.corpus, derived.counts
    note_reading(corpus)
    _note_flags(corpus, project.reading)
    for sentence in counting_notes(counts):
        note(sentence)
    for each in counts.corpus.filters[len(corpus.filters) :]:
        note(f"The filter keeps {each}.")
    return counts


def note_copies(counts: Counts) -> None:
    if COPIES not in counts.options.leave_out and (copies := copies_sentence(counts)):
        note(f"{copies} To count each text once, add --leave-out copies.")


def read_decisions(project: Project, counts: Counts) -> Decisions:
    decisions = decisions_of(project, counts)
    if applied := decided_by_hand(decisions):
        note(" ".join(applied))
    others = without_decisions(project, counts, here=True)
    aside = {"decision": len(others.marks), "finished list": len(others.done)}
    if left := [plural(number, what) for what, number in aside.items() if number]:
        note(f"Not applied: {listed(left)}, for documents that are left out, joined or split otherwise here.")
    return decisions


def _needs_everyday_language(project: Project, counts: Counts) -> bool:
    """A weighting that tells the words of a single text apart, such as `sklearn`, keeps its own numbers."""
    is_alone = len(counts.documents) == 1 and not (project.recipe.reference or counts.reference)
    if not is_alone or why_not_everyday(counts.language):
        return False
    return not corpus_scores(counts, project.weighting).any()


def _derived(project: Project, compared_label: str | None) -> Derived:
    # A saved project gives what the app showed; plain files keep the released default.
    is_saved = project.files.kind != STARTED
    work_out = partial(derive, progress=progress, chooses_reference=is_saved)
    # With one filter to apply, the documents that it leaves out need not be counted at all.
    if not is_saved and project.recipe.reference != BEFORE_FILTER.name:
        project = filtering_first(project)
    try:
        derived = work_out(project)
        if compared_label:
            grouping_label(derived.corpus, compared_label)
    except WholeTranscriptsError:
        note("Each turn of a transcript is a document, since only turns have that label.")
        return work_out(project.with_reading(turns=True))
    return derived


def _note_flags(corpus: Corpus, reading: ReadOptions) -> None:
    """The notes say what was guessed; this says which flags overrule it."""
    files = corpus.files
    flags = {
        "--header-rows": reading.header_rows is None and any(f.header_rows not in (None, 1) for f in files),
        "--keep-markup": not reading.keep_markup and any(file.markup_cells for file in files),
        "--txt-as": not reading.txt_as and any(file.is_txt_read_otherwise for file in files),
        "--table-as": not reading.table_as and any(file.named_files for file in files),
        "--turns": "speaker" not in corpus.label_names and any(file.is_transcript for file in files),
    }
    if fitting := [flag for flag, fits in flags.items() if fits]:
        note(f"To read the files otherwise, see {listed(fitting)}.")
