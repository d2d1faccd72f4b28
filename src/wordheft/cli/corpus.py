"""From a command's paths and flags to counts, with a note for whatever was skipped or decided."""

from __future__ import annotations

from typing import Any

import click

from wordheft.cli import options
from wordheft.cli.output import note, progress
from wordheft.counting import Counts, count_with
from wordheft.counting.references.files import open_reference
from wordheft.reading import Corpus, LoadedFile, ReadOptions, assemble, load
from wordheft.sharing.recipe import Recipe

paths_argument = click.argument("paths", nargs=-1, required=True, metavar="PATH...")


def note_reading(corpus: Corpus) -> None:
    for skipped in corpus.skipped:
        note(f"Skipped {skipped.name}: {skipped.reason}.")
    for sentence in corpus.notes:
        note(sentence)


def read_counts(paths: tuple[str, ...], given: dict[str, Any], recipe: Recipe) -> Counts:
    files = load(paths, encoding=given["encoding"], progress=progress)
    return counts_of(files, options.read_options(given), recipe)


def counts_of(files: list[LoadedFile], reading: ReadOptions, recipe: Recipe) -> Counts:
    reference = open_reference(recipe.reference)
    corpus = assemble(files, reading)
    note_reading(corpus)
    counts = count_with(corpus, recipe.words, progress, reference)
    for sentence in counts.notes:
        note(sentence)
    return counts
