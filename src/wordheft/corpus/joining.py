"""Many texts become one document for each value of a column."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.corpus.documents import Documents
from wordheft.corpus.labels.label import as_meant
from wordheft.files.arrow_text import BREAK, each_text, to_column
from wordheft.files.content import NO_PAGES, Pages
from wordheft.wording import plural, quoted


def join_documents(documents: Documents, wanted: str) -> tuple[Documents, list[str]]:
    """Groups come in the order of their first texts, and keep the labels on which their texts agree."""
    column = documents.label(wanted, "to group by")
    rows_of_value: dict[str, list[int]] = {}
    for row, value in enumerate(each_text(documents.metadata[column])):
        rows_of_value.setdefault(value, []).append(row)
    spellings: dict[str, list[str]] = {}
    for value, meant in zip(rows_of_value, as_meant(pa.array(list(rows_of_value))).to_pylist(), strict=True):
        spellings.setdefault(meant, []).append(value)
    groups = {
        max(values, key=lambda value: len(rows_of_value[value])): sorted(
            row for value in values for row in rows_of_value[value]
        )
        for values in spellings.values()
    }
    members = list(groups.values())
    notes = [
        f"Grouped {plural(len(documents), 'text')} by “{column}” into {plural(len(groups), 'document')}."
    ]
    notes += [f"{quoted(values)} count as one group." for values in spellings.values() if len(values) > 1][
        :10
    ]
    texts = to_column(BREAK.join(documents.texts[row].as_py() for row in rows) for rows in members)
    metadata = {**_shared_metadata(documents, members), column: to_column(groups)}
    names = [value or f"(no {column})" for value in groups]
    if blanks := len(groups.get("", ())):
        notes.append(
            f"The document “(no {column})” joins whatever lacks that label: {plural(blanks, 'text')}."
        )
    group_of_row = np.empty(len(documents), np.int64)
    group_of_row[np.concatenate(members)] = np.repeat(np.arange(len(members)), list(map(len, members)))
    origins = tuple(origin.moved(group_of_row) for origin in documents.origins or ())
    file_places = documents.file_places[[rows[0] for rows in members]]
    pages = _joined_pages(documents, members)
    return Documents(names, texts, metadata, pages, origins, documents.questions, file_places), notes


def _shared_metadata(documents: Documents, members: list[list[int]]) -> dict[str, pa.ChunkedArray]:
    firsts = np.array([rows[0] for rows in members])
    first_of_row = np.empty(len(documents), np.int64)
    first_of_row[np.concatenate(members)] = np.repeat(firsts, [len(rows) for rows in members])
    shared = {}
    for name, values in documents.metadata.items():
        codes = pc.index_in(values, pc.unique(values)).to_numpy()
        if np.array_equal(codes, codes[first_of_row]):
            shared[name] = values.take(firsts)
    return shared


def _joined_pages(documents: Documents, members: list[list[int]]) -> dict[int, Pages]:
    if not documents.pages:
        return {}
    lengths = pc.utf8_length(documents.texts).to_pylist()
    joined = {}
    for place, rows in enumerate(members):
        starts: list[int] = []
        numbers: list[int | None] = []
        offset = 0
        for row in rows:
            pages = documents.pages.get(row, NO_PAGES)
            starts += (offset + start for start in pages.starts)
            numbers += pages.numbers
            offset += lengths[row] + len(BREAK)
        joined[place] = Pages(tuple(starts), tuple(numbers))
    return joined
