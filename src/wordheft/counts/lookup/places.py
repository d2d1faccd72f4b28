"""Where a typed word or phrase stands, be it a term or not: in one document, or in all."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from wordheft.arrays import changes, offsets_of
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.lookup.typed import matches, pattern_of
from wordheft.memo import memoised
from wordheft.text.tokens.stream import Stream, Tokens
from wordheft.text.units.normaliser import WordKind
from wordheft.text.word_rules import locate

NEIGHBOURS = 3


def places_of(counts: Counts, document: int, text: str) -> tuple[np.ndarray, np.ndarray]:
    """For each occurrence of a typed word or phrase, be it a term or not: the words before it, and in it."""
    vocabulary, text = counts.vocabulary, term_names(counts).original(text)
    pattern = pattern_of(vocabulary, text, vocabulary.normaliser_of(document))
    if not pattern.can_occur:
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    if len(pattern.words) == 1 and not vocabulary.merges:
        # Without a look at the gaps, which takes longer.
        starts = np.flatnonzero(np.isin(vocabulary.stream.words_of(document), pattern.words[0]))
        return starts, np.ones_like(starts)
    return matches(vocabulary, vocabulary.tokens(range(document, document + 1)), text)


def positions(counts: Counts, document: int, text: str) -> np.ndarray:
    return places_of(counts, document, text)[0]


def commonest_words(counts: Counts, document: int, n: int) -> list[str]:
    """A document's most frequent words, stop words included."""
    vocabulary = counts.vocabulary
    units, times = np.unique(
        vocabulary.unit_of.take(vocabulary.stream.words_of(document)), return_counts=True
    )
    units = units[np.argsort(-times, kind="stable")]
    units = units[vocabulary.kinds[units] <= WordKind.STOP_WORD][:n]
    return counts.vocabulary.commonest_forms(units)


def spans(
    counts: Counts, document: int, positions: ArrayLike, n_words: ArrayLike = 1
) -> list[tuple[int, int]]:
    """The start and end in `corpus.text(document)` of the `n_words` words from each position."""
    return counts.vocabulary.stream.spans(document, positions, n_words)


@dataclass(frozen=True, eq=False)
class WordHits:
    """In the order of the text."""

    counts: Counts
    documents: np.ndarray
    # For the first and the last word of each hit: the piece that holds it, which of that piece's words
    # it is, and the number of the document's characters before the piece.
    _first: np.ndarray
    _last: np.ndarray
    # The nearest words on each side, nearest first; 0 beyond the end of the document.
    left: np.ndarray
    right: np.ndarray

    def __len__(self) -> int:
        return len(self.documents)

    def spans(self, chosen: np.ndarray) -> list[tuple[int, int]]:
        """Where these hits start and end in the texts of their documents."""
        stream = self.counts.vocabulary.stream

        @cache
        def words_in(piece: int) -> list[tuple[int, int]]:
            return locate(stream.pieces.texts[piece].as_py(), stream.cutting)

        def edges(words: np.ndarray, side: int) -> list[int]:
            return [before + words_in(piece)[nth][side] for piece, nth, before in words[chosen].tolist()]

        return list(zip(edges(self._first, 0), edges(self._last, 1), strict=True))

    def written(self, words: np.ndarray) -> list[str]:
        """The text of numbers from `left` or `right`."""
        return self.counts.vocabulary.words.take(words).to_pylist()


def hits_of(counts: Counts, *texts: str) -> WordHits:
    """Of one word or phrase, or of any of several. A hit that lies within another is no hit of its own."""
    vocabulary = counts.vocabulary
    occurring = [
        text
        for text in map(term_names(counts).original, texts)
        if any(pattern_of(vocabulary, text, normaliser).can_occur for normaliser in vocabulary.normalisers)
    ]
    parts = [tuple(np.empty(shape, np.int32) for shape in (0, (0, 3), (0, 3), *[(0, NEIGHBOURS)] * 2))]
    for batch in vocabulary.stream.batches if occurring else ():
        tokens = vocabulary.tokens(batch)
        firsts, sizes = _outermost([matches(vocabulary, tokens, text) for text in occurring])
        if len(firsts):
            written = tokens.written or tokens
            parts.append(_describe_hits(vocabulary.stream, batch, written, firsts, firsts + sizes - 1))
    return WordHits(counts, *map(np.concatenate, zip(*parts, strict=True)))


def _outermost(found: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray]:
    starts, sizes = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((-sizes, starts))
    starts, sizes = starts[order], sizes[order]
    reaches_further = changes(np.maximum.accumulate(starts + sizes))
    return starts[reaches_further], sizes[reaches_further]


@memoised(16)
def in_each_document(counts: Counts, text: str) -> np.ndarray:
    """A term's count as the lists have it. What is not one term is sought in the text."""
    matrix, lookup = counts.matrix, TermLookup(counts)
    if lookup.is_wildcard(text) or not (terms := lookup.find_all(text)):
        return np.bincount(hits_of(counts, text).documents, minlength=matrix.shape[0])
    cells = np.concatenate([np.flatnonzero(matrix.indices == term) for term in terms])
    documents = np.searchsorted(matrix.indptr, cells, side="right") - 1
    return np.bincount(documents, matrix.data[cells], matrix.shape[0]).astype(np.int64)


@memoised(256)
def documents_holding(counts: Counts, text: str) -> np.ndarray:
    """Also those that only deny it, which the counts of phrases leave out."""
    holds = in_each_document(counts, text) > 0
    if counts.options.phrases > 1:
        holds[hits_of(counts, text).documents] = True
    return holds


def _describe_hits(
    stream: Stream, batch: range, tokens: Tokens, firsts: np.ndarray, lasts: np.ndarray
) -> tuple[np.ndarray, ...]:
    documents = tokens.documents_at(firsts)
    ids, document_starts = stream.pieces.of(batch)
    words_before = offsets_of(stream.lexicon.sizes[ids])
    characters_before = offsets_of(stream.pieces.n_characters[ids])

    def in_pieces(at: np.ndarray) -> np.ndarray:
        places = np.searchsorted(words_before, at, side="right") - 1
        before = characters_before[places] - characters_before[document_starts[documents]]
        return np.column_stack([ids[places], at - words_before[places], before])

    def neighbours(at: np.ndarray) -> np.ndarray:
        is_inside = (at >= tokens.starts[documents, None]) & (at < tokens.starts[documents + 1, None])
        return np.where(is_inside, tokens.words.take(at, mode="clip"), 0)

    steps = np.arange(1, NEIGHBOURS + 1)
    left, right = neighbours(firsts[:, None] - steps), neighbours(lasts[:, None] + steps)
    columns = (documents + batch.start, in_pieces(firsts), in_pieces(lasts), left, right)
    return tuple(column.astype(np.int32) for column in columns)
