"""The slow step: each file is read, decoded and parsed, once, with notes on what decoding lost or guessed."""

from __future__ import annotations

import io
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field

import pyarrow as pa

from wordheft.errors import WordheftError
from wordheft.files.arrow_text import BLOCK_BYTES, packed_texts, utf8_bytes
from wordheft.files.content import Content, Pages, Prose, Table
from wordheft.files.decoding import NOT_TEXT, decode, encoding_name, guess, lost_characters, utf8_blocks
from wordheft.files.encoding_choices import telling_line
from wordheft.files.formats import BY_ENDING, FileFormat, format_of
from wordheft.files.limits import Budget, UnreadableError, max_text_bytes
from wordheft.files.mending import TextRepair, without_colour_codes
from wordheft.files.names import unique
from wordheft.files.sources import Entry, Opener, Upload, entries
from wordheft.progress import Progress, silent
from wordheft.wording import plural, quoted

# For the progress report: opening a file takes about as long as reading this many bytes of it.
_BYTES_PER_OPENING = 10_000


@dataclass(eq=False, slots=True)
class LoadedFile:
    """One text, some tables, or the reason why the file is skipped. Not changed once `load` returns it."""

    name: str
    entry: Entry = field(repr=False)
    format: str = ""
    encoding: str | None = None
    reason: str | None = None
    checksum: int = 0  # of the file's own bytes
    size: int = 0  # bytes of text
    lost: int = 0  # characters that did not fit the encoding
    mended: int = 0  # lines that were garbled
    unsure_line: bytes = field(default=b"", repr=False)  # to choose an encoding by, if the guess is unsure
    # Small files share one array, so that a corpus of many has few chunks and needs no copy.
    block: pa.Array | None = field(default=None, repr=False)
    row: int = field(default=0, repr=False)
    pages: Pages | None = field(default=None, repr=False)
    tables: tuple[Table, ...] = field(default=(), repr=False)

    @property
    def documents(self) -> int:
        return sum(len(table.cells) for table in self.tables) or int(self.reason is None)


def load(
    sources: Iterable[str | os.PathLike[str] | Upload],
    *,
    encoding: str | None = None,
    encodings: Mapping[str, str] | None = None,
    already: Sequence[LoadedFile] = (),
    progress: Progress = silent,
) -> list[LoadedFile]:
    """The files in `sources`, named apart from those `already` loaded and within the limits with them."""
    encoding = encoding_name(encoding) if encoding else None
    chosen = {name: encoding_name(choice) for name, choice in (encodings or {}).items()}
    budget = Budget(max_text_bytes(), sum(f.size for f in already), sum(f.documents for f in already))
    with closing(Opener()) as opener:
        found = [entry for source in sources for entry in entries(source, opener)]
        _check_declared_sizes(found, budget)
        names = unique((entry.path for entry in found), taken=(file.name for file in already))
        files = [
            LoadedFile(name, entry, encoding=chosen.get(name, encoding))
            for name, entry in zip(names, found, strict=True)
        ]
        _fill_all(files, opener, budget, progress)
    return files


def load_settled(files: Sequence[LoadedFile], progress: Progress) -> None:
    """Reads files whose names and entries are settled already, as those of a saved project are."""
    budget = Budget(max_text_bytes())
    _check_declared_sizes([file.entry for file in files], budget)
    with closing(Opener()) as opener:
        _fill_all(files, opener, budget, progress)
        # They passed for text when they were saved, which another version of chardet may deny.
        denied = [file for file in files if file.reason == NOT_TEXT and not file.entry.problem]
        for file in denied:
            file.reason, file.encoding = None, "utf-8"
        _fill_all(denied, opener, budget, silent)


def with_encoding(file: LoadedFile, encoding: str) -> LoadedFile:
    """The same file decoded again. A file that the encoding does not fit comes back skipped."""
    again = LoadedFile(file.name, file.entry, encoding=encoding_name(encoding))
    with closing(Opener()) as opener:
        _fill_all([again], opener, Budget(max_text_bytes()), silent)
    return again


def _check_declared_sizes(found: Sequence[Entry], budget: Budget) -> None:
    known = [entry for entry in found if entry.ending in BY_ENDING]
    budget.check(sum(entry.size for entry in known if BY_ENDING[entry.ending].takes != "bytes"), len(known))
    # A PDF or DOCX may be mostly pictures, so only its text adds up; but each has to fit in memory.
    Budget(budget.limit).check(max((entry.size for entry in known), default=0))


def _fill_all(files: Sequence[LoadedFile], opener: Opener, budget: Budget, progress: Progress) -> None:
    work = sum(file.entry.size + _BYTES_PER_OPENING for file in files)
    done, reported, packed = 0, -1.0, budget.size
    waiting: dict[LoadedFile, bytes] = {}

    def report(size: int) -> None:
        nonlocal reported
        share = (done + min(size - budget.size, file.entry.size)) / work
        if share - reported >= 0.01:
            progress(reported := share, f"Reading {file.name}")

    for file in files:
        report(budget.size)
        if text := _fill_or_skip(file, opener, budget, report):
            waiting[file] = text
        done += file.entry.size + _BYTES_PER_OPENING
        if waiting and (budget.size - packed >= BLOCK_BYTES or file is files[-1]):
            block = packed_texts(list(waiting.values()))
            for row, owner in enumerate(waiting):
                owner.block, owner.row = block, row
            waiting, packed = {}, budget.size
    progress(1.0, "Files read")


