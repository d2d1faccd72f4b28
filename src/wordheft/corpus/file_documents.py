"""Each file becomes a document, a document for each of its rows, or labels for the other files."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, groupby

import numpy as np
import pyarrow as pa

from wordheft.corpus.columns import ColumnChoice, choose_columns, without_side_sheets
from wordheft.corpus.corpus import FileReport, Skipped
from wordheft.corpus.documents import Documents, Origin, concatenate
from wordheft.corpus.identity import source_number, sources_within
from wordheft.corpus.label_tables import FileNames, Labels, NamedFiles
from wordheft.corpus.read_options import ReadOptions
from wordheft.corpus.table_documents import table_documents
from wordheft.errors import WordheftError
from wordheft.files.arrow_text import repeated, to_column
from wordheft.files.loading import LoadedFile, encoding_notes
from wordheft.files.names import find_name
from wordheft.wording import first_few, plural, quoted


@dataclass
class FileDocuments:
    """Turns files into documents, and keeps the account of what became of each."""

    files: Sequence[LoadedFile]
    options: ReadOptions
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    reports: dict[str, FileReport] = field(default_factory=dict)
    labels: Labels = field(default_factory=dict)
    # Each with its name, and the file that holds it.
    label_tables: list[tuple[str, LoadedFile, NamedFiles]] = field(default_factory=list)

    @cached_property
    def _file_names(self) -> FileNames:
        return FileNames(
            [f for f in self.files if f.block is not None or any(t.text_columns for t in f.tables)]
        )

    def documents(self) -> Documents:
        self.skipped += (Skipped(file.name, file.reason) for file in self.files if file.reason)
        self.notes += encoding_notes(self.files)
        # Tables come first, since some of them turn out to label the other files.
        rows = {file: self._from_tables(file) for file in self.files if file.tables}
        used = [file for file in self.files if file.block is not None or rows.get(file)]
        if not used:
            raise WordheftError(_nothing_to_read(self.skipped))
        self._label_folders(used)
        if len(used) > 1 and any(rows.values()):
            self.labels["file"] = {file.name: file.name for file in used}
        parts: list[Documents] = []
        for are_tables, run in groupby(used, lambda file: bool(file.tables)):
            if are_tables:
                parts += (self._labelled(part, file) for file in run for part in rows[file])
            else:
                parts.append(self._from_prose(list(run)))
        documents = concatenate(parts)
        documents.questions = {n: q for file in used for t in file.tables for n, q in t.questions.items()}
        documents.origins = (*(documents.origins or ()), *self._label_origins(used))
        return documents

    def _label_origins(self, used: Sequence[LoadedFile]) -> Iterator[Origin]:
        if not self.label_tables:
            return
        sizes = {file.name: self.reports[file.name].documents for file in used}
        ends = accumulate(sizes.values())
        places = {name: end - 1 for name, end in zip(sizes, ends, strict=True) if sizes[name] == 1}
        for label, file, named in self.label_tables:
            of_row = np.full(len(named.table.cells), -1)
            of_row[list(named.rows.values())] = [places.get(name, -1) for name in named.rows]
            yield Origin(label, named.table, of_row, file.tables)

    def _from_tables(self, file: LoadedFile) -> list[Documents]:
        parts, choices, skipped, markup_cells = [], [], [], 0
        named_files: list[str] = []
        asked = self.options.text_columns, self.options.id_column
        chosen = without_side_sheets({table: choose_columns(table, *asked) for table in file.tables})
        if left_out := [table.sheet for table in file.tables if table not in chosen]:
            self.notes.append(
                f"{file.name}: left out {quoted(left_out)}; to read a sheet, name its text column."
            )
        for table, choice in chosen.items():
            label = f"{file.name}/{table.sheet}" if len(chosen) > 1 else file.name
            named = None if table.text_columns else self._file_names.named_by(table, file)
            named_files += named.rows if named else ()
            if named and self._is_labels(file, named, choice):
                self._take_labels(label, file, named)
                continue
            part, notes, marked_up = table_documents(table, label, choice, self.options.keep_markup)
            markup_cells += marked_up
            if not part:
                looked_at = quoted(choice.text_columns or table.cells.column_names)
                skipped.append(Skipped(label, f"there is no text under {looked_at}; name the text column"))
                continue
            if len(chosen) > 1:
                part.metadata.setdefault("sheet", pa.chunked_array([repeated(table.sheet, len(part))]))
            part.origins = tuple(replace(origin, file_tables=file.tables) for origin in part.origins or ())
            source = source_number(file.name, file.checksum, table.sheet, table.header_rows)
            part.sources = sources_within(source, np.flatnonzero(part.origins[0].documents >= 0))
            parts.append(part)
            choices.append(choice)
            self.notes += notes
        if len(skipped) == len(chosen):
            self.skipped.append(Skipped(file.name, skipped[0].reason))
            return []
        self.notes += (f"{sheet.name} is left out: {sheet.reason}." for sheet in skipped)
        self.reports[file.name] = FileReport(
            file.name,
            file.format,
            file.encoding,
            sum(map(len, parts)),
            tuple(dict.fromkeys(name for table in file.tables for name in table.cells.column_names)),
            tuple(dict.fromkeys(name for choice in choices for name in choice.text_columns)),
            next((choice.id_column for choice in choices if choice.id_column), None),
            next(iter(chosen)).header_rows,
            markup_cells,
            tuple(pair for table in chosen for pair in table.questions.items()),
            tuple(named_files),
        )
        return parts

    def _is_labels(self, file: LoadedFile, named: NamedFiles, choice: ColumnChoice) -> bool:
        told = dict(self.options.table_as)
        if role := told.get(file.name, told.get("")):
            return role == "labels"
        return choice.guessed and named.are_enough()

    def _take_labels(self, name: str, file: LoadedFile, named: NamedFiles) -> None:
        for column, values in named.labels().items():
            known = find_name(column, list(self.labels))
            self.labels.setdefault(known or column, {}).update(values)
        note = f"{name}: its columns are used as labels for {plural(len(named.rows), 'file')}"
        if unused := len(named.table.cells) - len(set(named.rows.values())):
            note += f", leaving {plural(unused, 'row')} unused"
        self.notes.append(f"{note}.")
        self.label_tables.append((name, file, named))

    def _from_prose(self, files: Sequence[LoadedFile]) -> Documents:
        self.reports.update(
            (file.name, FileReport(file.name, file.format, file.encoding, 1)) for file in files
        )
        # Files that are neighbours in a block become one slice of it.
        runs = groupby(enumerate(files), lambda placed: (id(placed[1].block), placed[1].row - placed[0]))
        neighbours = ([file for _, file in run] for _, run in runs)
        chunks = [
            block.slice(run[0].row, len(run)) for run in neighbours if (block := run[0].block) is not None
        ]
        return Documents(
            [file.name for file in files],
            pa.chunked_array(chunks),
            {name: to_column(values.get(f.name, "") for f in files) for name, values in self.labels.items()},
            {place: file.pages for place, file in enumerate(files) if file.pages},
            sources=np.array([source_number(file.name, file.checksum) for file in files], np.uint64),
        )

    def _label_folders(self, files: Sequence[LoadedFile]) -> None:
        """A subfolder's label does not depend on what else is loaded."""
        tops = {file.name: file.entry.origin for file in files if file.entry.origin}
        folders = {file.name: posixpath.dirname(file.entry.path) for file in files if file.entry.origin}
        if len(set(tops.values())) > 1:
            is_full = self.options.full_folders
            if any(folders.values()) and not is_full:
                self.labels.setdefault("top folder", tops)
            folders = {
                name: f"{tops[name]}/{inner}" if inner and is_full else inner or tops[name]
                for name, inner in folders.items()
            }
        if any(folders.values()):
            self.labels.setdefault("folder", folders)

    def _labelled(self, part: Documents, file: LoadedFile) -> Documents:
        for name, values in self.labels.items():
            if file.name in values:
                part.metadata.setdefault(name, pa.chunked_array([repeated(values[file.name], len(part))]))
        return part


def _nothing_to_read(skipped: Sequence[Skipped]) -> str:
    if not skipped:
        return (
            "There are no files to read; add texts, PDFs, Word files or tables, loose or in a folder or zip."
        )
    reasons = first_few([f"{file.name} ({file.reason})" for file in skipped], 5)
    return f"No document is left to read, because every file was skipped: {reasons}."
