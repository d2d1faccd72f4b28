"""`wordheft evaluate`."""

from __future__ import annotations

from typing import Any

import click
import pandas as pd

from wordheft.cli import flags
from wordheft.cli.inputs import paths_argument, project_of
from wordheft.cli.judged_inputs import query_options, read_judged
from wordheft.cli.output import print_table
from wordheft.retrieval.evaluation import evaluation_of


@click.command()
@paths_argument
@query_options
@click.option("--format", type=click.Choice(["table", "csv", "json"], case_sensitive=False), default="table")
@flags.reading
@flags.words
@flags.weighting
def evaluate(paths: tuple[str, ...], format: str, **given: Any) -> None:
    """Measure how well judged queries find their documents, by BM25 unless another weighting is given."""
    project = project_of(paths, given, default_preset="bm25")
    counts, judged = read_judged(project, given, "give --queries and --judgements")
    means = evaluation_of(counts, judged).means(project.weighting)
    print_table(pd.DataFrame({"measure": list(means), "value": list(means.values())}), format)
