"""The corpora that are measured."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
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

    def texts(self) -> list[str]:
        """New strings each time: Python keeps a string's UTF-8 once asked, which would speed a second run."""
        return [text.decode() for text in self.encoded]

    @property
    def size(self) -> int:
        return sum(map(len, self.encoded))

    @property
    def files(self) -> list[Path]:
        """What a visitor would drop on the page."""
        found = [sorted(path.rglob("*")) if path.is_dir() else [path] for path in self.paths]
        return [file for files in found for file in files if file.is_file()]

    def __str__(self) -> str:
        words = sum(len(text.split()) for text in self.encoded)
        return (
            f"{self.name}: {len(self.encoded):,} documents, {words / 1e6:.1f}M words between spaces, "
            f"{self.size / 1e6:.1f} MB of UTF-8"
        )
