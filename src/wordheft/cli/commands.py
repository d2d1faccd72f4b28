"""The list of commands, and what becomes of a failure. Nothing heavy is imported until a command runs."""

from __future__ import annotations

import os
import sys
from importlib import import_module

import click

from wordheft.cli.output import note, progress
from wordheft.errors import WordheftError
from wordheft.memory import why_no_memory
from wordheft.wording import suggestion

# The command NAME is the function NAME in cli/NAME_command.py. `wordheft --help` prints its line here.
SUMMARIES = {
    "app": "Open the app, on these files or on the sample.",
    "keywords": "List each document's keywords.",
    "bursts": "List the words that cluster in each document.",
    "contrast": "List the words that set each group of documents apart.",
    "themes": "Count the documents that mention each theme.",
    "tag": "Write your own table with columns of keywords and themes added.",
    "report": "Write one HTML file with keywords and sliders, to send to anyone.",
    "search": "Rank documents for a query.",
    "evaluate": "Measure search quality on judged queries.",
    "reference": "Save how rare each term is, to score other documents by it.",
    "tune": "Find the best weighting, and write it as a recipe.",
    "export": "Print index settings for OpenSearch or Elasticsearch.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        return getattr(import_module(f"wordheft.cli.{cmd_name}_command"), cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(SUMMARIES.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, _with_command(args))


def _with_command(arguments: list[str]) -> list[str]:
    first = arguments[0] if arguments else ""
    if first in (*SUMMARIES, "-h", "--help", "--version"):
        return arguments
    if first.isalpha() and not os.path.exists(first):
        raise WordheftError(f"“{first}” is neither a command nor a path; {suggestion(first, SUMMARIES)}")
    return ["app", *arguments]


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="wordheft")
def commands() -> None:
    """Tune tf-idf by eye. With no command, wordheft opens the app. A PATH is a file, a folder or a zip."""


def run_command() -> None:
    try:
        # Given no arguments, Click takes those of the process, and on Windows it expands *.txt among them.
        commands.main(prog_name="wordheft", standalone_mode=False)
    except WordheftError as error:
        _fail(str(error))
    except click.ClickException as error:
        _fail(f"{error.format_message().rstrip('.')} (see --help).", status=2)
    except click.Abort:
        sys.exit(130)
    except MemoryError as error:
        _fail(why_no_memory(error, "This computer ran out of memory; close other programs, or load less."))
    except OSError as error:
        _drop_unwritten_output()
        place = f"“{error.filename}”" if error.filename else "its output"
        _fail(f"wordheft could not finish with {place} ({str(error.strerror or error).lower()}).")


def _fail(sentence: str, status: int = 1) -> None:
    progress(1, "")
    note(sentence)
    sys.exit(status)


def _drop_unwritten_output() -> None:
    """Python would try to write it once more as it exits, and print a second error."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
