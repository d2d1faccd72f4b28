"""The user's changes to labels: values that are renamed or merged, and values given to single documents."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.corpus.documents import Documents
from wordheft.corpus.identity import is_key
from wordheft.corpus.labels.label import folded_values
from wordheft.corpus.read_options import ReadOptions
from wordheft.files.arrow_text import to_array
from wordheft.files.names import find_titled, unique
from wordheft.wording import plural, quoted


def with_edited_labels(
    documents: Documents, options: ReadOptions
) -> tuple[Documents, dict[str, str], list[str]]:
    """Also returns the name of each document that was given a value, by its key, and notes.

    A change that fits nothing is no error, since its file may have been taken out for now.
    """
    found = documents.find([document for document, _, _ in options.labels])
    given = [
        (label, found[document], value) for document, label, value in options.labels if document in found
    ]
    metadata, notes = dict(documents.metadata), []
    for label in dict.fromkeys(label for label, _, _ in (*options.label_values, *given)):
        if not (name := find_titled(label, list(metadata), documents.questions)):
            notes.append(f"There is no label “{label}”, so the changes to it do not apply.")
            continue
        renamed = {old: new for each, old, new in options.label_values if each == label}
        by_row = {row: value for each, row, value in given if each == label}
        metadata[name] = _edited(metadata[name], renamed, by_row)
        changed = pc.sum(pc.not_equal(metadata[name], documents.metadata[name])).as_py()
        notes += [f"The label “{name}” is changed by hand for {plural(changed, 'text')}."] * bool(changed)
    names = unique(documents.names) if found else []
    notes += _unknown(document for document, _, _ in options.labels if document not in found)
    return replace(documents, metadata=metadata), {key: names[row] for key, row in found.items()}, notes


def _edited(
    column: pa.ChunkedArray, renamed: Mapping[str, str], by_row: Mapping[int, str]
) -> pa.ChunkedArray:
    values = pc.unique(column)
    codes = pc.index_in(column, values).to_numpy().copy()
    codes[list(by_row)] = len(values) + np.arange(len(by_row))
    # A value stands for all its spellings, as it does in a filter.
    places = pc.index_in(folded_values(values), folded_values(to_array(list(renamed))))
    values = pc.coalesce(to_array(list(renamed.values())).take(places), values)
    return pa.chunked_array([pa.concat_arrays([values, to_array(list(by_row.values()))]).take(codes)])


def _unknown(documents: Iterable[str]) -> list[str]:
    names = [name for name in dict.fromkeys(documents) if not is_key(name)]
    return [f"No document is called {quoted(names)}, so its labels are not changed."] * bool(names)
