"""A project as others will see it."""

from __future__ import annotations

from dataclasses import replace
from pathlib import PurePosixPath

from wordheft.analysis.shifts import DocumentView
from wordheft.charts.captions import Titles
from wordheft.project.files import SAMPLES
from wordheft.project.project import Project
from wordheft.sharing.report.page import Report


def titles_of(project: Project) -> Titles:
    """Until the user names the corpus, it goes by its sample, or by its one file or folder."""
    paths = project.files.paths
    only = (
        PurePosixPath(paths[0].replace("\\", "/")).stem.replace("_", " ").strip(". ")
        if len(paths) == 1
        else ""
    )
    return replace(project.titles, corpus=project.titles.corpus or SAMPLES.get(project.files.kind, only))


def report_of(project: Project, opening: DocumentView) -> Report:
    return Report(
        opening,
        project.weighting,
        project.baseline,
        project.reading,
        project.groups,
        project.report,
        titles_of(project),
    )
