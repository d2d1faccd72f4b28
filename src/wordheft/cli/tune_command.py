"""`wordheft tune`: from gold keywords, or from judged queries, to a recipe."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from wordheft.cli import flags
from wordheft.cli.evaluate_command import query_options, read_judged
from wordheft.cli.inputs import inputs_of, paths_argument, project_of, read_counts
from wordheft.cli.output import note, progress
from wordheft.errors import WordheftError
from wordheft.files.content import Table
from wordheft.files.loading import LoadedFile
from wordheft.files.names import find_name
from wordheft.project.derived import corpus_of
from wordheft.project.marking import marks_of
from wordheft.project.project import Project
from wordheft.project.project_files import STARTED
from wordheft.ranking.recipe import Recipe, with_relative_reference, write_recipe
from wordheft.retrieval.metrics import METRICS, NDCG
from wordheft.tuning.climbing import Setting
from wordheft.tuning.gold import read_gold
from wordheft.tuning.keyword_tuner import tune_for_keywords
from wordheft.tuning.query_tuner import tune_for_queries
from wordheft.writing import check_writable, write_file


@click.command()
@paths_argument
@click.option("--gold-column", metavar="NAME", help="The column of good keywords, separated by semicolons.")
@query_options
@click.option("--out", required=True, type=Path, metavar="RECIPE", help="Where to write the recipe.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="How many keywords to judge; 10 by default.")
@click.option(
    "--measure",
    type=click.Choice(list(METRICS), case_sensitive=False),
    help="What to raise for queries; ndcg@10 by default.",
)
@click.option("--seed", type=int, default=0, show_default=True, metavar="N", help="Seeds the search.")
@flags.reading
@flags.words
@flags.weighting
@flags.listing
def tune(paths: tuple[str, ...], out: Path, **given: Any) -> None:
    """Find the weighting that best gives the gold keywords or the judged hits, and write it as a recipe."""
    for_keywords = [name for name in ("gold_column", "top") if given[name]]
    for_queries = [name for name in ("queries", "judgements", "measure") if given[name]]
    if for_keywords and for_queries:
        raise WordheftError(
            f"--{for_keywords[0].replace('_', '-')} is for tuning keywords and --{for_queries[0]} for "
            "tuning search; leave one of them out."
        )
    project = project_of(paths, given, default_preset="classic" if for_keywords else "bm25")
    check_writable(out, "The recipe", inputs_of(paths, given, project.recipe))
    project = replace(project, gold_column=given["gold_column"] or project.gold_column)
    if (project.gold_column or project.marks) and not for_queries:
        recipe = _for_keywords(project, given)
    elif for_keywords:
        raise click.UsageError("Missing option '--gold-column'")
    else:
        recipe = _for_queries(project, given)
    write_file(out, write_recipe(with_relative_reference(recipe, out)).encode(), "The recipe")
    note(f"The recipe is in “{out}”; use it with --recipe.")


def _for_keywords(project: Project, given: dict[str, Any]) -> Recipe:
    if column := given["gold_column"]:
        items = (replace(file, loaded=_with_keywords(file.loaded, column)) for file in project.files.items)
        project = replace(project, files=replace(project.files, items=tuple(items)))
        if _leaves_phrases_open(project, given) and read_gold(corpus_of(project), column).is_mostly_phrases:
            note("Most gold keywords have several words, so phrases are counted, as with --phrases 4.")
            project = project.with_words(phrases=4)
    counts = read_counts(project, given)
    start = project.settled_on(counts).recipe
    if column:
        read_gold(counts.corpus, column)
    marks, top = marks_of(project, counts.corpus), given["top"] or 10
    setting = Setting(start.weighting, start.listing)
    tuned = tune_for_keywords(counts, setting, marks, top, seed=given["seed"], progress=progress)
    note(tuned.verdict)
    # Phrases that have come to be weighed by their shape are keyphrases.
    weighting, listing = tuned.setting.weighting, tuned.setting.listing
    return replace(start, weighting=weighting, listing=listing, keyphrases=start.keyphrases or None)


def _leaves_phrases_open(project: Project, given: dict[str, Any]) -> bool:
    """A saved project, a recipe and a reference each come with word options of their own."""
    return project.files.kind == STARTED and not any(
        given[name] for name in ("phrases", "recipe", "reference")
    )


def _for_queries(project: Project, given: dict[str, Any]) -> Recipe:
    counts, judged = read_judged(project, given, "give --gold-column, or --queries and --judgements")
    project = project.settled_on(counts)
    measure = METRICS[given["measure"]] if given["measure"] else NDCG
    start = Setting(project.weighting, project.listing)
    tuned = tune_for_queries(counts, start, judged, measure, seed=given["seed"], progress=progress)
    note(tuned.verdict)
    return replace(project.recipe, weighting=tuned.setting.weighting)


def _with_keywords(file: LoadedFile, column: str) -> LoadedFile:
    """With that column known as a list, which is never guessed to be the text."""

    def marked(table: Table) -> Table:
        name = find_name(column, table.cells.column_names)
        return replace(table, list_columns=table.list_columns | {name}) if name else table

    return replace(file, tables=tuple(map(marked, file.tables)))
