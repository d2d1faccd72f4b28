"""The quick step: loaded files and the choice of what a document is become a corpus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from wordheft.corpus.columns import find_column
from wordheft.corpus.corpus import Corpus, Filtered
from wordheft.corpus.documents import Documents
from wordheft.corpus.file_documents import FileDocuments
from wordheft.corpus.join_and_split import join_documents, split
from wordheft.corpus.label_edits import with_edited_labels
from wordheft.corpus.labels.conditions import (
    Where,
    documents_meeting,
    filter_summary,
    no_match_error,
    unknown_values,
)
from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.corpus.naming import named_from, with_given_names
from wordheft.corpus.preparing import prepare
from wordheft.corpus.query_files import separate_query_files
from wordheft.corpus.read_options import ReadOptions
from wordheft.errors import WordheftError
from wordheft.files.limits import Budget, check_documents, max_text_bytes
from wordheft.files.loading import LoadedFile
from wordheft.files.names import unique
from wordheft.wording import plural, quoted


def assemble(files: Sequence[LoadedFile], options: ReadOptions) -> Corpus:
    Budget(max_text_bytes()).check(sum(file.size for file in files), sum(file.documents for file in files))
    files, query_set, query_notes = separate_query_files(files, options.queries, options.judgements)
    files, notes = prepare(files, options)
    check_documents(sum(file.documents for file in files))
    _check_columns(files, options)
    assembly = FileDocuments(files, options, notes=notes)
    documents, relabelled, label_notes = with_edited_labels(assembly.documents(), options)
    notes += label_notes
    naming = [documents.label(name, "to name documents by") for name in options.name_from]
    formats = {documents.label(name, "to read so"): format for name, format in options.label_formats}
    reports = tuple(assembly.reports[file.name] for file in files if file.name in assembly.reports)

    documents.file_places = np.repeat(np.arange(len(reports), dtype=np.int32), [r.documents for r in reports])
    tables = (table for file in files for table in file.tables)
    decimal_labels = frozenset(t.cells.column_names[place] for t in tables for place in t.decimal_columns)
    filters: list[Filtered] = []
    texts_before_joining = None
    renamed: dict[str, str] = {}

    def corpus_of(documents: Documents) -> Corpus:
        metadata = pa.table(documents.metadata).to_pandas() if documents.metadata else None
        return Corpus(
            tuple(unique(documents.names)),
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
            joined_into=documents.joined_into,
            sources=documents.sources,
            kind=documents.kind,
            renamed=renamed,
            relabelled=relabelled,
        )

    if options.group_by:
        # A group has lost the labels on which its texts differ, so the filter comes first.
        if options.where:
            rows, filtered = _kept_rows(corpus_of(documents), options.where, "text", notes)
            documents, filters = documents.take(rows), [filtered]
        texts_before_joining = documents.texts
        documents, grouping_notes = join_documents(documents, options.group_by)
        notes += grouping_notes
    documents, renamed = with_given_names(named_from(documents, naming), dict(options.renamed))
    if options.split:
        parts = split(documents, options.split)
        notes.append(f"Split {plural(len(documents), 'text')} into {plural(len(parts), 'part')}.")
        documents, renamed_parts = with_given_names(parts, dict(options.renamed))
        renamed |= renamed_parts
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
