"""A corpus: named texts, their metadata, and an account of what was read."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd
import pyarrow as pa


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    documents: tuple[str, ...]
    # UTF-8 in Arrow takes half the memory of Python strings and is what counting works on.
    texts: pa.ChunkedArray
    metadata: pd.DataFrame
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = field(default=())

    @classmethod
    def from_texts(cls, texts: Mapping[str, str] | Iterable[str]) -> Corpus:
        named = texts if isinstance(texts, Mapping) else {str(n): t for n, t in enumerate(texts, 1)}
        column = pa.chunked_array([pa.array(list(named.values()), pa.large_string())])
        return cls(tuple(named), column, pd.DataFrame(index=range(len(named))))

    def __len__(self) -> int:
        return len(self.documents)

    def text(self, document: int) -> str:
        return self.texts[document].as_py()

    def page_at(self, document: int, offset: int) -> int | None:
        """The PDF page that holds a character of a document, or None where there are no pages."""
        return None

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr((self.documents, self.texts.to_pylist())).encode()).hexdigest()
