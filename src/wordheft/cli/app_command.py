"""`wordheft app`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

from wordheft.cli import flags
from wordheft.cli.inputs import note_reading, project_of, saved_project_in, with_flags
from wordheft.cli.output import progress
from wordheft.cli.sample_app import sample_app
from wordheft.project.project import Project
from wordheft.project.project_files import STARTED, UPLOAD, sample
from wordheft.project.reference_choice import with_reference_opened
from wordheft.project.start import start_with


@click.command(params=list(sample_app.params))
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@flags.reading
@flags.words
@flags.weighting
@flags.listing
def app(
    paths: tuple[str, ...],
    port: int | None,
    host: str,
    no_browser: bool,
    allow_host: tuple[str, ...],
    **given: Any,
) -> None:
    """Open the app, on these files or on the sample."""
    from wordheft.ui import server

    project, view = saved_project_in(paths, given) or (None, None)
    if project:
        # Shared by all visitors, like any corpus that the server is started on.
        kind = STARTED if project.files.kind == UPLOAD else project.files.kind
        project = with_flags(replace(project, files=replace(project.files, kind=kind)), given)
    else:
        project = project_of(paths, given) if paths else with_flags(Project(sample("council")), given)
    started = start_with(with_reference_opened(project, keep_path=False), view, progress)
    note_reading(started.derived.corpus)
    server.serve(host, port, open_browser=not no_browser, allowed=allow_host)
