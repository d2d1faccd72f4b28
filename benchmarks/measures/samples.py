"""The corpora that are measured."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import wordheft


@dataclass(frozen=True, eq=False)
class Sample:
    name: str
    paths: tuple[Path, ...]
    encoded: tuple[bytes, ...]

    @classmethod
    def read(cls, name: str, paths: Sequence[Path]) -> Sample:
        texts = wordheft.read([str(path) for path in paths]).texts.to_pylist()
        return cls(name, tuple(path.resolve() for path in paths), tuple(text.encode() for text in texts))

    def cut(self, documents: int) -> list[bytes]:
        """The whole text as that many documents, each on one line. Text is repeated only if it runs out."""
        words = b" ".join(self.encoded).split()
        words *= -(-documents // len(words))
        bounds = [len(words) * place // documents for place in range(documents + 1)]
        return [b" ".join(words[start:stop]) for start, stop in pairwise(bounds)]

    @cached_property
    def words(self) -> str:
        """Those between spaces, in millions."""
        return f"{sum(len(text.split()) for text in self.encoded) / 1e6:.1f}M"

    @property
    def size(self) -> int:
        return sum(map(len, self.encoded))

    @property
    def files(self) -> list[Path]:
        """What a visitor would drop on the page."""
        found = [sorted(path.rglob("*")) if path.is_dir() else [path] for path in self.paths]
        return [file for files in found for file in files if file.is_file()]

    def __str__(self) -> str:
        return f"{self.name}: {len(self.encoded):,} documents, {self.words} words, {self.size / 1e6:.1f} MB"
