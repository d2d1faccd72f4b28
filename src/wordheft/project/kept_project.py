"""The latest state of a project, which its tabs share, and how the list of recent projects shows it."""

from __future__ import annotations

import re
import secrets
from dataclasses import dataclass, field
from threading import Lock
from time import time

from wordheft.project.project import Project
from wordheft.project.view import View

COPY, LINK = "copy", "link"
_changing = Lock()


def new_id() -> str:
    return secrets.token_hex(8)


def is_id(text: object) -> bool:
    """An id comes back from the browser, and names a folder."""
    return isinstance(text, str) and bool(re.fullmatch(r"[0-9a-z]{16}", text))


@dataclass(frozen=True)
class ProjectSummary:
    name: str
    # In seconds since 1970.
    changed_at: float
    n_files: int = 0
    n_marks: int = 0
    # That of its files.
    fingerprint: str = ""
    awaits_files: bool = False
    origin: str = ""
    n_done: int = 0


@dataclass(eq=False)
class KeptProject:
    browser: str = field(repr=False)
    project: Project
    view: View
    id: str = field(default_factory=new_id)
    changed_at: float = field(default_factory=time)
    # COPY or LINK, which tells it from the project whose name it has.
    origin: str = ""
    is_copy_untold: bool = False
    is_deleted: bool = False
    # What the data folder holds of it, and the number of that state. Another wordheft may write a later one.
    written: tuple[Project, View] | None = None
    revision: int = 0
    is_overtaken: bool = False
    # Why the last write failed.
    problem: str | None = None

    @property
    def is_written(self) -> bool:
        return self.written == (self.project, self.view)

    def changed(self, before: Project, after: Project, view: View) -> KeptProject:
        """Itself, or a copy with the change if another tab has changed it since `before`."""
        with _changing:
            if self.project != before and not self.is_deleted:
                return KeptProject(self.browser, after, view, origin=COPY, is_copy_untold=True)
            self.project, self.changed_at = after, time()
            return self

    def become_copy(self) -> None:
        self.id, self.written, self.revision = new_id(), None, 0
        self.origin, self.is_copy_untold = COPY, True

    @property
    def summary(self) -> ProjectSummary:
        project, awaited = self.project, self.project.awaited
        return ProjectSummary(
            name_of(project),
            self.changed_at,
            len(project.files.items),
            len(project.marks),
            project.files.fingerprint,
            awaits_files=bool(awaited),
            origin=self.origin,
            n_done=len(project.done),
        )


def name_of(project: Project) -> str:
    awaited = project.awaited
    return project.titles.corpus or (awaited.name or awaited.files.label if awaited else project.files.label)
