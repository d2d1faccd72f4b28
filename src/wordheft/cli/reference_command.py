"""`wordheft reference`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from wordheft.cli import flags
from wordheft.cli.inputs import inputs_of, paths_argument, project_of, read_counts
from wordheft.cli.output import note
from wordheft.export.reference_file import reference_file
from wordheft.wording import plural
from wordheft.writing import check_writable, write_file


@click.command()
@paths_argument
@click.option(
    "--out", required=True, type=Path, metavar="FILE", help="The file to write, such as news.reference."
)
@flags.reading
@flags.words
@flags.formula
def reference(paths: tuple[str, ...], out: Path, **given: Any) -> None:
    """Save how rare each term is in these documents, for --reference.

    The file lists every word and the phrases that recur, but no document. The weighting matters only if
    you will use the pivoted norm.
    """
    # A recipe may well name the very reference that is made here.
    project = project_of(paths, given)
    recipe = replace(project.recipe, reference=None)
    check_writable(out, "The reference", inputs_of(paths, given, recipe))
    counts = read_counts(project.with_recipe(recipe), given)
    write_file(out, reference_file(counts, recipe.weighting), "The reference")
    note(
        f"Saved the reference of {plural(len(counts.corpus), 'document')} as {out}; "
        "use it with --reference and the same word options."
    )
