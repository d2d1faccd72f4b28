"""The commands: thin doors to the core."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from wordheft.analysis.bursts import NO_BURSTS, burst_table, rank_bursts
from wordheft.analysis.explanation import left_out_sentence
from wordheft.analysis.narration import why_no_keywords
from wordheft.analysis.ranking import rank_corpus
from wordheft.analysis.search import cut_query, find, hit_table
from wordheft.cli import options
from wordheft.cli.output import note, print_table, progress
from wordheft.cli.tune import tune
from wordheft.counting import Counts, count_with
from wordheft.errors import WordheftError
from wordheft.reading import Corpus, assemble, load
from wordheft.sharing.recipe import Recipe
from wordheft.weighting.cells import Cells
from wordheft.weighting.scoring import Scored, score_corpus
from wordheft.wording import suggestion

_paths = click.argument("paths", nargs=-1, required=True, metavar="PATH...")


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="wordheft")
def commands() -> None:
    """Tune tf-idf by eye. With no command, wordheft opens the app. A PATH is a file, a folder or a zip."""


def _note_reading(corpus: Corpus) -> None:
    for skipped in corpus.skipped:
        note(f"Skipped {skipped.name}: {skipped.reason}.")
    for sentence in corpus.notes:
        note(sentence)


def _counts(paths: tuple[str, ...], given: dict[str, Any], recipe: Recipe) -> Counts:
    reading = options.read_options(given)
    corpus = assemble(load(paths, encoding=given["encoding"], progress=progress), reading)
    _note_reading(corpus)
    counts = count_with(corpus, recipe.words, progress)
    for sentence in counts.notes:
        note(sentence)
    return counts


@commands.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--port", type=click.IntRange(1, 65535), metavar="N", help="8501, or the next free one, by default."
)
@click.option("--host", default="localhost", show_default=True, metavar="ADDRESS", help="Where to listen.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@options.reading
@options.words
@options.weighting
@options.listing
def app(paths: tuple[str, ...], port: int | None, host: str, no_browser: bool, **given: Any) -> None:
    """Open the app, on these files or on the sample."""
    from wordheft.ui import server, sources

    recipe = options.recipe_of(given)
    source = (
        sources.from_paths(paths, given["encoding"], options.read_options(given), progress) if paths else None
    )
    if source:
        _note_reading(source.corpus)
    sources.start_with(source, recipe, progress)
    server.serve(host, port, open_browser=not no_browser)


@commands.command()
@_paths
@options.output(top=20)
@options.reading
@options.words
@options.weighting
@options.listing
def keywords(paths: tuple[str, ...], top: int, format: str, **given: Any) -> None:
    """List each document's keywords."""
    recipe = options.recipe_of(given)
    counts = _counts(paths, given, recipe)
    for fault in score_corpus(counts, recipe.scheme).faults():
        note(fault)
    ranking = rank_corpus(counts, recipe.scheme, top, recipe.listing)
    if not len(ranking):
        way_on = " See --split and “wordheft bursts”." * (len(counts.documents) == 1)
        note(why_no_keywords(counts, recipe.scheme, 0, recipe.listing) + way_on)
    print_table(ranking.table(), format)


@commands.command()
@_paths
@options.output(top=20)
@options.reading
@options.words
@options.listing
def bursts(paths: tuple[str, ...], top: int, format: str, **given: Any) -> None:
    """List the words that cluster in each document; needs no corpus."""
    recipe = options.recipe_of(given)
    ranking = rank_bursts(Cells.everywhere(_counts(paths, given, recipe)), top, recipe.listing)
    if not len(ranking):
        note(NO_BURSTS)
    print_table(burst_table(ranking), format)


@commands.command()
@click.argument("query")
@_paths
@options.output(top=10)
@options.reading
@options.words
@options.weighting
def search(query: str, paths: tuple[str, ...], top: int, format: str, **given: Any) -> None:
    """Rank documents for a query, by BM25 unless another weighting is given."""
    recipe = options.recipe_of(given, default_preset="bm25")
    counts = _counts(paths, given, recipe)
    cut = cut_query(counts, query)
    for sentence in filter(
        None, [left_out_sentence(counts, cut.left_out), *Scored(cut.cells, recipe.scheme).faults()]
    ):
        note(sentence)
    hits = find(cut, recipe.scheme, top)
    if not len(hits.documents):
        note("No document scores above 0 for this query; try other words.")
    print_table(hit_table(counts, hits), format)


commands.add_command(tune)


def _with_command(arguments: list[str]) -> list[str]:
    first = arguments[0] if arguments else ""
    if first in (*commands.commands, "-h", "--help", "--version"):
        return arguments
    if first.isalpha() and not Path(first).exists():
        raise WordheftError(
            f"“{first}” is neither a command nor a path; {suggestion(first, commands.commands)}"
        )
    return ["app", *arguments]


def main() -> None:
    try:
        commands.main(_with_command(sys.argv[1:]), prog_name="wordheft", standalone_mode=False)
    except WordheftError as error:
        progress(1, "")
        note(str(error))
        sys.exit(1)
    except click.ClickException as error:
        note(f"{error.format_message().rstrip('.')} (see --help).")
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
