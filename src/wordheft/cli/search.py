"""`wordheft search`."""

from __future__ import annotations

from typing import Any

import click

from wordheft.analysis.search import cut_query, find, hit_table
from wordheft.analysis.standing import left_out_sentence
from wordheft.cli import options
from wordheft.cli.corpus import paths_argument, project_of, read_counts
from wordheft.cli.output import note, print_table
from wordheft.weighting.scoring import Scored


@click.command()
@click.argument("query")
@paths_argument
@options.output(top=10)
@options.reading
@options.words
@options.weighting
def search(query: str, paths: tuple[str, ...], top: int, format: str, **given: Any) -> None:
    """Rank documents for a query, by BM25 unless another weighting is given."""
    project = project_of(paths, given, default_preset="bm25")
    recipe, counts = project.recipe, read_counts(project, given)
    cut = cut_query(counts, query)
    for sentence in filter(
        None, [left_out_sentence(counts, cut.left_out), *Scored(cut.cells, recipe.scheme).faults()]
    ):
        note(sentence)
    hits = find(cut, recipe.scheme, top)
    if not len(hits.documents):
        note("No document scores above 0 for this query; try other words.")
    print_table(hit_table(counts, hits), format)
