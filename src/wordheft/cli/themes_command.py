"""`wordheft themes`."""

from __future__ import annotations

from typing import Any

import click
import numpy as np

from wordheft.cli import flags
from wordheft.cli.inputs import note_copies, paths_argument, project_of, read_counts
from wordheft.cli.output import note, print_table
from wordheft.errors import WordheftError
from wordheft.groups.theme_suggestions import unthemed_words
from wordheft.groups.theme_table import absent_notes, shares_by, shares_table
from wordheft.wording import plural


@click.command()
@paths_argument
@flags.theme
@flags.groups
@flags.table_format
@flags.reading
@flags.words
def themes(paths: tuple[str, ...], format: str, **given: Any) -> None:
    """Count the documents that mention each theme, with the 95% interval of their share."""
    project = project_of(paths, given)
    if not project.themes:
        raise WordheftError(
            "There is no theme to count; give one, as in --theme 'Bags=bag*,lost luggage', "
            "or a recipe or project that has some."
        )
    counts = read_counts(project, given)
    shares = shares_by(counts, project.themes, given["by"], given["bin"])
    note_copies(counts)
    for sentence in absent_notes(counts, project.themes):
        note(sentence)
    if (bins := shares.bins) and len(unplaced := np.flatnonzero(bins.codes < 0)):
        note(f"The group “{shares.groups[-1]}” is the {bins.label.unplaced(unplaced)}.")
    lacking, words = int(shares.documents[-1].sum()), unthemed_words(counts, project.themes, project.listing)
    about = f" Those talk about {', '.join(f'{each.word} ({each.adds:,})' for each in words)}." * bool(words)
    has = "has" if lacking == 1 else "have"
    note(f"{lacking:,} of {plural(len(counts.documents), 'document')} {has} no theme.{about}")
    print_table(shares_table(shares), format)
