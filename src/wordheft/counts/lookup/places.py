"""Where a typed word or phrase stands, be it a term or not: in one document, or in all."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from wordheft.arrays import batches, changes, in_threads, offsets_of
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.lookup.typed import cut_typed, matches, pattern_of, typed_words
from wordheft.memo import memoised
from wordheft.text.tokens.pieces import BATCH_PIECES
from wordheft.text.tokens.stream import Stream, Tokens
from wordheft.text.units.normaliser import WordKind
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_rules import is_unspaced, locate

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
    parts = [tuple(np.empty(shape, np.int32) for shape in (0, (0, 3), (0, 3), *[(0, NEIGHBOURS)] * 2))]
    parts += [_describe_hits(counts.vocabulary.stream, *batch) for batch in hits_in_batches(counts, texts)]
    return WordHits(counts, *map(np.concatenate, zip(*parts, strict=True)))


def hits_in_batches(
    counts: Counts, texts: Sequence[str], among: np.ndarray | None = None
) -> Iterator[tuple[np.ndarray, Tokens, np.ndarray, np.ndarray]]:
    """Some documents at a time, with their tokens as written and the first and last word of each hit."""
    vocabulary, texts = counts.vocabulary, [_as_sought(counts, text) for text in texts]
    if among is None:
        among = np.flatnonzero(_in_any(counts, (some for some, _ in _candidates(vocabulary, texts))))
    for documents, tokens in tokens_in_batches(vocabulary, among):
        firsts, sizes = _outermost([matches(vocabulary, tokens, text) for text in texts])
        yield documents, tokens.written or tokens, firsts, firsts + sizes - 1


def _outermost(found: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray]:
    starts, sizes = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((-sizes, starts))
    starts, sizes = starts[order], sizes[order]
    reaches_further = changes(np.maximum.accumulate(starts + sizes))
    return starts[reaches_further], sizes[reaches_further]


@memoised(64)
def documents_holding(counts: Counts, *texts: str) -> np.ndarray:
    """For each document, whether it has a hit of any of these."""
    return _in_any(counts, holders_of_each(counts, *texts))


@memoised(4)
def holders_of_each(counts: Counts, *texts: str) -> list[np.ndarray]:
    """The documents in which each word or phrase has a hit, in order."""
    vocabulary, sought = counts.vocabulary, [_as_sought(counts, text) for text in texts]
    candidates = _candidates(vocabulary, sought)
    found = [[documents if is_sure else documents[:0]] for documents, is_sure in candidates]
    unsure = {n: some for n, (some, is_sure) in enumerate(candidates) if len(some) and not is_sure}
    for batch, tokens in tokens_in_batches(vocabulary, np.flatnonzero(_in_any(counts, unsure.values()))):
        for n in unsure:
            starts = matches(vocabulary, tokens, sought[n])[0]
            found[n].append(batch[np.unique((tokens.written or tokens).documents_at(starts))])
    return list(map(np.concatenate, found))


def _in_any(counts: Counts, lists: Iterable[np.ndarray]) -> np.ndarray:
    """For each document, whether it is in any of these lists."""
    is_listed = np.zeros(len(counts.documents), bool)
    for documents in lists:
        is_listed[documents] = True
    return is_listed


def _as_sought(counts: Counts, text: str) -> str:
    """By its name in the text and, in a script without blanks, cut as it was there."""
    text = term_names(counts).original(text)
    if is_unspaced(text) and (words := typed_words(counts, text)) != cut_typed(counts.vocabulary, text)[0]:
        return " ".join(words)
    return text


def _candidates(vocabulary: Vocabulary, texts: Sequence[str]) -> list[tuple[np.ndarray, bool]]:
    """For each text, the documents that hold all its words, and whether that settles the matter.

    This takes one pass over the pieces for all the texts, which is far quicker than making tokens of them.
    """
    pieces, lexicon = vocabulary.stream.pieces, vocabulary.stream.lexicon
    needed = [_needed_words(vocabulary, text) for text in texts]

    def pieces_holding(*words: np.ndarray) -> np.ndarray:
        is_wanted = np.zeros(len(vocabulary.words), bool)
        is_wanted[np.concatenate([np.zeros(0, int), *words])] = True
        return lexicon.pieces_holding(is_wanted)

    is_needed = pieces_holding(*chain.from_iterable(needed))

    def found_in(batch: range) -> tuple[np.ndarray, np.ndarray]:
        ids, starts = pieces.of(batch)
        places = np.flatnonzero(is_needed.take(ids))
        return ids[places].astype(np.intp), batch.start + np.searchsorted(starts, places, side="right") - 1

    ids, documents = map(np.concatenate, zip(*in_threads(found_in, pieces.batches), strict=True))

    def holding(words: np.ndarray) -> np.ndarray:
        found = documents[pieces_holding(words).take(ids)]
        return found[changes(found)]

    # A word can be lost in a merge with its neighbours.
    words_stay = not (vocabulary.merges and vocabulary.merges.joins_words)
    in_both = partial(np.intersect1d, assume_unique=True)
    return [
        (reduce(in_both, map(holding, each)) if each else documents[:0], words_stay and len(each) == 1)
        for each in needed
    ]


def _needed_words(vocabulary: Vocabulary, text: str) -> list[np.ndarray]:
    """For each word of a text, those of which a hit must hold one as written, in any of the languages."""
    by_language = []
    for language, normaliser in enumerate(vocabulary.normalisers):
        if (pattern := pattern_of(vocabulary, text, normaliser)).can_occur:
            by_language.append([_as_written(vocabulary, words, language) for words in pattern.words])
    return [np.concatenate(words) for words in zip(*by_language, strict=False)]


def _as_written(vocabulary: Vocabulary, words: np.ndarray, language: int) -> np.ndarray:
    openers = vocabulary.merges.run_openers(words) if vocabulary.merges else []
    return np.concatenate([words[vocabulary.languages[words] == language], *openers])


def tokens_in_batches(vocabulary: Vocabulary, documents: np.ndarray) -> Iterator[tuple[np.ndarray, Tokens]]:
    sizes = np.diff(vocabulary.stream.pieces.starts)[documents]
    for batch in batches(offsets_of(sizes), BATCH_PIECES):
        some = documents[batch.start : batch.stop]
        yield some, vocabulary.tokens(some)


def _describe_hits(
    stream: Stream, batch: np.ndarray, tokens: Tokens, firsts: np.ndarray, lasts: np.ndarray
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
    columns = (batch[documents], in_pieces(firsts), in_pieces(lasts), left, right)
    return tuple(column.astype(np.int32) for column in columns)