def _fill_or_skip(
    file: LoadedFile, opener: Opener, budget: Budget, report: Callable[[int], None]
) -> bytes | None:
    try:
        # The parser spends from a copy, so that a file which fails half-way costs nothing.
        text = _fill(file, opener, Budget(budget.limit, budget.size, budget.documents, report))
    except (WordheftError, ImportError, MemoryError):
        raise
    except UnreadableError as error:
        file.reason = str(error)
    except PermissionError:
        file.reason = "access to it is denied; close it in other programs and check its permissions"
    except FileNotFoundError:
        file.reason = "it is no longer there"
    except Exception:  # every format's library fails in its own ways, and none may sink the other files
        file.reason = f"it is damaged or not really {file.format}; open it and save a new copy"
    else:
        budget.spend(file.size, file.documents)
        return text
    return None


def _fill(file: LoadedFile, opener: Opener, budget: Budget) -> bytes | None:
    """Parse into `file`; a text is returned instead, to be packed with its neighbours."""
    encoding, file.encoding = file.encoding, None
    if file.entry.problem:
        raise UnreadableError(file.entry.problem)
    format = format_of(file.entry.ending, lambda: opener.open(file.entry))
    file.format = format.name
    if not file.entry.size:
        raise UnreadableError("it is empty")
    Budget(budget.limit).check(file.entry.size)  # its ending may not have told that it would be read
    content, mender = _parse(file, format, encoding, opener, budget), TextRepair()
    content = mender.prose(content) if isinstance(content, Prose) else list(map(mender.table, content))
    file.mended = mender.lines
    if isinstance(content, Prose):
        if not content.text or content.text.isspace():
            raise UnreadableError("it holds no text")
        text = utf8_bytes(content.text)
        file.size, file.pages = len(text), content.pages
        return text
    file.tables = tuple(table for table in content if len(table.cells))
    if not file.tables:
        raise UnreadableError("it has no rows below its header")
    file.size = sum(table.cells.nbytes for table in file.tables)
    return None


def _parse(
    file: LoadedFile, format: FileFormat, encoding: str | None, opener: Opener, budget: Budget
) -> Content:
    if format.takes == "bytes":
        return format.parse(_read(file, opener), budget)
    if format.takes == "text":
        source = _decoded(file, encoding, _read(file, opener))
        if not source or source.isspace():
            raise UnreadableError("it is empty")
        # Here, since a code before a tag or a time would hide it from the parser.
        return format.parse(without_colour_codes(source), budget)
    encoding = _settle_encoding(file, encoding, _read(file, opener))  # the bytes are not kept
    with opener.open(file.entry) as stream:
        if format.takes == "blocks":
            return format.parse(utf8_blocks(stream, encoding, file.lost), budget)
        return format.parse(io.TextIOWrapper(stream, encoding, "replace"), budget)


def _read(file: LoadedFile, opener: Opener) -> bytes:
    data = opener.read(file.entry)
    file.checksum = zlib.crc32(data)
    return data


def _decoded(file: LoadedFile, encoding: str | None, data: bytes) -> str:
    return decode(data, _settle_encoding(file, encoding, data))[0]


def _settle_encoding(file: LoadedFile, chosen: str | None, data: bytes) -> str:
    encoding, is_sure = (chosen, True) if chosen else guess(data)
    file.encoding, file.lost = encoding, lost_characters(data, encoding)
    file.unsure_line = b"" if is_sure else telling_line(data)
    return encoding


def encoding_notes(files: Sequence[LoadedFile]) -> Iterator[str]:
    guessed: dict[str | None, list[LoadedFile]] = {}
    for file in (file for file in files if not file.reason):
        if file.unsure_line:
            guessed.setdefault(file.encoding, []).append(file)
        elif file.lost:
            yield (
                f"{file.name}: {plural(file.lost, 'character')} could not be read as {file.encoding}; "
                "if words look broken, choose another encoding."
            )
    for encoding, alike in guessed.items():
        lost = sum(file.lost for file in alike)
        misfits = f", and {plural(lost, 'character')} could not be read" if lost else ""
        yield (
            f"{_named(alike)}: the encoding {encoding} is only a guess{misfits}; "
            "if words look broken, choose another encoding."
        )
    if mended := [file for file in files if file.mended]:
        lines = plural(sum(file.mended for file in mended), "line")
        yield f"{_named(mended)}: mended {lines} with garbled letters, such as “Ã©” for “é”."


def _named(files: Sequence[LoadedFile]) -> str:
    return files[0].name if len(files) == 1 else quoted((file.name for file in files), most=3)
