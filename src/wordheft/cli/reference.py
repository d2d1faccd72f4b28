"""`wordheft reference`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from wordheft.cli import options
from wordheft.cli.corpus import paths_argument, project_of, read_counts
from wordheft.cli.out_file import check_writable, write_file
from wordheft.cli.output import note
from wordheft.sharing.reference_file import reference_file
from wordheft.wording import plural


@click.command()
@paths_argument
@click.option(
    "--out", required=True, type=Path, metavar="FILE", help="The file to write, such as news.reference."
)
@options.reading
@options.words
@options.formula
def reference(paths: tuple[str, ...], out: Path, **given: Any) -> None:
    """Save how rare each term is in these documents, for --reference. The file holds no text.

    The weighting matters only if you will use the pivoted norm.
    """
    check_writable(out, paths, "The reference")
    # A recipe may well name the very reference that is made here.
    project = project_of(paths, given)
    recipe = replace(project.recipe, reference=None)
    counts = read_counts(project.with_recipe(recipe), given)
    write_file(out, reference_file(counts, recipe.scheme), "The reference")
    note(
        f"Saved the reference of {plural(len(counts.corpus), 'document')} as {out}; "
        "use it with --reference and the same word options."
    )
