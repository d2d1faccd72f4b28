"""`wordheft tune`: from a column of gold keywords to a recipe."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from wordheft import tuning
from wordheft.cli import options
from wordheft.cli.output import note, progress
from wordheft.counting import count_with
from wordheft.errors import WordheftError
from wordheft.reading import LoadedFile, assemble, load
from wordheft.reading.content import Table
from wordheft.reading.names import find
from wordheft.sharing.recipe import Recipe, write_recipe


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--gold-column", required=True, metavar="NAME", help="The column of good keywords, parted by semicolons."
)
@click.option("--out", required=True, type=Path, metavar="RECIPE", help="Where to write the recipe.")
@click.option(
    "--top", type=click.IntRange(1), default=10, show_default=True, metavar="N", help="How many to judge."
)
@click.option("--seed", type=int, default=0, show_default=True, metavar="N", help="Seeds the search.")
@options.reading
@options.words
@options.weighting
@options.listing
def tune(paths: tuple[str, ...], gold_column: str, out: Path, top: int, seed: int, **given: Any) -> None:
    """Find the weighting that best gives the gold keywords, and write it as a recipe."""
    _check_writable(out, paths)
    start, reading = options.recipe_of(given), options.read_options(given)
    files = load(paths, encoding=given["encoding"], progress=progress)
    corpus = assemble([_with_keywords(file, gold_column) for file in files], reading)
    marks = tuning.gold_marks(corpus, gold_column)
    counts = count_with(corpus, start.words, progress)
    skipped = (f"Skipped {each.name}: {each.reason}." for each in corpus.skipped)
    for sentence in (*skipped, *corpus.notes, *counts.notes):
        note(sentence)
    tuned = tuning.tune(counts, start.scheme, marks, top, start.listing, seed=seed, progress=progress)
    note(tuned.verdict)
    try:
        out.write_text(write_recipe(Recipe(start.words, tuned.weighting, tuned.listing)), encoding="utf-8")
    except OSError as error:
        raise _unwritable(out, str(error.strerror)) from None
    note(f"The recipe is in “{out}”; use it with --recipe.")


def _with_keywords(file: LoadedFile, column: str) -> LoadedFile:
    """With that column known as a list, which is never guessed to be the text."""

    def marked(table: Table) -> Table:
        name = find(column, table.cells.column_names)
        return replace(table, list_columns=table.list_columns | {name}) if name else table

    return replace(file, tables=tuple(map(marked, file.tables)))


def _check_writable(out: Path, paths: tuple[str, ...]) -> None:
    if os.path.isdir(out):
        raise _unwritable(out, "it is a folder")
    if not os.path.isdir(out.parent):
        raise _unwritable(out, "its folder does not exist")
    if os.path.exists(out) and any(os.path.exists(path) and out.samefile(path) for path in paths):
        raise _unwritable(out, "it is one of the files to read")
    if not os.access(out if os.path.exists(out) else out.parent, os.W_OK):
        raise _unwritable(out, "permission is lacking")


def _unwritable(out: Path, cause: str) -> WordheftError:
    return WordheftError(f"The recipe cannot be written to “{out}” ({cause}); give --out another file name.")
