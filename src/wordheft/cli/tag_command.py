"""`wordheft tag`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from wordheft.cli import flags
from wordheft.cli.inputs import inputs_of, paths_argument, project_of, read_counts, read_decisions
from wordheft.cli.output import note, progress
from wordheft.counts.copies import for_copies_too
from wordheft.errors import WordheftError
from wordheft.export.tagged_table import ENDINGS, tagged_table, themes_sentence
from wordheft.groups.theme_shares import shares_of
from wordheft.groups.theme_table import absent_notes
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.narration import why_empty
from wordheft.ranking.tags import tags_of
from wordheft.scoring.scores import corpus_faults
from wordheft.wording import listed
from wordheft.writing import check_writable, write_file


@click.command()
@paths_argument
@click.option("--out", required=True, type=Path, metavar="TABLE", help="The CSV, TSV or XLSX file to write.")
@click.option(
    "--top", type=click.IntRange(1), default=5, show_default=True, metavar="N", help="Keywords for a row."
)
@click.option(
    "--min-rows",
    type=click.IntRange(1),
    default=1,
    metavar="N",
    help="Draw keywords only from terms that so many rows share.",
)
@flags.theme
@flags.reading
@flags.words
@flags.weighting
@flags.listing
def tag(paths: tuple[str, ...], out: Path, top: int, min_rows: int, **given: Any) -> None:
    """Write your own table with a column of keywords added, and one of 1 or 0 for each theme."""
    ending = out.suffix.lower()
    if ending not in ENDINGS:
        raise WordheftError(
            f"The table's format is told by its ending; let --out end in {listed(ENDINGS, 'or')}."
        )
    project = project_of(paths, given)
    check_writable(out, "The table", inputs_of(paths, given, project.recipe))
    recipe, counts = project.recipe, read_counts(project, given, for_keywords=True)
    for fault in corpus_faults(counts, recipe.weighting):
        note(fault)
    decisions = read_decisions(project, counts)
    tags = tags_of(counts, recipe.weighting, top, recipe.listing, min_rows, decisions, progress=progress)
    table = tagged_table(*for_copies_too(counts, tags.of_documents), ending, shares_of(counts, recipe.themes))
    write_file(out, table.data, "The table")
    note(f"{tags.summary()} The table is in “{out}”.")
    about_themes = [themes_sentence(counts), *absent_notes(counts, recipe.themes)] if recipe.themes else []
    for sentence in filter(None, [*about_themes, table.note]):
        note(sentence)
    if not tags.uses:
        first = DocumentView(counts, 0, top, recipe.listing, decisions)
        note("Lower --min-rows." if min_rows > 1 else why_empty(first, recipe.weighting))
    elif not recipe.themes:
        note("A tag marks only some of the rows that hold its word. To mark them all, add --theme.")
