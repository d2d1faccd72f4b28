"""From a command's paths and flags to counts, with a note for whatever was skipped or decided."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

from wordheft.analysis.filtering import filtered
from wordheft.cli import options
from wordheft.cli.output import note, progress
from wordheft.counting import Counts, count_with
from wordheft.counting.references.files import open_reference
from wordheft.reading import Corpus, LoadedFile, ReadOptions, assemble, load
from wordheft.reading.labels.conditions import conditions, kept_sentence
from wordheft.reading.labels.lookup import WholeTranscriptsError, label_name
from wordheft.sharing.recipe import Recipe
from wordheft.wording import listed

paths_argument = click.argument("paths", nargs=-1, required=True, metavar="PATH...")


def note_reading(corpus: Corpus) -> None:
    for skipped in corpus.skipped:
        note(f"Skipped {skipped.name}: {skipped.reason}.")
    for sentence in corpus.notes:
        note(sentence)


def read_counts(paths: tuple[str, ...], given: dict[str, Any], recipe: Recipe) -> Counts:
    files = load(paths, encoding=given["encoding"], progress=progress)
    return counts_of(files, options.read_options(given), recipe, given)


def counts_of(files: list[LoadedFile], reading: ReadOptions, recipe: Recipe, given: dict[str, Any]) -> Counts:
    reference = open_reference(recipe.reference)
    corpus = _assembled(files, reading, given.get("by"))
    note_reading(corpus)
    _note_flags(corpus, reading)
    counts = count_with(corpus, recipe.words, progress, reference)
    for sentence in counts.notes:
        note(sentence)
    if on_words := tuple(each for each in conditions(given["where"]) if each.is_on_words):
        counts = filtered(counts, on_words)
        note(kept_sentence(corpus, on_words, len(counts.corpus)))
    return counts


def _assembled(files: list[LoadedFile], reading: ReadOptions, compared_label: str | None) -> Corpus:
    try:
        corpus = assemble(files, reading)
        if compared_label:
            label_name(corpus, compared_label)
    except WholeTranscriptsError:
        note("Each turn of a transcript is a document, since only turns have that label.")
        return assemble(files, replace(reading, turns=True))
    return corpus


def _note_flags(corpus: Corpus, reading: ReadOptions) -> None:
    """The notes say what was guessed; this says which flags overrule it."""
    files = corpus.files
    flags = {
        "--header-rows": reading.header_rows is None and any(f.header_rows not in (None, 1) for f in files),
        "--keep-markup": not reading.keep_markup and any(file.markup_cells for file in files),
        "--txt-as": not reading.txt_as and any(file.is_txt_read_otherwise for file in files),
        "--turns": "speaker" not in corpus.label_names and any(file.is_transcript for file in files),
    }
    if fitting := [flag for flag, fits in flags.items() if fits]:
        note(f"To read the files otherwise, see {listed(fitting)}.")
