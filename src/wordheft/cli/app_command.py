"""`wordheft app`.

With no files and no choices there is no mistake to tell, so the server starts at once, and the libraries
load while the browser does. That is why this module imports them late.
"""

from __future__ import annotations

import gc
from dataclasses import replace
from typing import Any

import click

from wordheft.cli.output import progress


class _LateFlags(click.Command):
    """Takes on paths, the flags of a corpus and --help only if the server's own options are not enough."""

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        try:
            return super().make_context(info_name, list(args), parent, **extra)
        except click.UsageError:
            from wordheft.cli import flags

            whole = click.Command(self.name, params=list(self.params), callback=self.callback, help=self.help)
            whole.params.append(click.Argument(["paths"], nargs=-1, metavar="[PATH]..."))
            for group in (flags.reading, flags.words, flags.weighting, flags.listing):
                whole.params += click.command()(group(lambda: None)).params
            return whole.make_context(info_name, args, parent, **extra)


@click.command(cls=_LateFlags, add_help_option=False)
@click.option(
    "--port", type=click.IntRange(1, 65535), metavar="N", help="8501, or the next free one, by default."
)
@click.option("--host", default="localhost", show_default=True, metavar="ADDRESS", help="Where to listen.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="Answer under this name as well as localhost, and no other; may be repeated.",
)
@click.option("--in-memory", is_flag=True, help="Write no work to disk; it lasts until wordheft stops.")
def app(
    port: int | None, host: str, no_browser: bool, allow_host: tuple[str, ...], in_memory: bool, **given: Any
) -> None:
    """Open the app, on these files or on the sample."""
    if given:
        _read_first_project(given.pop("paths"), given)
    # Imports leave no garbage worth looking for. The server switches this on again once it is warm.
    gc.disable()
    try:
        from wordheft.ui import server

        server.serve(host, port, open_browser=not no_browser, allowed=allow_host, in_memory=in_memory)
    finally:
        gc.enable()


def _read_first_project(paths: tuple[str, ...], given: dict[str, Any]) -> None:
    from wordheft.cli.inputs import note_reading, project_of, saved_project_in, with_flags
    from wordheft.project.project import Project
    from wordheft.project.project_files import STARTED, UPLOAD, sample
    from wordheft.project.reference_choice import with_reference_opened
    from wordheft.project.start import start_with

    project, view = saved_project_in(paths, given) or (None, None)
    if project:
        # Shared by all visitors, like any corpus that the server is started on.
        kind = STARTED if project.files.kind == UPLOAD else project.files.kind
        project = with_flags(replace(project, files=replace(project.files, kind=kind)), given)
    else:
        project = project_of(paths, given) if paths else with_flags(Project(sample("council")), given)
    started = start_with(with_reference_opened(project, keep_path=False), view, progress)
    note_reading(started.derived.corpus)
