"""`wordheft search`."""

from __future__ import annotations

from typing import Any

import click

from wordheft.cli import flags
from wordheft.cli.inputs import paths_argument, project_of, read_counts
from wordheft.cli.output import note, print_table
from wordheft.ranking.word_status import left_out_sentence
from wordheft.retrieval.hits import best_hits, cut_query, hit_table
from wordheft.scoring.scores import Scored


@click.command()
@click.argument("query")
@paths_argument
@flags.output(top=10)
@flags.reading
@flags.words
@flags.weighting
def search(query: str, paths: tuple[str, ...], top: int, format: str, **given: Any) -> None:
    """Rank documents for a query, by BM25 unless another weighting is given."""
    project = project_of(paths, given, default_preset="bm25")
    recipe, counts = project.recipe, read_counts(project, given)
    cut = cut_query(counts, query)
    for sentence in filter(
        None, [left_out_sentence(counts, cut.left_out), *Scored(cut.cells, recipe.weighting).faults()]
    ):
        note(sentence)
    hits = best_hits(cut, recipe.weighting, top)
    if not len(hits.documents):
        note("No document scores above 0 for this query; try other words.")
    print_table(hit_table(counts, hits), format)
