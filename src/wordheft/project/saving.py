"""A project as one file: a zip of `project.json` and each file's own bytes."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from wordheft.errors import WordheftError
from wordheft.files.archives import open_member
from wordheft.files.limits import Budget, LimitError, UnreadableError, max_text_bytes
from wordheft.files.loading import LoadedFile, load_settled
from wordheft.files.sources import Entry, Opener, Upload
from wordheft.progress import Progress, silent
from wordheft.project.document_keys import with_keys
from wordheft.project.outline import project_from_settings, stored_settings
from wordheft.project.project import Project
from wordheft.project.project_files import SAMPLES, UPLOAD, File, Files, ReferenceFile
from wordheft.project.retired_opening import with_former_opening
from wordheft.project.stored_json import DAMAGE, converted, read_json, write_json
from wordheft.project.view import View
from wordheft.ranking.recipe import NewerVersionError
from wordheft.ranking.retired_noun import migrate_noun

VERSION = 2
ENDING = ".wordheft"
_CONTENTS = "project.json"
_REFERENCE = "reference"
# A zip names its first member at this place, so a project is known even after a mail program renames it.
_FIRST_NAME_AT = 30

Source = TypeVar("Source", Path, Upload)


@dataclass(frozen=True)
class SavedFile:
    name: str
    path: str
    origin: str
    encoding: str | None
    is_pasted: bool
    # Why it was not read. The bytes of such a file are not kept.
    skipped: str | None


def contents_of(project: Project, view: View) -> dict[str, Any]:
    """All but the list of files, and their bytes."""
    files = project.files
    return {
        "format": "wordheft project",
        "version": VERSION,
        "sample": files.kind if files.kind in SAMPLES else None,
        "removed": files.removed,
        "reference": project.reference_file.name if project.reference_file else None,
        "project": stored_settings(project),
        "view": view,
    }


def write_project(project: Project, view: View) -> bytes:
    files = project.files
    contents = contents_of(project, view) | {"files": [described(file) for file in files.items]}
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        closing(Opener()) as opener,
    ):
        archive.writestr(_CONTENTS, write_json(contents))
        if project.reference_file:
            archive.writestr(_REFERENCE, project.reference_file.data)
        for number, file in enumerate(files.loaded, 1):
            if not file.reason:
                archive.writestr(_member(number, file.entry), bytes_of(file, opener))
    return packed.getvalue()


def described(file: File) -> SavedFile:
    entry = file.loaded.entry
    return SavedFile(
        file.name, entry.path, entry.origin, file.chosen_encoding, file.is_pasted, file.loaded.reason
    )


def _member(number: int, entry: Entry) -> str:
    return f"files/{number}{entry.ending}"


def bytes_of(file: LoadedFile, opener: Opener) -> bytes:
    try:
        data = opener.read(file.entry)
    except (OSError, zipfile.BadZipFile, zlib.error):
        data = None
    if data is None or zlib.crc32(data) != file.checksum:
        raise WordheftError(
            f"{file.name} was changed or moved after wordheft read it, so it cannot be saved; "
            "start wordheft again."
        )
    return data


def saved_project_among(sources: Sequence[Source]) -> Source | None:
    saved = next(filter(_is_project, sources), None)
    if saved and len(sources) > 1:
        raise WordheftError(f"“{saved.name}” is a whole project; open it by itself.")
    return saved


def _is_project(source: Path | Upload) -> bool:
    if source.name.lower().endswith(ENDING):
        return isinstance(source, Upload) or source.is_file()
    if not source.name.lower().endswith(".zip"):
        return False
    try:
        with io.BytesIO(source.data) if isinstance(source, Upload) else source.open("rb") as stream:
            head = stream.read(_FIRST_NAME_AT + len(_CONTENTS))
        if not head.endswith(_CONTENTS.encode()):
            return False
        with closing(Opener()) as opener:
            return _contents(opener.archive(source))["format"] == "wordheft project"
    except (*DAMAGE, OSError, zipfile.BadZipFile, zlib.error, UnreadableError):
        return False


def read_project(source: Path | Upload, progress: Progress = silent) -> tuple[Project, View]:
    try:
        with closing(Opener()) as opener:
            archive = opener.archive(source)
            contents = _contents(archive)
            return project_of_contents(
                contents,
                lambda: _read_files(source, archive, contents, progress),
                lambda: _bytes_in(archive, _REFERENCE),
            )
    except NewerVersionError:
        raise WordheftError(
            f"“{source.name}” was saved by a newer wordheft; update wordheft to open it."
        ) from None
    except LimitError:
        raise
    except PermissionError:
        raise WordheftError(f"Access to “{source.name}” is denied; check its permissions.") from None
    except (*DAMAGE, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, UnreadableError):
        raise WordheftError(
            f"“{source.name}” is damaged or is no wordheft project; use another copy of it."
        ) from None


def project_of_contents(
    contents: Any, read_files: Callable[[], Files], read_reference: Callable[[], bytes]
) -> tuple[Project, View]:
    if converted(contents["version"], int) > VERSION:
        raise NewerVersionError
    is_migrated = migrate_noun(contents, "project", contents["version"])
    view, files = converted(contents["view"], View), read_files()
    if contents["version"] == 1:
        view = with_former_opening(view, files.kind)
    name = converted(contents.get("reference"), str | None)
    reference = ReferenceFile(name, read_reference()) if name else None
    project = project_from_settings(files, contents["project"], is_migrated)
    # In version 1 the label `folder` began with each folder's own name, and filters hold its values.
    if contents["version"] == 1 and len({file.entry.origin for file in files.loaded} - {""}) > 1:
        project = project.with_reading(full_folders=True)
    return with_keys(replace(project, reference_file=reference)), view


def loaded_files(contents: Any, saved: Iterable[tuple[SavedFile, Entry]], progress: Progress) -> Files:
    items = tuple(
        File(LoadedFile(file.name, entry, encoding=file.encoding), file.encoding, file.is_pasted)
        for file, entry in saved
    )
    load_settled([file.loaded for file in items], progress)
    kind = contents["sample"] if contents["sample"] in SAMPLES else UPLOAD
    return Files(kind, items, converted(contents["removed"], tuple[str, ...]))


def _contents(archive: zipfile.ZipFile) -> Any:
    return read_json(_bytes_in(archive, _CONTENTS))


def _bytes_in(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    Budget(max_text_bytes()).check(member.file_size)
    with open_member(archive, member) as stream:
        return stream.read(member.file_size + 1)


def _read_files(source: Path | Upload, archive: zipfile.ZipFile, contents: Any, progress: Progress) -> Files:
    entries = []
    for number, saved in enumerate(converted(contents["files"], tuple[SavedFile, ...]), 1):
        entry = Entry(saved.path, saved.origin, 0, source, problem=saved.skipped)
        if not saved.skipped:
            member = archive.getinfo(_member(number, entry))
            entry = Entry(saved.path, saved.origin, member.file_size, source, member)
        entries.append((saved, entry))
    files = loaded_files(contents, entries, progress)
    expected = [file for file in files.loaded if not file.entry.problem]
    # A sound file that this release's readers skip must not cost the whole project.
    if not expected or (any(file.reason for file in expected) and archive.testzip()):
        raise zipfile.BadZipFile("a file is not as it was saved")
    return files
