"""A project without its texts, and a view of it. It is what a link holds, and what the browser keeps."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from wordheft.memo import memoised
from wordheft.project.plain import fields_from_plain, from_plain, to_plain
from wordheft.project.project import Project
from wordheft.project.project_files import NO_FILES, SAMPLES, STARTED, Files, Stamp, sample
from wordheft.project.view import View
from wordheft.wording import listed, plural

_MOST_NAMED = 20


@dataclass(frozen=True)
class FileList:
    """Which files a project had."""

    kind: str
    label: str
    # Empty in a link of version 1, which did not say.
    fingerprint: str = ""
    total: int = 0
    # All the readable files or, where they are too many to list, only those with a chosen encoding.
    stamps: tuple[Stamp, ...] = ()
    # The `name_hash` of each file that was taken out.
    removed: tuple[str, ...] = ()
    # The files, folders and zips as they were dropped in; the first few of many.
    paths: tuple[str, ...] = ()

    @property
    def is_complete(self) -> bool:
        return bool(self.stamps) and len(self.stamps) == self.total

    # The browser's copy is written after every move of a slider, and the list is most of it.
    @cached_property
    def plain(self) -> Any:
        return to_plain(self)

    def names(self) -> str:
        """What to drop in."""
        if len(self.paths) < _MOST_NAMED:
            return listed(self.paths or [self.label])
        return f"{plural(self.total, 'file')}, among them {listed(self.paths)}"

    def arranged(self, files: Files) -> Files:
        """These files with the order, the encodings and the removals that the project had."""
        if removed := self._removed_among(files):
            files = files.without(removed - {stamp.name for stamp in self.stamps})
        present = {stamp[:3]: stamp.encoding for stamp in files.stamps}
        for stamp in self.stamps:
            if stamp.encoding and present.get(stamp[:3], stamp.encoding) != stamp.encoding:
                files = files.with_encoding(stamp.name, stamp.encoding)
        if not self.is_complete:
            return files
        places = {stamp.name: place for place, stamp in enumerate(self.stamps)}
        ordered = tuple(sorted(files.items, key=lambda file: places.get(file.name, len(places))))
        return files if ordered == files.items else replace(files, items=ordered)

    def _removed_among(self, files: Files) -> set[str]:
        if not (hashes := set(self.removed)):
            return set()
        return {file.name for file in files.items if name_hash(file.name, self.fingerprint) in hashes}

    def difference(self, files: Files) -> str:
        """A sentence on how these files differ from the list; empty if they do not."""
        if not self.fingerprint:
            # Version 1 has only the label, which names the first file and counts the others.
            is_same = files.label.partition(" and ")[2] == self.label.partition(" and ")[2]
            return "" if is_same or "/" in self.label else f"You have loaded “{files.label}”."
        if files.fingerprint == self.fingerprint:
            return ""
        here = {stamp.name: stamp[:3] for stamp in files.stamps if stamp.size}
        if not self.is_complete:
            if len(here) == self.total:
                return "These are as many files, but their names or contents differ."
            return f"There were {plural(self.total, 'file')}, and here there are {len(here):,}."
        wanted = {stamp.name: stamp[:3] for stamp in self.stamps}
        kinds = {
            "Still missing": [name for name in wanted if name not in here],
            "Changed since": [name for name in wanted if here.get(name, wanted[name]) != wanted[name]],
            "Not among them": [name for name in here if name not in wanted],
        }
        return " ".join(f"{kind}: {_some(names)}." for kind, names in kinds.items() if names)


@memoised(3)
def _list_of(files: Files, most: int) -> FileList:
    stamps = tuple(stamp for stamp in files.stamps if stamp.size)
    # A sample is the same everywhere.
    is_listable = len(stamps) <= most and files.kind not in SAMPLES
    named = stamps if is_listable else tuple(stamp for stamp in stamps if stamp.encoding)
    paths = files.paths[:_MOST_NAMED]
    removed = tuple(name_hash(name, files.fingerprint) for name in files.removed)
    return FileList(files.kind, files.label, files.fingerprint, len(stamps), named, removed, paths)


def name_hash(name: str, fingerprint: str) -> str:
    """Enough to know a removed file when its folder is dropped in again, without telling its name."""
    return hashlib.sha256(f"{fingerprint}\0{name}".encode()).hexdigest()[:12]


def _some(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *[f"{rest:,} more"] * (rest > 0)])


@dataclass(frozen=True)
class Outline:
    files: FileList
    # Its own `files` are none, and so is its `reference_file`.
    project: Project
    view: View

    @classmethod
    def of(cls, project: Project, view: View, most_files: int) -> Outline:
        return cls(
            _list_of(project.files, most_files), replace(project, files=NO_FILES, reference_file=None), view
        )

    def found_among(self, *candidates: Files) -> Files | None:
        """The project's files, if they are a sample or one of these."""
        if self.files.kind in SAMPLES:
            return self.files.arranged(sample(self.files.kind))
        for files in candidates:
            if not self.files.fingerprint:
                if (files.kind, files.label) == (self.files.kind, self.files.label):
                    return files
            elif files.kind not in SAMPLES:
                arranged = self.files.arranged(files)
                is_same_server = files.kind == self.files.kind == STARTED and files.label == self.files.label
                if is_same_server or not self.files.difference(arranged):
                    return arranged
        return None

    def to_plain(self) -> dict[str, Any]:
        project = settings_to_plain(self.project)
        return {"files": self.files.plain, "project": project, "view": to_plain(self.view)}

    @classmethod
    def from_plain(cls, plain: Any, is_migrated: bool) -> Outline:
        project = project_from_plain(NO_FILES, plain["project"], is_migrated)
        return cls(from_plain(FileList, plain["files"]), project, from_plain(View, plain["view"]))


@dataclass(frozen=True)
class Awaited:
    """An outline whose files are still to be dropped in."""

    outline: Outline
    is_link: bool
    # As much of it as could be applied without them.
    stand_in: Project

    def outline_after(self, now: Project) -> Outline:
        """With whatever the user has changed during the wait."""
        before = _settings(self.stand_in)
        changes = {name: value for name, value in _settings(now).items() if value != before[name]}
        return replace(self.outline, project=replace(self.outline.project, **changes))


def _settings(project: Project) -> dict[str, Any]:
    return {each.name: getattr(project, each.name) for each in fields(project) if each.name != "files"}


def settings_to_plain(project: Project) -> dict[str, Any]:
    return to_plain({name: value for name, value in _settings(project).items() if name != "reference_file"})


def project_from_plain(files: Files, settings: Any, is_migrated: bool) -> Project:
    project = Project(files, **fields_from_plain(Project, settings))
    return project.with_recipe(replace(project.recipe, is_migrated=True)) if is_migrated else project
