"""Documents on their way to a corpus."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from wordheft.corpus.identity import DocumentKind, Identities, is_key
from wordheft.errors import WordheftError
from wordheft.files.arrow_text import repeated
from wordheft.files.content import Pages, Table
from wordheft.files.names import find_titled, folded_name, unique
from wordheft.wording import quoted


@dataclass(frozen=True, eq=False)
class Origin:
    """A table that was read, and what became of its rows."""

    name: str
    table: Table
    documents: np.ndarray  # each row's document; -1 for a row that has none
    # All the tables of its file, be they read or not.
    file_tables: tuple[Table, ...] = ()

    def moved(self, places: np.ndarray) -> Origin:
        return replace(self, documents=np.append(places, -1)[self.documents])


@dataclass
class Documents:
    names: list[str]
    texts: pa.ChunkedArray
    metadata: dict[str, pa.ChunkedArray] = field(default_factory=dict)
    pages: dict[int, Pages] = field(default_factory=dict)
    origins: tuple[Origin, ...] | None = ()
    questions: dict[str, str] = field(default_factory=dict)  # by label
    # Each one's place among the files that were read; for a group, that of its first text.
    file_places: np.ndarray = field(default_factory=lambda: np.empty(0, np.int32))
    sources: np.ndarray = field(default_factory=lambda: np.empty(0, np.uint64))  # as in `Identities`
    kind: DocumentKind = "text"
    joined_into: np.ndarray | None = None  # for groups: the place of each text's group

    def __len__(self) -> int:
        return len(self.names)

    def find(self, documents: Iterable[str]) -> dict[str, int]:
        return find_documents(documents, Identities(self.kind, self.sources, self.texts), self.names)

    def take(self, rows: np.ndarray) -> Documents:
        places = np.full(len(self), -1)
        places[rows] = np.arange(len(rows))
        return Documents(
            [self.names[row] for row in rows.tolist()],
            self.texts.take(rows),
            {name: values.take(rows) for name, values in self.metadata.items()},
            {int(places[row]): pages for row, pages in self.pages.items() if places[row] >= 0},
            tuple(origin.moved(places) for origin in self.origins or ()),
            self.questions,
            self.file_places[rows],
            self.sources[rows],
            self.kind,
        )

    def label(self, wanted: str, purpose: str) -> str:
        if name := find_titled(wanted, list(self.metadata), self.questions):
            return name
        hint = (
            f"choose from {quoted(self.metadata)}"
            if self.metadata
            else "labels come from a table with further columns, or from files in subfolders"
        )
        raise WordheftError(f"There is no “{wanted}” {purpose}; {hint}.")


def concatenate(parts: Sequence[Documents]) -> Documents:
    """One after the other, with no text copied. `Party` in one table and `party` in the next line up."""
    names: list[str] = []
    pages: dict[int, Pages] = {}
    origins: list[Origin] = []
    spellings: dict[str, str] = {}
    columns: dict[str, dict[int, pa.ChunkedArray]] = {}
    for place, part in enumerate(parts):
        pages.update((len(names) + row, found) for row, found in part.pages.items())
        origins += (origin.moved(len(names) + np.arange(len(part))) for origin in part.origins or ())
        names += part.names
        for name, column in part.metadata.items():
            first = spellings.setdefault(folded_name(name), name)
            columns.setdefault(name if first in part.metadata else first, {})[place] = column
    metadata = {
        name: _chained(
            [
                pieces[place] if place in pieces else pa.chunked_array([repeated("", len(part))])
                for place, part in enumerate(parts)
            ]
        )
        for name, pieces in columns.items()
    }
    texts = _chained([part.texts for part in parts])
    sources = np.concatenate([part.sources for part in parts])
    return Documents(names, texts, metadata, pages, tuple(origins), sources=sources)


def _chained(columns: Sequence[pa.ChunkedArray]) -> pa.ChunkedArray:
    chunks = [chunk for column in columns for chunk in column.chunks if len(chunk)]
    return pa.chunked_array(chunks, pa.large_string())


def find_documents(documents: Iterable[str], identities: Identities, names: Sequence[str]) -> dict[str, int]:
    """The positions of those that are here, in the order given. Each is a key or a name."""
    documents = list(documents)
    found = identities.find(documents)
    if wanted := {document for document in documents if not is_key(document)}:
        found |= {name: position for position, name in enumerate(unique(names)) if name in wanted}
    return {document: found[document] for document in documents if document in found}
