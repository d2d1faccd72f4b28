"""Whether the loaded files hold the documents and the queries that some judgements name."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow.compute as pc

from wordheft.corpus.query_set import NEARLY_ALL, plain_id
from wordheft.corpus.search_files.judgement_rows import JudgementColumns, Judgements
from wordheft.corpus.search_files.plain_rows import QUERY_ID, Sheet, place_of, without_sheets
from wordheft.corpus.search_files.query_rows import read_queries, topics_in
from wordheft.files.loading import LoadedFile
from wordheft.memo import memoised

NAMES_QUERIES = re.compile(r"(?<![a-z])(quer(y|ies)|topics|questions|claims)", re.I)
# A column whose cells are longer than this holds no ids.
_LONGEST_ID = 300


@dataclass(eq=False)
class IdSearch:
    files: Sequence[LoadedFile]
    sheets: Sequence[Sheet]  # those that may be the queries
    chosen_queries: Sheet | None

    def bears_out(self, sheet: Sheet, layout: JudgementColumns, read: Judgements) -> bool:
        """A table of labels names the documents too, so an unclear one needs queries that go with it."""
        queries = self.queries_for(read)
        is_search = layout.is_evident or "qrel" in sheet.name.lower() or queries is not None
        return is_search and self._has_documents(read, queries)

    def queries_for(self, read: Judgements) -> Sheet | None:
        if self.chosen_queries:
            return self.chosen_queries
        judged = set(map(plain_id, read.grades))

        def share(sheet: Sheet) -> float:
            texts = self.texts(sheet)
            return len(judged.intersection(map(plain_id, (*texts, *texts.values())))) / max(len(judged), 1)

        # Queries and documents are often both numbered from 1, so the smaller file is tried first.
        by_size = sorted(self.sheets, key=lambda sheet: sheet.file.size)
        named = sorted(filter(share, filter(_is_named_queries, by_size)), key=share, reverse=True)
        if not (named or read.own_texts):
            n_found = self._n_found(read, None)
            spare = (sheet for sheet in by_size if sheet.table and self._n_found(read, sheet) == n_found > 0)
            return next((sheet for sheet in spare if share(sheet) >= 0.5), None)
        return next(
            (sheet for sheet in named if self._n_found(read, sheet) or not self._n_found(read, None)), None
        )

    @memoised(20)
    def texts(self, sheet: Sheet) -> dict[str, str]:
        return read_queries(sheet)

    def _has_documents(self, read: Judgements, queries: Sheet | None) -> bool:
        """Half of the judged documents are loaded, or half of the loaded ones are judged."""
        n_loaded = sum(file.documents for file in without_sheets(self.files, [queries] if queries else []))
        return 2 * self._n_found(read, queries) >= max(min(len(read.documents), n_loaded), 1)

    def _n_found(self, read: Judgements, left_out: Sheet | None) -> int:
        source = left_out and (left_out.table or left_out.file)
        return len(set().union(*(ids for key, ids in self._found(read).items() if key is not source)))

    @memoised(1)
    def _found(self, read: Judgements) -> dict[object, set[str]]:
        return {key: found for key, ids in self._ids().items() if (found := ids & read.documents)}

    @memoised(1)
    def _ids(self) -> dict[object, set[str]]:
        """For each table and each other file, all that its documents may be known by."""
        ids: dict[object, set[str]] = {}
        for file in self.files:
            for table in file.tables:
                ids[table] = set(map(plain_id, table.row_names or ()))
                for name, column in zip(table.cells.column_names, table.cells.columns, strict=True):
                    values = pc.unique(column) if column.nbytes <= _LONGEST_ID * len(column) else None
                    if values and (len(values) >= NEARLY_ALL * len(column) or name.lower() == "id"):
                        ids[table].update(map(plain_id, values.to_pylist()))
            if not file.reason:
                names = (file.name, posixpath.basename(file.name))
                ids[file] = {plain_id(each) for name in names for each in (name, posixpath.splitext(name)[0])}
        return ids


def _is_named_queries(sheet: Sheet) -> bool:
    """By the file's name, a column's or its tags."""
    if NAMES_QUERIES.search(posixpath.basename(sheet.name)):
        return True
    if sheet.table and sheet.file.format != "XML":
        names = sheet.table.cells.column_names
        return len(names) <= 4 and place_of(names, QUERY_ID) is not None
    return bool(topics_in(sheet.text(is_head=True)))
