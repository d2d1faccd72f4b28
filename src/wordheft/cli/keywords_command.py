"""`wordheft keywords`."""

from __future__ import annotations

from typing import Any

import click

from wordheft.cli import flags
from wordheft.cli.inputs import paths_argument, project_of, read_counts, read_decisions
from wordheft.cli.output import note, print_table, progress
from wordheft.groups.contrast_sentences import joined_note
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.keyword_lists import corpus_lists
from wordheft.ranking.narration import why_empty
from wordheft.scoring.scores import corpus_faults


@click.command()
@paths_argument
@flags.output(top=20)
@flags.reading
@flags.words
@flags.weighting
@flags.listing
def keywords(paths: tuple[str, ...], top: int, format: str, **given: Any) -> None:
    """List each document's keywords."""
    project = project_of(paths, given)
    recipe, counts = project.recipe, read_counts(project, given, for_keywords=True)
    if (label := project.reading.group_by) and (joined := joined_note(counts, label)):
        note(f"{joined} See “wordheft contrast --by {label}”, without --group-by.")
    for fault in corpus_faults(counts, recipe.weighting):
        note(fault)
    decisions = read_decisions(project, counts)
    lists = corpus_lists(counts, recipe.weighting, top, recipe.listing, decisions, progress=progress)
    if not len(lists):
        way_on = " See --reference, --split and “wordheft bursts”." * (len(counts.documents) == 1)
        first = DocumentView(counts, 0, top, recipe.listing, decisions)
        note(why_empty(first, recipe.weighting) + way_on * (not decisions))
    print_table(lists.table(), format)
