"""Whole sentences of a document, word for word, with some words marked in them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import hits_in_batches, spans
from wordheft.counts.lookup.typed import readings
from wordheft.files.arrow_text import UNSPACED
from wordheft.memo import memoised
from wordheft.text.sentences import Sentences

# Where something starts and ends in a document's text.
Span = tuple[int, int]

# All in characters. A sentence that runs on for longer to one side is cut, as a text without stops must be.
_LONGEST_RUN, _CUT_RUN = 1500, 200
_SHORT_DOCUMENT = 400
_LONGEST_WORD = 40
_BROKEN_WORD = re.compile(r"(?<![\w-])(\w[\w-]{0,60})[-‐‑\xad][ \t]*\r?\n[ \t]*(\w[\w-]*)")
_WRAPPED_UNSPACED = re.compile(rf"(?:(?<={UNSPACED.pattern})|(?<=[。，、]))\r?\n(?={UNSPACED.pattern})")


@dataclass(frozen=True, eq=False)
class Quote:
    document: int
    # Text and marked text by turns.
    pieces: list[str]
    page: int | None
    n_characters_left_out: int

    def __str__(self) -> str:
        """On one line."""
        return " ".join("".join(self.pieces).split())


@dataclass(frozen=True, eq=False)
class QuotedText:
    counts: Counts
    document: int
    text: str

    @cached_property
    def sentences(self) -> Sentences:
        return Sentences(self.counts.vocabulary, self.document, self.text)

    def around(self, hit: Span, marks: Sequence[Span] = (), reach: int = 0) -> Quote:
        """The sentences that hold the hit, and those that come within `reach` characters of them."""
        start, end, is_start_cut, is_end_cut = self._widened(*hit)
        if reach:
            wider = max(start - reach, 0), min(end + reach, len(self.text))
            start, end, is_start_cut, is_end_cut = self._widened(*wider)
        pieces = self._pieces(start, end, marks)
        pieces[0] = "… " * is_start_cut + pieces[0]
        pieces[-1] += " …" * is_end_cut
        page = self.counts.corpus.page_at(self.document, hit[0])
        return Quote(self.document, pieces, page, len(self.text) - (end - start))

    def _widened(self, first: int, last: int) -> tuple[int, int, bool, bool]:
        """To whole sentences, and whether one had to be cut at the start, and at the end."""
        starts = self.sentences.edges_within(first - _LONGEST_RUN, first)
        ends = self.sentences.edges_within(last, last + _LONGEST_RUN)
        start = starts[-1] if starts else self.word_edge(first - _CUT_RUN)
        return start, ends[0] if ends else self.word_edge(last + _CUT_RUN), not starts, not ends

    def _pieces(self, at: int, stop: int, marks: Sequence[Span]) -> list[str]:
        """Of two marks that overlap, the earlier is taken."""
        pieces = []
        for start, end in marks:
            if at <= start and end <= stop:
                pieces += [self.text[at:start], self.text[start:end]]
                at = end
        pieces.append(self.text[at:stop].rstrip())
        return [self._unwrapped(piece) if "\n" in piece else piece for piece in pieces]

    def _unwrapped(self, piece: str) -> str:
        """A word that a line's end breaks is written as it is counted."""

        def mended(found: re.Match[str]) -> str:
            ways = (found[1] + found[2], f"{found[1]}-{found[2]}")
            known = (way for way in ways if any(readings(self.counts.vocabulary, [way], self.document)[0]))
            return next(known, found[0])

        return _WRAPPED_UNSPACED.sub("", _BROKEN_WORD.sub(mended, piece))

    def word_edge(self, character: int) -> int:
        """The start of the next word, unless the text has no blanks there."""
        return max(self.text.find(" ", character, character + _LONGEST_WORD) + 1, character)

    def excerpt(self, marks: Sequence[Span], reach: int = 0) -> Quote:
        """A short document whole. Of a longer one, the sentence with the first mark, or else its opening."""
        if len(self.text) <= _SHORT_DOCUMENT:
            return self.around((0, len(self.text)), marks)
        return self.around(min(marks, default=(0, _CUT_RUN)), marks, reach)


@memoised(32)
def quoted_text(counts: Counts, document: int) -> QuotedText:
    return QuotedText(counts, document, counts.corpus.text(document))


def marks_in(counts: Counts, documents: np.ndarray, words: Sequence[str]) -> Iterator[list[Span]]:
    """For each of some documents, in ascending order, where these words, phrases and wildcards stand."""
    if not words:
        yield from ([] for _ in documents)
        return
    for batch, tokens, firsts, lasts in hits_in_batches(counts, words, documents):
        edges = np.searchsorted(firsts, tokens.starts).tolist()
        for document, start, own in zip(
            batch.tolist(), tokens.starts.tolist(), map(slice, edges, edges[1:]), strict=False
        ):
            places = firsts[own]
            yield spans(counts, document, places - start, lasts[own] - places + 1) if len(places) else []
