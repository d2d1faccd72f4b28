"""The quick step: loaded files and the choice of what a document is become a corpus."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np
import pandas as pd
import pyarrow as pa

from wordheft.corpus.columns import choose_columns, find_column, without_side_sheets
from wordheft.corpus.corpus import Corpus, FileReport, Filtered, Skipped
from wordheft.corpus.documents import Documents, Origin, concatenate, final_names, named_from
from wordheft.corpus.join_and_split import join_documents, split
from wordheft.corpus.label_tables import Labels, label_files
from wordheft.corpus.labels.conditions import (
    Where,
    documents_meeting,
    filter_summary,
    no_match_error,
    unknown_values,
)
from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.corpus.preparing import is_transcript, prepare
from wordheft.corpus.query_files import separate_query_files
from wordheft.corpus.read_options import ReadOptions
from wordheft.corpus.table_documents import table_documents
from wordheft.errors import WordheftError
from wordheft.files.arrow_text import repeated, to_column
from wordheft.files.content import Table
from wordheft.files.limits import Budget, check_documents, max_text_bytes
from wordheft.files.loading import LoadedFile, encoding_notes
from wordheft.wording import plural, quoted


def assemble(files: Sequence[LoadedFile], options: ReadOptions) -> Corpus:
    Budget(max_text_bytes()).check(sum(file.size for file in files), sum(file.documents for file in files))
    files, query_set, query_notes = separate_query_files(files, options.queries, options.judgements)
    files, notes = prepare(files, options)
    check_documents(sum(file.documents for file in files))
    _check_columns(files, options)
    assembly = _Assembly(files, options, notes=notes)
    documents = assembly.documents()
    formats = {documents.label(name, "to read so"): format for name, format in options.label_formats}
    reports = tuple(assembly.reports[file.name] for file in files if file.name in assembly.reports)

    documents.file_places = np.repeat(np.arange(len(reports), dtype=np.int32), [r.documents for r in reports])
    tables = (table for file in files for table in file.tables)
    decimal_labels = frozenset(t.cells.column_names[place] for t in tables for place in t.decimal_columns)
    filters: list[Filtered] = []
    texts_before_joining = None

    def corpus_of(documents: Documents) -> Corpus:
        metadata = pa.table(documents.metadata).to_pandas() if documents.metadata else None
        return Corpus(
            final_names(documents.names, dict(options.renamed)),
            documents.texts,
            pd.DataFrame(index=range(len(documents))) if metadata is None else metadata,
            tuple(assembly.skipped),
            (*query_notes, *notes),
            reports,
            documents.pages,
            formats,
            query_set=query_set,
            origins=documents.origins,
            filters=tuple(filters),
            file_places=documents.file_places,
            decimal_labels=decimal_labels,
            texts_before_joining=texts_before_joining,
        )

    if options.group_by:
        # A group has lost the labels on which its texts differ, so the filter comes first.
        if options.where:
            rows, filtered = _kept_rows(corpus_of(documents), options.where, "text", notes)
            documents, filters = documents.take(rows), [filtered]
        texts_before_joining = documents.texts
        documents, grouping_notes = join_documents(documents, options.group_by)
        notes += grouping_notes
    if options.name_from:
        documents = named_from(documents, options.name_from)
    if options.split:
        parts = split(documents, options.split)
        notes.append(f"Split {plural(len(documents), 'text')} into {plural(len(parts), 'part')}.")
        documents = parts
    corpus = corpus_of(documents)
    for name in formats.keys() & documents.metadata.keys():
        label_of(corpus, name)  # a format that does not fit is refused now, and not on some later page
    if options.where and not options.group_by:
        rows, filtered = _kept_rows(corpus, options.where, "document", notes)
        return replace(corpus, notes=(*notes, *query_notes)).take(rows, filtered)
    return corpus


def _kept_rows(corpus: Corpus, where: Where, noun: str, notes: list[str]) -> tuple[np.ndarray, Filtered]:
    rows = np.flatnonzero(documents_meeting(corpus, where))
    if not len(rows):
        raise no_match_error(corpus, where)
    filtered = filter_summary(corpus, where, len(rows), noun)
    notes += [*unknown_values(corpus, where), f"The filter keeps {filtered}."]
    return rows, filtered


def _check_columns(files: Sequence[LoadedFile], options: ReadOptions) -> None:
    if all(file.reason for file in files):
        return
    tables = [table for file in files for table in file.tables]
    for wanted in filter(None, (*options.text_columns, options.id_column)):
        if not any(find_column(wanted, table) for table in tables):
            real = (name for table in tables for name in table.cells.column_names)
            hint = (
                f"the columns are {quoted(real)}"
                if tables
                else "none of the files is a table, so name no column"
            )
            raise WordheftError(f"There is no column “{wanted}”; {hint}.")


@dataclass
class _Assembly:
    """Turns files into documents, and keeps the account of what became of each."""

    files: Sequence[LoadedFile]
    options: ReadOptions
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    reports: dict[str, FileReport] = field(default_factory=dict)
    labels: Labels = field(default_factory=dict)
    # The tables that label other files, each with the row for a file's name.
    describing: list[tuple[str, Table, LoadedFile, dict[str, int]]] = field(default_factory=list)

    def documents(self) -> Documents:
        self.skipped += (Skipped(file.name, file.reason) for file in self.files if file.reason)
        self.notes += encoding_notes(self.files)
        prose = [file for file in self.files if file.block is not None or is_transcript(file)]
        # Tables come first, since some of them turn out to label the other files.
        rows = {file: self._from_tables(file, prose) for file in self.files if file.tables}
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
        documents.origins = (*(documents.origins or ()), *self._describing_origins(documents))
        return documents

    def _describing_origins(self, documents: Documents) -> Iterator[Origin]:
        places = {name: place for place, name in enumerate(documents.names)} if self.describing else {}
        for label, table, file, rows in self.describing:
            of_row = np.full(len(table.cells), -1)
            of_row[list(rows.values())] = [places.get(name, -1) for name in rows]
            yield Origin(label, table, of_row, file.tables)

    def _from_tables(self, file: LoadedFile, prose: Sequence[LoadedFile]) -> list[Documents]:
        parts, choices, skipped, markup_cells = [], [], [], 0
        asked = self.options.text_columns, self.options.id_column
        chosen = without_side_sheets({table: choose_columns(table, *asked) for table in file.tables})
        if left_out := [table.sheet for table in file.tables if table not in chosen]:
            self.notes.append(
                f"{file.name}: left out {quoted(left_out)}; to read a sheet, name its text column."
            )
        for table, choice in chosen.items():
            label = f"{file.name}/{table.sheet}" if len(chosen) > 1 else file.name
            labels, described = label_files(table, prose) if choice.guessed else ({}, {})
            if labels:
                for column, values in labels.items():
                    self.labels.setdefault(column, {}).update(values)
                self.notes.append(
                    f"{label}: its columns are used as labels for {plural(len(described), 'file')}."
                )
                self.describing.append((label, table, file, described))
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
        )
        return parts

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
        )

    def _label_folders(self, files: Sequence[LoadedFile]) -> None:
        several_origins = len({file.entry.origin for file in files} - {""}) > 1
        folders = {
            file.name: posixpath.dirname(posixpath.join(file.entry.origin * several_origins, file.entry.path))
            for file in files
            if file.entry.origin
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
    reasons = ", ".join(f"{file.name} ({file.reason})" for file in skipped[:5])
    more = f" and {len(skipped) - 5:,} more" if len(skipped) > 5 else ""
    return f"No document is left to read, because every file was skipped: {reasons}{more}."
