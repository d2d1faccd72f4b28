"""Documents on their way to a corpus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from wordheft.reading.names import folded
from wordheft.reading.pages import Pages
from wordheft.reading.texts import repeated


@dataclass
class Documents:
    names: list[str]
    texts: pa.ChunkedArray
    metadata: dict[str, pa.ChunkedArray] = field(default_factory=dict)
    pages: dict[int, Pages] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.names)


def concatenate(parts: Sequence[Documents]) -> Documents:
    """One after the other, with no text copied. `Party` in one table and `party` in the next line up."""
    names: list[str] = []
    pages: dict[int, Pages] = {}
    spellings: dict[str, str] = {}
    columns: dict[str, dict[int, pa.ChunkedArray]] = {}
    for place, part in enumerate(parts):
        pages.update((len(names) + row, found) for row, found in part.pages.items())
        names += part.names
        for name, column in part.metadata.items():
            first = spellings.setdefault(folded(name), name)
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
    return Documents(names, _chained([part.texts for part in parts]), metadata, pages)


def _chained(columns: Sequence[pa.ChunkedArray]) -> pa.ChunkedArray:
    chunks = [chunk for column in columns for chunk in column.chunks if len(chunk)]
    return pa.chunked_array(chunks, pa.large_string())
