"""`wordheft evaluate`, with the reading of judged queries that `tune` shares."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import pandas as pd

from wordheft.cli import flags
from wordheft.cli.inputs import paths_argument, project_of, read_counts
from wordheft.cli.output import note, print_table
from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.files.loading import LoadedFile, load
from wordheft.project.project import Project
from wordheft.project.project_files import File
from wordheft.retrieval.evaluation import evaluation_of
from wordheft.retrieval.judged import Judged, judged_of


def query_options(command: Any) -> Any:
    recognised = "recognised among the paths by default"
    judgements = click.option(
        "--judgements", metavar="FILE", help=f"Query, document and grade; {recognised}."
    )
    queries = click.option("--queries", metavar="FILE", help=f"Each query's id and text; {recognised}.")
    return queries(judgements(command))


def read_judged(project: Project, given: dict[str, Any], way_out: str) -> tuple[Counts, Judged]:
    """`way_out` is what to do when there are no judgements."""
    files = project.files
    names: dict[str, Any] = {}
    for role in ("queries", "judgements"):
        if given[role]:
            file = _file_at(given[role], files.loaded, given["encoding"])
            if file not in files.loaded:
                files = replace(files, items=(*files.items, File(file)))
            names[role] = file.name
    counts = read_counts(replace(project, files=files).with_reading(**names), given)
    if not (counts.corpus.query_set.judgements_file or project.marked_queries):
        raise WordheftError(f"There are no judgements among the files; {way_out}.")
    judged = judged_of(counts.corpus, project.marked_queries)
    for sentence in (
        *evaluation_of(counts, judged).faults(project.weighting),
        *judged.mismatches(),
        judged.tally(),
    ):
        note(sentence)
    return counts, judged


def _file_at(path: str, loaded: list[LoadedFile], encoding: str | None) -> LoadedFile:
    """The loaded file if a given folder holds it, so that it is not read a second time as documents."""
    found = load([path], encoding=encoding, already=loaded)
    if len(found) != 1:
        raise WordheftError(f"“{path}” holds {len(found):,} files; name the one file that is meant.")
    entry = found[0].entry
    alike = (file for file in loaded if file.entry.size == entry.size and not file.entry.member)
    sources = ((file, file.entry.source) for file in alike if not file.entry.problem)
    same = (file for file, at in sources if isinstance(at, Path) and at.samefile(os.path.expanduser(path)))
    return next(same, found[0])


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
