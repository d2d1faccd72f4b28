"""Keys that tell what a document is, so that names, labels and marks find it wherever it comes to stand.

Keys are stored in projects and links, so the way in which they are made must not change.
"""

from __future__ import annotations

import hashlib
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.files.names import folded_name
from wordheft.memo import memoised

# A file or a row as it was read, texts that were joined, or a piece of either.
DocumentKind = Literal["text", "group", "part"]

_SOURCE_BYTES = 6
_SOURCE_MASK = np.uint64(256**_SOURCE_BYTES - 1)
# Any large odd number keeps apart the parts of neighbouring rows.
_SPREAD = np.uint64(0x9E3779B97F4A7C15)
# The kind, the source, and the text's length and checksum. The plus says that others had the same text.
_KEY = re.compile(r"(text|group|part):([0-9a-f]{12}):([0-9a-f]{1,12}):([0-9a-f]{8})(\+?)")


def is_key(document: str) -> bool:
    return bool(_KEY.fullmatch(document))


def source_number(*facts: object) -> int:
    told = "\0".join(map(str, facts)).encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(told, digest_size=_SOURCE_BYTES).digest())


def group_source(label: str, folded_value: str) -> int:
    return source_number(folded_name(label), folded_value)


def with_group_source(key: str, sources: Mapping[int, int]) -> str:
    """The key of a group whose value is renamed, given the new source for each old one."""
    match = _KEY.fullmatch(key)
    if match and match[1] == "group" and (new := sources.get(int(match[2], 16))):
        return key.replace(match[2], f"{new:012x}", 1)
    return key


def sources_within(wholes: np.ndarray | int, numbers: np.ndarray) -> np.ndarray:
    """Of the numbered rows of a table, or the numbered parts of texts."""
    return (np.array(wholes, np.uint64, ndmin=1) * _SPREAD + numbers.astype(np.uint64)) & _SOURCE_MASK


@dataclass(frozen=True, eq=False)
class Identities:
    kind: DocumentKind
    # A number for where each document is from: a file's name and bytes with a row of it, or a group's value.
    sources: np.ndarray
    texts: pa.ChunkedArray
    _by_length: dict[int, dict[int, list[int]]] = field(default_factory=dict)

    @memoised(256)
    def key(self, position: int) -> str:
        length, checksum = self._signature(position)
        is_repeated = len(self._with_text(length, checksum)) > 1
        return f"{self.kind}:{int(self.sources[position]):012x}:{length:x}:{checksum:08x}{'+' * is_repeated}"

    def find(self, keys: Iterable[str]) -> dict[str, int]:
        """The positions of those that are here."""
        parsed = [match for key in keys if (match := _KEY.fullmatch(key)) and match[1] == self.kind]
        if not parsed:
            return {}
        wanted = np.array([int(match[2], 16) for match in parsed], np.uint64)
        at_source = {int(self.sources[at]): int(at) for at in np.flatnonzero(np.isin(self.sources, wanted))}
        found = {match[0]: self._position(match, at_source.get(int(match[2], 16))) for match in parsed}
        return {key: position for key, position in found.items() if position is not None}

    def _position(self, key: re.Match[str], at_source: int | None) -> int | None:
        signature = int(key[3], 16), int(key[4], 16)
        if at_source is not None and self._signature(at_source) == signature:
            return at_source
        # The text has moved, as when its table is exported again with more rows.
        if not key[5] and len(alike := self._with_text(*signature)) == 1:
            return alike[0]
        # The source reads otherwise now, as with another text column. But another cut makes another part.
        return None if self.kind == "part" else at_source

    @cached_property
    def _lengths(self) -> np.ndarray:
        return pc.binary_length(self.texts).to_numpy()

    def _signature(self, position: int) -> tuple[int, int]:
        text = self.texts[position].as_buffer()
        return len(text), zlib.crc32(text)

    def _with_text(self, length: int, checksum: int) -> list[int]:
        """Only texts of that length are looked at, which spares a large corpus most checksums."""
        if length not in self._by_length:
            by_checksum: dict[int, list[int]] = {}
            for position in np.flatnonzero(self._lengths == length).tolist():
                by_checksum.setdefault(self._signature(position)[1], []).append(position)
            self._by_length[length] = by_checksum
        return self._by_length[length].get(checksum, [])
