"""From a command's paths, --queries and --judgements to counts and their judged queries."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from wordheft.cli.inputs import read_counts
from wordheft.cli.output import note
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
