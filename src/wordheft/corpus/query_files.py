"""Which files are the queries and the judgements, and what is left for documents."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mean
from typing import NamedTuple

import pyarrow.compute as pc

from wordheft.corpus.query_set import (
    ID,
    QUERY_ID,
    JudgementColumns,
    Judgements,
    QuerySet,
    Sheet,
    layout_of,
    place_of,
    plain_id,
    read_judgements,
    read_queries,
)
from wordheft.errors import WordheftError
from wordheft.files.loading import LoadedFile
from wordheft.wording import plural, quoted

_NAMES_JUDGEMENTS = re.compile(r"qrel|judge?ments|relevance|ratings", re.I)
_NAMES_QUERIES = re.compile(r"(?<![a-z])(quer(y|ies)|topics|questions|claims)", re.I)
# The start of a text that may be judgements, whatever its name: a header, or TREC's four columns.
_STARTS_JUDGEMENTS = r"(?i)^\s*(q(uery)?[-_ ]?id\W|\S+[ \t]+Q?0[ \t]+\S+[ \t]+-?\d+\s*(\n|$))"
# Skipped files have to be opened again to be looked at.
_MOST_SKIPPED_FILES = 20
# Mean characters, above which texts are taken for documents unless judgements say otherwise.
_LONGEST_QUERIES = 300


class SortedFiles(NamedTuple):
    document_files: list[LoadedFile]
    query_set: QuerySet
    notes: list[str]


def sheet_names(files: Sequence[LoadedFile]) -> list[str]:
    """What can be chosen by hand as the queries or the judgements, the likeliest first."""
    sheets = [*_likely_sheets(files), *(Sheet(file) for file in files if file.format == "Text")]
    return list(dict.fromkeys(sheet.name for sheet in sheets))


def separate_query_files(
    files: Sequence[LoadedFile], queries: str | None, judgements: str | None
) -> SortedFiles:
    """`queries` and `judgements` name a file each. None has it recognised, and "" says that there is none."""
    chosen_queries, chosen_judgements = _named(queries, files), _named(judgements, files)
    sheets = [sheet for sheet in _likely_sheets(files) if sheet.name not in (queries, judgements)]
    if not (chosen_queries or chosen_judgements) and sum(len(file.tables) or 1 for file in files) < 2:
        return SortedFiles(list(files), QuerySet(), [])

    has_queries = bool(chosen_queries) or any(map(_is_named_queries, sheets))
    layouts = {} if judgements == "" else dict(_judgement_sheets(sheets, has_queries))
    if chosen_judgements:
        layouts = {chosen_judgements: _needed_layout(chosen_judgements), **layouts}
    # A collection comes with several splits, and its published figures are on the test split.
    judged = chosen_judgements or max(layouts, key=lambda sheet: "test" in sheet.name.lower(), default=None)
    read = read_judgements(judged, layouts[judged]) if judged else Judgements()

    others = [sheet for sheet in sheets if sheet not in layouts]
    n_sources = sum(len(file.tables) or not file.reason for file in files)
    n_sources -= sum(not sheet.file.reason for sheet in layouts)
    recognised = [] if queries == "" else _query_sheets(others, read, n_sources, bool(chosen_queries))
    asked = chosen_queries or next(iter(recognised), None)
    texts = read_queries(asked) if asked else _own_texts(read)
    if chosen_queries and not texts:
        raise WordheftError(
            f"“{queries}” holds no queries; give a table of id and text, or one query on each line."
        )

    aside = list(dict.fromkeys(filter(None, [asked, judged, *recognised, *layouts])))
    left = _without(files, aside)
    if aside and all(file.reason for file in left):
        raise WordheftError(
            f"There are only queries and judgements here ({quoted(sheet.name for sheet in aside)}); "
            "add the documents that they are about."
        )
    names = [sheet.name if sheet else None for sheet in (asked, judged)]
    query_set = QuerySet(texts, _by_query(read, texts), *names)
    unused = [sheet.name for sheet in aside if sheet not in (asked, judged)]
    return SortedFiles(left, query_set, list(_notes(query_set, read, unused)))


def _sheets_of(file: LoadedFile) -> list[Sheet]:
    return [Sheet(file, table) for table in file.tables] or [Sheet(file)]


def _named(name: str | None, files: Sequence[LoadedFile]) -> Sheet | None:
    if not name:
        return None
    for file in (file for file in files if name.startswith(file.name)):
        for sheet in _sheets_of(file):
            if name in (sheet.name, file.name):
                return sheet
    raise WordheftError(f"There is no file “{name}” to take queries or judgements from; add it.")


def _likely_sheets(files: Sequence[LoadedFile]) -> Iterator[Sheet]:
    """Every table, and the few other files that are worth a closer look."""
    blocks = {id(file.block): file.block for file in files if file.block is not None}
    starts = {key: pc.match_substring_regex(block, _STARTS_JUDGEMENTS) for key, block in blocks.items()}
    starting = {(key, row) for key, hits in starts.items() for row in pc.indices_nonzero(hits).to_pylist()}
    are_few_skipped = sum(bool(file.reason) for file in files) <= _MOST_SKIPPED_FILES
    for file in files:
        if file.tables:
            yield from _sheets_of(file)
        elif file.format in ("", "Text", "CSV", "TSV") and (
            (id(file.block), file.row) in starting
            or (file.reason and are_few_skipped)
            or _NAMES_JUDGEMENTS.search(file.name)
            or _NAMES_QUERIES.search(file.name)
        ):
            yield Sheet(file)


def _is_named_queries(sheet: Sheet) -> bool:
    return bool(_NAMES_QUERIES.search(posixpath.basename(sheet.name)))


def _judgement_sheets(sheets: Sequence[Sheet], has_queries: bool) -> Iterator[tuple[Sheet, JudgementColumns]]:
    for sheet in sheets:
        layout = layout_of(sheet)
        if layout and (layout.is_evident or _is_borne_out(sheet, layout, has_queries)):
            yield sheet, layout


def _is_borne_out(sheet: Sheet, layout: JudgementColumns, has_queries: bool) -> bool:
    """Many tables have two columns and a number, so it takes a telling name, and queries to go with it."""
    is_named = bool(_NAMES_JUDGEMENTS.search(sheet.name))
    return is_named and (has_queries or "qrel" in sheet.name.lower()) and not _is_named_queries(sheet)


def _needed_layout(sheet: Sheet) -> JudgementColumns:
    if layout := layout_of(sheet):
        return layout
    raise WordheftError(
        f"“{sheet.name}” holds no judgements; give a table with the columns query, document and grade, "
        "or TREC's four columns."
    )


def _query_sheets(sheets: Sequence[Sheet], read: Judgements, n_sources: int, is_chosen: bool) -> list[Sheet]:
    """The files of queries, with the one that has most of the judged queries first."""
    named = [sheet for sheet in sheets if _is_named_queries(sheet) or _has_query_ids(sheet)]
    if not read.grades:
        # With no judgements to bear it out, only a table called “queries” beside longer texts will do.
        named = [sheet for sheet in named if sheet.table and "queries" in sheet.name.lower()]
        named = [sheet for sheet in named if 0 < _mean_length(sheet) <= _LONGEST_QUERIES]
        return named if len(named) < n_sources else []
    judged = set(map(plain_id, read.grades))

    def share(sheet: Sheet) -> float:
        texts = read_queries(sheet)
        return len(judged.intersection(map(plain_id, (*texts, *texts.values())))) / len(judged)

    if len(named) > 1 and len(named) >= n_sources:
        # The documents are questions too, and longer ones.
        named.remove(max(named, key=lambda sheet: sheet.file.size))
    if shares := {sheet: share(sheet) for sheet in named if _mean_length(sheet)}:
        found = [sheet for sheet in shares if shares[sheet] or (sheet.table and "quer" in sheet.name.lower())]
        if found:
            return sorted(found, key=shares.__getitem__, reverse=True)
    tables = sorted((sheet for sheet in sheets if sheet.table), key=lambda sheet: sheet.file.size)
    # Queries and documents are often both numbered from 1, so the largest source stays with the documents.
    smaller = [] if is_chosen else tables[: n_sources - 1]
    return next(([sheet] for sheet in smaller if share(sheet) >= 0.5), [])


def _has_query_ids(sheet: Sheet) -> bool:
    names = sheet.table.cells.column_names if sheet.table else []
    return len(names) <= 4 and place_of(names, QUERY_ID) is not None


def _mean_length(sheet: Sheet) -> float:
    return mean([max(map(len, row)) for row in sheet.rows(200)] or [0])


def _own_texts(read: Judgements) -> dict[str, str]:
    """The queries of a table that spells them out."""
    if read.texts or all(ID.fullmatch(query) for query in read.grades):
        return read.texts
    return {query: query for query in read.grades}


def _by_query(read: Judgements, texts: dict[str, str]) -> dict[str, dict[str, float]]:
    """The grades under the queries' own ids. A judgement may also name its query by the text."""
    id_of = {plain_id(text): id for id, text in texts.items()} | {plain_id(id): id for id in texts}
    grades: dict[str, dict[str, float]] = {}
    for query, of_query in read.grades.items():
        grades.setdefault(query if query in texts else id_of.get(plain_id(query), query), {}).update(of_query)
    return grades


def _without(files: Sequence[LoadedFile], sheets: Sequence[Sheet]) -> list[LoadedFile]:
    touched, tables = {sheet.file for sheet in sheets}, {sheet.table for sheet in sheets}
    left = []
    for file in files:
        if file not in touched:
            left.append(file)
        elif others := tuple(table for table in file.tables if table not in tables):
            left.append(replace(file, tables=others))
    return left


def _notes(query_set: QuerySet, read: Judgements, unused: list[str]) -> Iterator[str]:
    if query_set.queries_file:
        queries = plural(len(query_set.texts), "query", "queries")
        yield f"{query_set.queries_file}: read as {queries}, not as documents."
    if name := query_set.judgements_file:
        yield f"{name}: read as {plural(sum(map(len, query_set.grades.values())), 'judgement')}."
        if read.unreadable:
            yield (
                f"{name}: left out {plural(len(read.unreadable), 'row')} whose grade is no number "
                f"({quoted(read.unreadable, 3)})."
            )
        if read.regraded:
            yield f"{name}: {plural(read.regraded, 'judgement')} overruled an earlier one of the same pair."
    if unused:
        yield f"Further queries or judgements are not used unless you choose them: {quoted(unused, 5)}."
