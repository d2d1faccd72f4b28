"""`wordheft app`."""

from __future__ import annotations

from typing import Any

import click

from wordheft.cli import options
from wordheft.cli.corpus import note_reading
from wordheft.cli.output import progress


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
    from wordheft.ui import server, sources

    recipe = options.recipe_of(given)
    source = (
        sources.from_paths(paths, given["encoding"], options.read_options(given), progress) if paths else None
    )
    if source:
        note_reading(source.corpus)
    sources.start_with(source, recipe, progress)
    server.serve(host, port, open_browser=not no_browser)
