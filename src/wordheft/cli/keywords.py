"""`wordheft keywords`."""

from __future__ import annotations

from typing import Any

import click

from wordheft.analysis.groups.cautions import joined_note
from wordheft.analysis.narration import why_no_keywords
from wordheft.analysis.ranking import rank_corpus
from wordheft.cli import options
from wordheft.cli.corpus import paths_argument, project_of, read_counts
from wordheft.cli.output import note, print_table
from wordheft.weighting.scoring import score_corpus


@click.command()
@paths_argument
@options.output(top=20)
@options.reading
@options.words
@options.weighting
@options.listing
def keywords(paths: tuple[str, ...], top: int, format: str, **given: Any) -> None:
    """List each document's keywords."""
    project = project_of(paths, given)
    recipe, counts = project.recipe, read_counts(project, given)
    if (label := project.reading.group_by) and (joined := joined_note(counts, label)):
        note(f"{joined} See “wordheft contrast --by {label}”, without --group-by.")
    for fault in score_corpus(counts, recipe.scheme).faults():
        note(fault)
    ranking = rank_corpus(counts, recipe.scheme, top, recipe.listing)
    if not len(ranking):
        way_on = " See --reference everyday, --split and “wordheft bursts”." * (len(counts.documents) == 1)
        note(why_no_keywords(counts, recipe.scheme, 0, recipe.listing) + way_on)
    print_table(ranking.table(), format)
