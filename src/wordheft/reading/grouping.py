"""Many texts become one document for each value of a column."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.errors import WordheftError
from wordheft.reading.documents import Documents
from wordheft.reading.names import find, listed
from wordheft.reading.pages import NO_PAGES, Pages
from wordheft.reading.texts import BREAK, each_text, to_column


def group(documents: Documents, wanted: str) -> Documents:
    """Groups come in the order of their first texts, and keep the labels on which their texts agree."""
    column = find(wanted, list(documents.metadata))
    if column is None:
        hint = (
            f"choose from {listed(documents.metadata)}"
            if documents.metadata
            else "grouping needs a table with further columns, or files in subfolders"
        )
        raise WordheftError(f"There is no “{wanted}” to group by; {hint}.")
    groups: dict[str, list[int]] = {}
    for row, value in enumerate(each_text(documents.metadata[column])):
        groups.setdefault(value, []).append(row)
    members = list(groups.values())
    texts = to_column(BREAK.join(documents.texts[row].as_py() for row in rows) for rows in members)
    names = [value or f"(no {column})" for value in groups]
    return Documents(names, texts, _shared_metadata(documents, members), _joined_pages(documents, members))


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
