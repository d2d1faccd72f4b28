"""Loaded files are read by their layout and their header rows, before any becomes a document."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace

from wordheft.corpus.read_options import Pairs, ReadOptions
from wordheft.errors import WordheftError
from wordheft.files.arrow_text import packed_texts, utf8_bytes
from wordheft.files.loading import LoadedFile
from wordheft.files.names import find_name
from wordheft.files.tables.headers import with_header_rows
from wordheft.files.text_layouts import as_laid_out, layout_in
from wordheft.files.transcripts.turns import as_one_text
from wordheft.wording import first_few, quoted

_MOST_NAMED = 3


def prepare(files: Sequence[LoadedFile], options: ReadOptions) -> tuple[list[LoadedFile], list[str]]:
    """The files, with transcripts as whole texts unless their turns are wanted, and notes on the guesses."""
    told = dict(options.txt_as)
    if told:
        texts = [file.name for file in files if layout_in(file.format)]
        _check_told_files(options.txt_as, {file.name for file in files}, texts, ".txt file")
    names_by_note: dict[str, list[str]] = defaultdict(list)
    prepared = []
    for file in files:
        file, note = as_laid_out(file, told)
        if note:
            names_by_note[note].append(file.name)
        if file.tables and file.tables[0].text_columns:
            # Hundreds of e-mails share one note.
            for note in file.tables[0].notes:
                names_by_note[note].append(file.name)
            file = replace(file, tables=(replace(file.tables[0], notes=()),))
        if any(table.layout for table in file.tables):
            file = replace(file, tables=tuple(with_header_rows(t, options.header_rows) for t in file.tables))
        prepared.append(file)
    transcripts = [file.tables[0] for file in prepared if _is_transcript(file)]
    by_turn_label = options.group_by and any(
        find_name(options.group_by, t.cells.column_names) for t in transcripts
    )
    if not options.turns and not by_turn_label:
        for place, file in enumerate(prepared):
            if _is_transcript(file):
                prepared[place] = replace(
                    file, tables=(), block=packed_texts([utf8_bytes(as_one_text(file.tables[0]))]), row=0
                )
    tables = [file.name for file in prepared if file.tables]
    _check_told_files(options.table_as, tables, tables, "table")
    return prepared, [f"{first_few(names, _MOST_NAMED)}: {note}." for note, names in names_by_note.items()]


def _is_transcript(file: LoadedFile) -> bool:
    return any(table.is_transcript for table in file.tables)


def _check_told_files(told: Pairs, allowed: Container[str], offered: Sequence[str], kind: str) -> None:
    """Refuses a choice that is made for a file which is not there. The name "" stands for every file."""
    if unknown := [name for name, _ in told if name and name not in allowed]:
        hint = f"choose from {quoted(offered, 10)}" if offered else "none of the files is one"
        raise WordheftError(f"There is no {kind} “{min(unknown)}”; {hint}.")
