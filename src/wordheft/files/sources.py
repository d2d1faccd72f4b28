"""Paths and uploads become a list of files, none of them read yet."""

from __future__ import annotations

import io
import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from wordheft.errors import WordheftError
from wordheft.files.archives import member_paths, open_archive, open_member
from wordheft.files.arrow_text import utf8_bytes

# Hidden files, Office's lock files, and what macOS and Windows leave in folders.
_CLUTTER = re.compile(r"(?:^|/)(?:\.|~\$|__MACOSX(?:/|$)|(?:thumbs\.db|desktop\.ini|icon\r)$)", re.I)
_DIGITS = re.compile(r"[0-9]+")


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes = field(repr=False)
    # Of a file that came with its whole folder; `name` is then its path inside that.
    folder: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    """A file, and the way to its bytes."""

    path: str  # inside the folder or zip that was given
    origin: str  # the name of that folder or zip; empty for a file given by itself
    size: int
    source: Path | Upload
    member: zipfile.ZipInfo | None = None
    problem: str | None = None

    @property
    def ending(self) -> str:
        return os.path.splitext(self.path)[1].lower()


class Opener:
    """Reads entries, and keeps a zip open from one member to the next."""

    def __init__(self) -> None:
        self._source: Path | Upload | None = None
        self._archive: zipfile.ZipFile | None = None
        self._open = ExitStack()

    def open(self, entry: Entry) -> IO[bytes]:
        if entry.member:
            return open_member(self.archive(entry.source), entry.member)
        return _stream(entry.source)

    def read(self, entry: Entry) -> bytes:
        with self.open(entry) as stream:
            return stream.read(entry.size + 1) if entry.member else stream.read()

    def archive(self, source: Path | Upload) -> zipfile.ZipFile:
        if self._archive is None or source is not self._source:
            self.close()
            self._archive = open_archive(self._open.enter_context(_stream(source)))
            self._source = source
        return self._archive

    def close(self) -> None:
        self._open.close()
        self._archive = None


def _stream(source: Path | Upload) -> IO[bytes]:
    return io.BytesIO(source.data) if isinstance(source, Upload) else source.open("rb")


def entries(source: str | os.PathLike[str] | Upload, opener: Opener) -> Iterator[Entry]:
    if isinstance(source, Upload):
        yield from _file(source, _tidy(source.name), _tidy(source.folder), opener)
        return
    path = Path(os.path.expanduser(source))
    if not os.fspath(source) or not os.path.exists(path):
        shown = _tidy(os.fspath(source))[:200]
        raise WordheftError(f"There is no file or folder “{shown}”; check the spelling and the path.")
    if path.is_dir():
        yield from _folder(path, opener)
    else:
        yield from _file(path, _tidy(path.name), "", opener)


def as_on_disk(uploads: Sequence[Upload]) -> list[Upload]:
    """A browser sends a folder's files in any order, and the hidden ones too."""
    inside = [each for each in uploads if each.folder and not _CLUTTER.search(each.name)]
    inside.sort(key=lambda each: (_natural(each.folder), _natural(each.name)))
    return [each for each in uploads if not each.folder] + inside


def _folder(root: Path, opener: Opener) -> Iterator[Entry]:
    found: list[tuple[str, Path]] = []
    denied: list[OSError] = []
    for walked, subfolders, files in os.walk(root, onerror=denied.append):
        folder = Path(walked)
        inside = "".join(f"{part}/" for part in folder.relative_to(root).parts)
        subfolders[:] = [name for name in subfolders if not _CLUTTER.search(name)]
        # A link to a folder may lead in a circle, so it is listed as skipped rather than followed.
        files += (name for name in subfolders if (folder / name).is_symlink())
        found += ((_tidy(inside + name), folder / name) for name in files if not _CLUTTER.search(name))
    closed = (Path(error.filename) for error in denied)
    found += ((_tidy(path.relative_to(root).as_posix()), path) for path in closed)
    origin = _tidy(root.resolve().name)
    for name, path in sorted(found, key=lambda named: _natural(named[0])):
        yield from _file(path, name, origin, opener)


def _file(source: Path | Upload, name: str, origin: str, opener: Opener) -> Iterator[Entry]:
    size = len(source.data) if isinstance(source, Upload) else _size_of_plain_file(source)
    if size is None:
        yield Entry(name, origin, 0, source, problem="it is a link or a special file, or access is denied")
    elif name.lower().endswith(".zip"):
        yield from _zip(source, name, origin, opener)
    else:
        yield Entry(name, origin, size, source)


def _size_of_plain_file(path: Path) -> int | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _zip(source: Path | Upload, name: str, origin: str, opener: Opener) -> Iterator[Entry]:
    try:
        members = opener.archive(source).infolist()
    except (zipfile.BadZipFile, OSError, UnicodeError, NotImplementedError):
        yield Entry(name, origin, 0, source, problem="it is damaged or not a zip; pack it again")
        return
    prefix = f"{name}/" if origin else ""
    found = [
        Entry(prefix + _tidy(path), origin or name, member.file_size, source, member)
        for member, path in zip(members, member_paths(members), strict=True)
        if path and not _CLUTTER.search(path)
    ]
    found.sort(key=lambda entry: _natural(entry.path))
    yield from found or [Entry(name, origin, 0, source, problem="it is an empty zip")]


def _tidy(name: str) -> str:
    """macOS spells the accents of a file name apart from their letters; nobody types them so."""
    return name if name.isascii() else unicodedata.normalize("NFC", utf8_bytes(name).decode())


def _natural(name: str) -> tuple[str, str]:
    """Sorts chapter 2 before chapter 10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), name.casefold()), name
