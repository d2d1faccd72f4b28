"""Whole sentences of a document, word for word, with some words marked in them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.lookup.typed import matches
from wordheft.files.arrow_text import UNSPACED
from wordheft.memo import memoised
from wordheft.text.sentences import sentence_starts

# Where something starts and ends in a document's text.
Span = tuple[int, int]

# All in characters. A sentence that runs on for longer to one side is cut, as a text without stops must be.
_LONGEST_RUN, _CUT_RUN = 1500, 200
_SHORT_DOCUMENT = 400
_LONGEST_WORD = 40
_WRAPPED_AFTER_HYPHEN = re.compile(r"(?<=\w[-‐‑])[ \t]*\r?\n[ \t]*(?=\w)")
_WRAPPED_UNSPACED = re.compile(rf"(?:(?<={UNSPACED.pattern})|(?<=[。，、]))\r?\n(?={UNSPACED.pattern})")


@dataclass(frozen=True, eq=False)
class Quote:
    document: int
    whole_text: str
    start: int
    end: int
    marks: Sequence[Span]
    page: int | None
    # “… ” and “ …”, where a sentence is cut.
    before: str = ""
    after: str = ""

    @property
    def pieces(self) -> list[str]:
        """Text and marked text by turns. Of two marks that overlap, the earlier is taken, then the longer."""
        text, at, pieces = self.whole_text, self.start, []
        for start, end in sorted(self.marks, key=lambda mark: (mark[0], -mark[1])):
            if at <= start and end <= self.end:
                pieces += [text[at:start], text[start:end]]
                at = end
        pieces.append(text[at : self.end].rstrip() + self.after)
        return [self.before + pieces[0].lstrip(), *pieces[1:]]

    @property
    def is_whole_document(self) -> bool:
        return self.end - self.start == len(self.whole_text)

    def __str__(self) -> str:
        """On one line."""
        unwrapped = _WRAPPED_UNSPACED.sub("", _WRAPPED_AFTER_HYPHEN.sub("", "".join(self.pieces)))
        return " ".join(unwrapped.split())


@dataclass(frozen=True, eq=False)
class QuotedText:
    counts: Counts
    document: int
    text: str

    @cached_property
    def sentence_starts(self) -> list[int]:
        return sentence_starts(self.counts.vocabulary, self.document, self.text)

    def around(self, hit: Span, marks: Sequence[Span] = (), reach: int = 0) -> Quote:
        """The sentences that hold the hit, or come within `reach` characters of it."""
        text, edges = self.text, self.sentence_starts
        first, last = max(hit[0] - reach, 0), min(max(hit[1], 1) + reach, len(text))
        start, end = edges[bisect_right(edges, first) - 1], edges[bisect_left(edges, last)]
        before, after = "… " * (first - start > _LONGEST_RUN), " …" * (end - last > _LONGEST_RUN)
        start = self.word_edge(first - _CUT_RUN) if before else start
        end = self.word_edge(last + _CUT_RUN) if after else end
        page = self.counts.corpus.page_at(self.document, hit[0])
        return Quote(self.document, text, start, end, marks, page, before, after)

    def word_edge(self, character: int) -> int:
        """The next one, unless the text has no blanks there."""
        return max(self.text.find(" ", character, character + _LONGEST_WORD), character)

    def excerpt(self, marks: Sequence[Span], reach: int = 0) -> Quote:
        """A short document whole. Of a longer one, the sentence with the first mark, or else its opening."""
        if len(self.text) <= _SHORT_DOCUMENT:
            page = self.counts.corpus.page_at(self.document, 0)
            return Quote(self.document, self.text, 0, len(self.text), marks, page)
        return self.around(min(marks, default=(0, _CUT_RUN)), marks, reach)


@memoised(32)
def quoted_text(counts: Counts, document: int) -> QuotedText:
    return QuotedText(counts, document, counts.corpus.text(document))


def marks_in(counts: Counts, documents: np.ndarray, words: Sequence[str]) -> Iterator[list[Span]]:
    """For each of some documents, in ascending order, where these words, phrases and wildcards stand."""
    if not len(documents):
        return
    vocabulary = counts.whole.vocabulary.select(counts.rows[documents])
    stream, originals = vocabulary.stream, list(map(term_names(counts).original, words))
    for batch in stream.batches:
        tokens = vocabulary.tokens(batch)
        found = np.hstack(
            [np.zeros((2, 0), np.intp), *(matches(vocabulary, tokens, each) for each in originals)]
        )
        places, sizes = found[:, np.argsort(found[0])]
        starts = (tokens.written or tokens).starts
        edges = np.searchsorted(places, starts).tolist()
        for document, start, first, stop in zip(batch, starts.tolist(), edges, edges[1:], strict=False):
            yield (
                stream.spans(document, places[first:stop] - start, sizes[first:stop]) if stop > first else []
            )
