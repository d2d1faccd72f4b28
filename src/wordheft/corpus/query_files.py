"""Which files are the queries and the judgements, and what is left for documents.

A file is judgements if the user says so, or if it has no prose and its ids are those of loaded documents.
Queries are prose themselves, so they are known only by the judgements that name them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow.compute as pc

from wordheft.corpus.query_set import QuerySet, plain_id
from wordheft.corpus.search_files.id_search import NAMES_QUERIES, IdSearch
from wordheft.corpus.search_files.judgement_rows import (
    TREC_LINE,
    JudgementColumns,
    Judgements,
    layout_of,
    read_judgements,
)
from wordheft.corpus.search_files.plain_rows import Sheet, without_sheets
from wordheft.errors import WordheftError
from wordheft.files.loading import LoadedFile
from wordheft.wording import plural, quoted

_NAMES_JUDGEMENTS = re.compile(r"qrel|judge?ments|relevance", re.I)
# The start of a text that may be judgements, whatever its name: a header, or TREC's four columns.
_STARTS_JUDGEMENTS = rf"(?i)^\s*(q(uery)?[-_ ]?id\W|{TREC_LINE}\s*(\n|$))"
# Skipped files and XML have to be opened again to be looked at.
_MOST_OPENED_AGAIN = 20
_ROWS_TRIED = 2000


class SortedFiles(NamedTuple):
    document_files: list[LoadedFile]
    query_set: QuerySet
    notes: list[str]


def sheet_names(files: Sequence[LoadedFile]) -> list[str]:
    """What can be chosen by hand as the queries or the judgements, the likeliest first."""
    sheets = [*_likely_sheets(files), *(Sheet(file) for file in files if file.format in ("Text", "XML"))]
    return list(dict.fromkeys(sheet.name for sheet in sheets))


def separate_query_files(
    files: Sequence[LoadedFile], queries: str | None, judgements: str | None
) -> SortedFiles:
    """`queries` and `judgements` name a file each. None has it recognised, and "" says that there is none."""
    asked, judged = _named(queries, files), _named(judgements, files)
    if not (asked or judged) and sum(len(file.tables) or 1 for file in files) < 2:
        return SortedFiles(list(files), QuerySet(), [])
    chosen = [sheet for sheet in (asked, judged) if sheet]
    sheets = [sheet for sheet in _likely_sheets(files) if sheet.name not in [each.name for each in chosen]]
    layouts = {} if judgements == "" else {sheet: own for sheet in sheets if (own := layout_of(sheet))}
    tried = {sheet: read_judgements(sheet, layout, _ROWS_TRIED) for sheet, layout in layouts.items()}
    tried = {sheet: read for sheet, read in tried.items() if read.grades and not read.has_prose}
    likely = [sheet for sheet in tried if layouts[sheet].is_evident or _NAMES_JUDGEMENTS.search(sheet.name)]
    search = IdSearch(
        without_sheets(files, [*chosen, *likely]),
        [] if queries == "" else [sheet for sheet in sheets if sheet not in likely],
        asked,
    )
    found = [sheet for sheet in likely if search.bears_out(sheet, layouts[sheet], tried[sheet])]
    # A collection comes with several splits, and its published figures are on the test split.
    judged = judged or max(found, key=lambda sheet: "test" in sheet.name.lower(), default=None)
    read = read_judgements(judged, layouts.get(judged) or _needed_layout(judged)) if judged else Judgements()

    asked = search.queries_for(read) if judged else asked
    texts = search.texts(asked) if asked else read.own_texts
    if queries and not texts:
        raise WordheftError(
            f"“{queries}” holds no queries; give a table of id and text, topics with a query or a title, "
            "or one query on each line."
        )
    further = (search.queries_for(tried[sheet]) for sheet in found if sheet is not judged)
    aside = list(dict.fromkeys(filter(None, [asked, judged, *found, *further])))
    left = without_sheets(files, aside)
    if aside and all(file.reason for file in left):
        raise WordheftError(
            f"There are only queries and judgements here ({quoted(sheet.name for sheet in aside)}); "
            "add the documents that they are about."
        )
    names = (sheet.name if sheet else None for sheet in (asked, judged))
    query_set = QuerySet(texts, _by_query(read, texts), *names)
    notes = list(_notes(query_set, read, [sheet.name for sheet in aside if sheet not in (asked, judged)]))
    notes += (
        f"{sheet.name} is not read as judgements, because its ids "
        f"({quoted(sorted(tried[sheet].documents), 3)}) are not those of the documents."
        for sheet in likely
        if layouts[sheet].is_evident and sheet not in found
    )
    return SortedFiles(left, query_set, notes)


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
    """Every table but mail and the like, and the few other files that are worth a closer look."""
    blocks = {id(file.block): file.block for file in files if file.block is not None}
    starts = {key: pc.match_substring_regex(block, _STARTS_JUDGEMENTS) for key, block in blocks.items()}
    starting = {(key, row) for key, hits in starts.items() for row in pc.indices_nonzero(hits).to_pylist()}
    are_few = sum(bool(file.reason) or file.format == "XML" for file in files) <= _MOST_OPENED_AGAIN
    for file in files:
        if file.tables:
            yield from () if file.tables[0].text_columns else _sheets_of(file)
        elif file.format in ("", "Text", "CSV", "TSV", "XML") and (
            (id(file.block), file.row) in starting
            or (are_few and (file.reason or file.format == "XML"))
            or _NAMES_JUDGEMENTS.search(file.name)
            or NAMES_QUERIES.search(file.name)
        ):
            yield Sheet(file)


def _needed_layout(sheet: Sheet) -> JudgementColumns:
    if layout := layout_of(sheet):
        return layout
    raise WordheftError(
        f"“{sheet.name}” holds no judgements; give a table with the columns query, document and grade, "
        "or TREC's four columns."
    )


def _by_query(read: Judgements, texts: dict[str, str]) -> dict[str, dict[str, float]]:
    """The grades under the queries' own ids. A judgement may also name its query by the text."""
    id_of = {plain_id(text): id for id, text in texts.items()} | {plain_id(id): id for id in texts}
    grades: dict[str, dict[str, float]] = {}
    for query, of_query in read.grades.items():
        grades.setdefault(query if query in texts else id_of.get(plain_id(query), query), {}).update(of_query)
    return grades


def _notes(query_set: QuerySet, read: Judgements, unused: list[str]) -> Iterator[str]:
    if query_set.queries_file:
        queries = plural(len(query_set.texts), "query", "queries")
        yield f"{query_set.queries_file}: read as {queries}, not as documents."
    if name := query_set.judgements_file:
        yield f"{name}: read as {plural(sum(map(len, query_set.grades.values())), 'judgement')}."
        yield from (f"{name}: {note}." for note in read.notes)
        if query_set.grades and not query_set.texts:
            yield f"{name}: no file has queries with its ids ({quoted(query_set.grades, 3)})."
    if unused:
        yield f"Further queries or judgements are not used unless you choose them: {quoted(unused, 5)}."
