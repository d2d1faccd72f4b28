"""A project without its texts, and a view of it. It is what a link holds, and what the browser keeps."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, fields, replace
from typing import Any, get_type_hints

import msgspec

from wordheft.memo import memoised
from wordheft.project.project import Project
from wordheft.project.project_files import NO_FILES, SAMPLES, STARTED, Files, FileSignature, sample
from wordheft.project.stored_json import converted
from wordheft.project.view import View
from wordheft.ranking.recipe import recipe_from_tables, recipe_tables
from wordheft.wording import listed, plural

_MOST_NAMED = 20
# The fields of a project that are stored by their declared types. Its recipe is stored as in a recipe file.
_SETTINGS = {
    name: kind
    for name, kind in get_type_hints(Project).items()
    if name not in ("files", "reference_file", "recipe")
}


class FileList(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Which files a project had."""

    kind: str
    label: str
    # Empty in a link of version 1, which did not say.
    fingerprint: str = ""
    total: int = 0
    # All the readable files or, where they are too many to list, only those with a chosen encoding.
    signatures: tuple[FileSignature, ...] = msgspec.field(default=(), name="stamps")
    # The `name_hash` of each file that was taken out.
    removed: tuple[str, ...] = ()
    # The files, folders and zips as they were dropped in; the first few of many.
    paths: tuple[str, ...] = ()

    @property
    def is_complete(self) -> bool:
        return bool(self.signatures) and len(self.signatures) == self.total

    def names(self) -> str:
        """What to drop in."""
        if len(self.paths) < _MOST_NAMED:
            return listed(self.paths or [self.label])
        return f"{plural(self.total, 'file')}, among them {listed(self.paths)}"

    def arranged(self, files: Files) -> Files:
        """These files with the order, the encodings and the removals that the project had."""
        if removed := self._removed_among(files):
            files = files.without(removed - {signature.name for signature in self.signatures})
        present = {signature[:3]: signature.encoding for signature in files.signatures}
        for signature in self.signatures:
            if signature.encoding and present.get(signature[:3], signature.encoding) != signature.encoding:
                files = files.with_encoding(signature.name, signature.encoding)
        if not self.is_complete:
            return files
        places = {signature.name: place for place, signature in enumerate(self.signatures)}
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
        here = {signature.name: signature[:3] for signature in files.signatures if signature.size}
        if not self.is_complete:
            if len(here) == self.total:
                return "These are as many files, but their names or contents differ."
            return f"There were {plural(self.total, 'file')}, and here there are {len(here):,}."
        wanted = {signature.name: signature[:3] for signature in self.signatures}
        kinds = {
            "Still missing": [name for name in wanted if name not in here],
            "Changed since": [name for name in wanted if here.get(name, wanted[name]) != wanted[name]],
            "Not among them": [name for name in here if name not in wanted],
        }
        return " ".join(f"{kind}: {_some(names)}." for kind, names in kinds.items() if names)


@memoised(3)
def _list_of(files: Files, most: int) -> FileList:
    signatures = tuple(signature for signature in files.signatures if signature.size)
    # A sample is the same everywhere.
    is_listable = len(signatures) <= most and files.kind not in SAMPLES
    named = signatures if is_listable else tuple(signature for signature in signatures if signature.encoding)
    paths = files.paths[:_MOST_NAMED]
    removed = tuple(name_hash(name, files.fingerprint) for name in files.removed)
    return FileList(files.kind, files.label, files.fingerprint, len(signatures), named, removed, paths)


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


@dataclass(frozen=True)
class PendingOutline:
    """An outline whose files are still to be dropped in."""

    outline: Outline
    is_link: bool
    # As much of it as could be applied without them.
    stand_in: Project

    def outline_after(self, now: Project) -> Outline:
        """With whatever the user has changed during the wait."""
        names = (each.name for each in fields(now) if each.name != "files")
        changes = {
            name: getattr(now, name) for name in names if getattr(now, name) != getattr(self.stand_in, name)
        }
        return replace(self.outline, project=replace(self.outline.project, **changes))


def stored_settings(project: Project) -> dict[str, Any]:
    return {"recipe": recipe_tables(project.recipe)} | {name: getattr(project, name) for name in _SETTINGS}


def project_from_settings(files: Files, stored: Any, is_migrated: bool) -> Project:
    # The recipe first, since it may tell that a newer release wrote the rest.
    recipe = recipe_from_tables(stored["recipe"])
    settings = {name: converted(value, _SETTINGS[name]) for name, value in stored.items() if name != "recipe"}
    return Project(files, recipe=replace(recipe, is_migrated=recipe.is_migrated or is_migrated), **settings)
