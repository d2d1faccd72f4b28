"""`wordheft app`."""

from __future__ import annotations

from typing import Any

import click

from wordheft.cli import options
from wordheft.cli.corpus import note_reading
from wordheft.cli.output import progress
from wordheft.project.files import from_paths, sample
from wordheft.project.project import Project
from wordheft.project.start import start_with


@click.command()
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
    from wordheft.ui import server

    files = from_paths(paths, given["encoding"], progress) if paths else sample("council")
    started = start_with(
        Project(files, options.read_options(given), options.recipe_of(given)), None, progress
    )
    note_reading(started.derived.corpus)
    server.serve(host, port, open_browser=not no_browser)
