"""`wordheft tune`: from a column of gold keywords to a recipe."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from wordheft import tuning
from wordheft.cli import options
from wordheft.cli.out_file import check_writable, write_file
from wordheft.cli.output import note, progress
from wordheft.counting import count_with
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
    check_writable(out, paths, "The recipe")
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
    write_file(out, write_recipe(Recipe(start.words, tuned.weighting, tuned.listing)).encode(), "The recipe")
    note(f"The recipe is in “{out}”; use it with --recipe.")


def _with_keywords(file: LoadedFile, column: str) -> LoadedFile:
    """With that column known as a list, which is never guessed to be the text."""

    def marked(table: Table) -> Table:
        name = find(column, table.cells.column_names)
        return replace(table, list_columns=table.list_columns | {name}) if name else table

    return replace(file, tables=tuple(map(marked, file.tables)))
