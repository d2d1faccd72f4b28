"""A document's text in parts of a readable length, and where its keywords stand in them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import places_of, spans
from wordheft.memo import memoised
from wordheft.ranking.quotes import quoted_text

PART_CHARACTERS = 4000
# A part runs on to the end of its sentence, or failing that of its word, within so many characters.
_OVERRUN = 600


class Occurrence(NamedTuple):
    start: int
    end: int
    word: str


@dataclass(frozen=True, eq=False)
class PartedText:
    counts: Counts
    document: int
    text: str
    # Where each part starts, and where the last one ends.
    edges: list[int]

    def __len__(self) -> int:
        return len(self.edges) - 1

    def occurrences(self, part: int, words: Iterable[str]) -> list[Occurrence]:
        """In order. Of two that overlap, the earlier is taken, and then the longer."""
        at, stop = self.edges[part : part + 2]
        found = []
        for word in words:
            own = spans_of(self.counts, self.document, word)
            inside = own[bisect_left(own, (at, 0)) : bisect_left(own, (stop, 0))]
            found += [Occurrence(start, min(end, stop), word) for start, end in inside]
        apart = []
        for each in sorted(found, key=lambda each: (each.start, -each.end)):
            if each.start >= at:
                apart.append(each)
                at = each.end
        return apart

    def next_part_with(self, word: str, after: int) -> int | None:
        """After the last, it starts again at the first."""
        own = spans_of(self.counts, self.document, word)
        parts = [bisect_right(self.edges, start) - 1 for start, _ in own]
        return next((part for part in parts if part > after), next(iter(parts), None))


@memoised(512)
def spans_of(counts: Counts, document: int, word: str) -> list[tuple[int, int]]:
    starts, sizes = places_of(counts, document, word)
    return spans(counts, document, starts, sizes) if len(starts) else []


@memoised(1)
def parted_text(counts: Counts, document: int) -> PartedText:
    quoted, edges = quoted_text(counts, document), [0]
    while (least := edges[-1] + PART_CHARACTERS) + _OVERRUN < len(quoted.text):
        ends = quoted.sentences.edges_within(least, least + _OVERRUN)
        edges.append(ends[0] if ends else quoted.word_edge(least))
    return PartedText(counts, document, quoted.text, [*edges, len(quoted.text)])
