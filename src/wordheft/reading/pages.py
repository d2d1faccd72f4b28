"""Where the pages of a PDF lie in a document's text."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True)
class Pages:
    starts: tuple[int, ...]  # character offsets, rising from 0
    numbers: tuple[int | None, ...]  # None for a stretch that came from a file without pages

    def at(self, offset: int) -> int | None:
        return self.numbers[max(bisect_right(self.starts, offset) - 1, 0)]

    def resized(self, lengths: Iterable[int]) -> Pages:
        """The same pages, now of these lengths."""
        return Pages(tuple(accumulate(lengths, initial=0))[:-1], self.numbers)

    def between(self, start: int, end: int) -> Pages:
        """The pages of text[start:end]."""
        first, last = bisect_right(self.starts, start) - 1, bisect_left(self.starts, end)
        return Pages(tuple(max(s - start, 0) for s in self.starts[first:last]), self.numbers[first:last])


NO_PAGES = Pages((0,), (None,))
