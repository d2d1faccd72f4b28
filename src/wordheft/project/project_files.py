"""The files of a project, and the signatures by which they are known again."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from wordheft.bundled import SAMPLE_CORPUS
from wordheft.errors import WordheftError
from wordheft.files.loading import LoadedFile, load, with_encoding
from wordheft.files.sources import Upload, as_on_disk
from wordheft.progress import Progress
from wordheft.references.reference_format import read_reference
from wordheft.references.saved import SavedReference

SAMPLES = {"council": "Town council minutes", "reviews": "Ferry reviews", "tiny": "Three sentences"}
STARTED, UPLOAD = "started", "upload"
# What Python needs to describe a file, apart from its content.
_BYTES_A_FILE = 1000
# A compressed table takes about this many times its size once it is read.
_UNPACKED = 20


class FileSignature(NamedTuple):
    """Enough of a file to know it again."""

    name: str
    size: int
    checksum: int
    # Only one that the user chose.
    encoding: str | None


@dataclass(frozen=True, eq=False, slots=True)
class File:
    loaded: LoadedFile
    chosen_encoding: str | None = None
    is_pasted: bool = False

    @property
    def name(self) -> str:
        return self.loaded.name

    @property
    def dropped_as(self) -> str:
        """The zip or folder that it came in, or else its own name."""
        return self.loaded.entry.origin or self.name


@dataclass(frozen=True, eq=False, repr=False)
class Files:
    # A sample's id, STARTED for the corpus that the server was started on, or UPLOAD.
    kind: str
    items: tuple[File, ...]
    # The names of the files that were taken out of a zip, a folder or a sample.
    removed: tuple[str, ...] = ()

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Files) and (self.kind, self.signatures) == (other.kind, other.signatures)
        )

    def __hash__(self) -> int:
        return len(self.items)

    def __repr__(self) -> str:
        return f"<Files: {self.label}>"

    @property
    def loaded(self) -> list[LoadedFile]:
        return [file.loaded for file in self.items]

    @cached_property
    def paths(self) -> tuple[str, ...]:
        """What a script would pass to `read`. Never a folder of the server, which visitors need not know."""
        if self.kind in SAMPLES:
            return (f"sample_corpus/{self.kind}",)
        return tuple(dict.fromkeys(file.dropped_as for file in self.items))

    @property
    def label(self) -> str:
        first, *more = self.paths
        return SAMPLES.get(self.kind) or first + (f" and {len(more):,} more" if more else "")

    @property
    def is_edited(self) -> bool:
        """Whether `paths` alone would give another corpus."""
        return bool(self.removed) or any(file.is_pasted or file.chosen_encoding for file in self.items)

    @cached_property
    def signatures(self) -> tuple[FileSignature, ...]:
        return tuple(map(_signature, self.items))

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.signatures)

    def copies(self) -> dict[str, str]:
        """Each file that repeats an earlier one, with that one's name."""
        firsts: dict[tuple[int, int], str] = {}
        readable = (signature for signature in self.signatures if signature.size)
        first_of = {each.name: firsts.setdefault((each.size, each.checksum), each.name) for each in readable}
        return {name: first for name, first in first_of.items() if name != first}

    def added(self, uploads: Sequence[Upload], progress: Progress, is_pasted: bool = False) -> Files:
        """Uploads join the user's own files, and take the place of a corpus that is shared."""
        own = self if self.kind == UPLOAD else NO_FILES
        new = load(as_on_disk(uploads), already=own.loaded, progress=progress)
        if not new:
            raise WordheftError("That upload holds no files; add texts, PDFs, Word files or tables.")
        return replace(own, items=(*own.items, *(File(file, is_pasted=is_pasted) for file in new)))

    def without(self, names: Iterable[str]) -> Files:
        unwanted = set(names)
        gone = [file for file in self.items if file.name in unwanted]
        return Files(
            self.kind,
            tuple(file for file in self.items if file.name not in unwanted),
            (*self.removed, *(file.name for file in gone if file.loaded.entry.origin)),
        )

    def with_encoding(self, name: str, encoding: str) -> Files:
        def decoded(file: File) -> File:
            again = with_encoding(file.loaded, encoding)
            if again.reason:
                raise WordheftError(f"{name} cannot be read as {encoding}: {again.reason}.")
            return replace(file, loaded=again, chosen_encoding=again.encoding)

        return replace(self, items=tuple(decoded(each) if each.name == name else each for each in self.items))


NO_FILES = Files(UPLOAD, ())


def _signature(file: File) -> FileSignature:
    if file.loaded.reason:
        return FileSignature(file.name, 0, 0, None)
    return FileSignature(file.name, file.loaded.entry.size, file.loaded.checksum, file.chosen_encoding)


def fingerprint(signatures: Iterable[FileSignature]) -> str:
    """The same for the same readable files, in any order."""
    described = sorted(
        f"{signature.name}\0{signature.size}\0{signature.checksum}"
        for signature in signatures
        if signature.size
    )
    return hashlib.sha256("\0".join(described).encode()).hexdigest()[:16]


@cache
def sample(name: str) -> Files:
    # Naming the encoding spares the app's start the loading of chardet.
    return Files(name, tuple(map(File, load([SAMPLE_CORPUS / name], encoding="utf-8"))))


def from_paths(paths: Sequence[str | Path], encoding: str | None, progress: Progress) -> Files:
    loaded = load(paths, encoding=encoding, progress=progress)
    return Files(STARTED, tuple(File(file, file.encoding if encoding else None) for file in loaded))


def bytes_held(all_files: Iterable[Files]) -> int:
    """The memory that these uploads and their texts take, with what they share counted once."""
    sizes: dict[int, int] = {}
    for files in {id(files): files for files in all_files if files.kind == UPLOAD}.values():
        for file in files.loaded:
            source = file.entry.source
            sizes[id(source)] = len(source.data) if isinstance(source, Upload) else 0
            sizes[id(file)] = _BYTES_A_FILE + (file.size if file.block is None else 0)
            sizes[id(file.block)] = 0 if file.block is None else file.block.nbytes
    return sum(sizes.values())


@dataclass(frozen=True)
class ReferenceFile:
    name: str
    data: bytes = field(repr=False)

    @cached_property
    def reference(self) -> SavedReference:
        return read_reference(self.name, self.data)

    @property
    def bytes_held(self) -> int:
        return len(self.data) * _UNPACKED
