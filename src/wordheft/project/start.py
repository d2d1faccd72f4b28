"""The project that every visitor sees first. It is read and counted once, for all of them."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Lock

from wordheft.progress import Progress, silent
from wordheft.project.derived import Derived, derive
from wordheft.project.project import Project
from wordheft.project.project_files import sample
from wordheft.project.view import View


@dataclass(frozen=True)
class Start:
    project: Project
    view: View
    derived: Derived


_start: Start | None = None
_starting = Lock()


def start_with(project: Project, view: View | None = None, progress: Progress = silent) -> Start:
    global _start
    derived = derive(project, progress=progress)
    _start = Start(project.settled_on(derived.counts), view or View(), derived)
    return _start


def start() -> Start:
    with _starting:
        return _start or start_with(Project(sample("council")))
