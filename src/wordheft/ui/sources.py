"""Where a corpus comes from. Samples and the server's own corpus are shared; uploads never are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from wordheft.bundled import SAMPLE_CORPUS
from wordheft.counting import Counts, WordOptions, count_with
from wordheft.errors import WordheftError
from wordheft.progress import Progress, silent
from wordheft.reading import Corpus, LoadedFile, ReadOptions, Upload, assemble, load
from wordheft.sharing.recipe import Recipe

SAMPLES = {"council": "Town council minutes", "tiny": "Three sentences"}
STARTED, UPLOAD = "started", "upload"


@dataclass(frozen=True, eq=False)
class Source:
    # A sample's id, STARTED or UPLOAD.
    kind: str
    label: str
    # What a script would pass to `read`. Never a folder of the server, which visitors need not know.
    paths: tuple[str, ...]
    files: tuple[LoadedFile, ...]
    reading: ReadOptions
    corpus: Corpus
    # Pasted text, removed files or a chosen encoding, which `paths` alone would not repeat.
    is_edited: bool = False

    def reread(self, reading: ReadOptions) -> Source:
        return (
            self
            if reading == self.reading
            else replace(self, reading=reading, corpus=assemble(self.files, reading))
        )


def _label(names: Sequence[str]) -> str:
    return names[0] + (f" and {len(names) - 1:,} more" if len(names) > 1 else "")


@cache
def sample(name: str) -> Source:
    files = tuple(load([SAMPLE_CORPUS / name]))
    return Source(
        name, SAMPLES[name], (f"sample_corpus/{name}",), files, ReadOptions(), assemble(files, ReadOptions())
    )


def from_paths(
    paths: Sequence[str], encoding: str | None, reading: ReadOptions, progress: Progress
) -> Source:
    files = tuple(load(paths, encoding=encoding, progress=progress))
    names = tuple(Path(path).resolve().name for path in paths)
    return Source(STARTED, _label(names), names, files, reading, assemble(files, reading), bool(encoding))


def from_files(files: Sequence[LoadedFile], reading: ReadOptions) -> Source:
    """A visitor's own corpus."""
    corpus = assemble(files, reading)
    names = tuple(dict.fromkeys(upload_name(file) for file in files))
    return Source(UPLOAD, _label(names), names, tuple(files), reading, corpus)


def upload_name(file: LoadedFile) -> str:
    """The zip that a file came in, or else the file's own name."""
    container = file.entry.source
    return container.name if isinstance(container, Upload) else file.name


def from_files_leniently(files: Sequence[LoadedFile], reading: ReadOptions) -> Source:
    """For options that were chosen with other files, and may name a column that these lack."""
    try:
        return from_files(files, reading)
    except WordheftError:
        return from_files(files, ReadOptions())


@dataclass(frozen=True)
class Start:
    source: Source
    recipe: Recipe
    counts: Counts


_start: Start | None = None


def start_with(source: Source | None, recipe: Recipe, progress: Progress = silent) -> Start:
    """Set what every visitor sees first."""
    global _start
    source = source or sample("council")
    _start = Start(source, recipe, count_with(source.corpus, recipe.words, progress))
    return _start


def start() -> Start:
    return _start or start_with(None, Recipe())


def counts_of(corpus: Corpus, words: WordOptions, progress: Progress) -> Counts:
    shared = start().counts
    return (
        shared if shared.corpus is corpus and shared.options == words else count_with(corpus, words, progress)
    )
