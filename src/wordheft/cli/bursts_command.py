"""`wordheft bursts`."""

from __future__ import annotations

from typing import Any

import click

from wordheft.cli import flags
from wordheft.cli.inputs import paths_argument, project_of, read_counts
from wordheft.cli.output import note, print_table
from wordheft.ranking.bursts import BY_BURST, NO_BURSTS, burst_table
from wordheft.ranking.ranking import rank_corpus


@click.command()
@paths_argument
@flags.output(top=20)
@flags.reading
@flags.words
@flags.listing
def bursts(paths: tuple[str, ...], top: int, format: str, **given: Any) -> None:
    """List the words that cluster in each document; needs no corpus."""
    project = project_of(paths, given)
    ranking = rank_corpus(read_counts(project, given), BY_BURST, top, project.listing)
    if not len(ranking):
        note(NO_BURSTS)
    print_table(burst_table(ranking), format)
