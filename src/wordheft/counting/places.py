"""Where words stand in one document, as word positions and as characters of the original text."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from wordheft.counting.arrays import offsets_of
from wordheft.counting.counts import Counts
from wordheft.counting.rules import locate
from wordheft.counting.spelling import Kind
from wordheft.counting.typed import matches, pattern_of


def places_of(counts: Counts, document: int, text: str) -> tuple[np.ndarray, np.ndarray]:
    """For each occurrence of a typed word or phrase, be it a term or not: the words before it, and in it."""
    vocabulary, text = counts._vocabulary, counts.as_counted(text)
    pattern = pattern_of(vocabulary, text, vocabulary.spelling_of(document))
    if not pattern.can_occur:
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    if len(pattern.words) == 1 and not vocabulary.merges:
        # Without a look at the gaps, which takes longer.
        starts = np.flatnonzero(np.isin(vocabulary.stream.words_of(document), pattern.words[0]))
        return starts, np.ones_like(starts)
    return matches(vocabulary, vocabulary.passage(range(document, document + 1)), text)


def positions(counts: Counts, document: int, text: str) -> np.ndarray:
    return places_of(counts, document, text)[0]


def commonest_words(counts: Counts, document: int, n: int) -> list[str]:
    """A document's most frequent words, stop words included."""
    vocabulary = counts._vocabulary
    units, times = np.unique(
        vocabulary.unit_of.take(vocabulary.stream.words_of(document)), return_counts=True
    )
    units = units[np.argsort(-times, kind="stable")]
    units = units[vocabulary.kinds[units] <= Kind.STOP_WORD][:n]
    return counts.word_spellings(units)


def spans(
    counts: Counts, document: int, positions: ArrayLike, n_words: ArrayLike = 1
) -> list[tuple[int, int]]:
    """The start and end in `corpus.text(document)` of the `n_words` words from each position."""
    stream = counts._vocabulary.stream
    ids, _ = stream.pieces.of(range(document, document + 1))
    words_before = offsets_of(stream.lexicon.sizes[ids])
    characters_before = offsets_of(stream.pieces.n_characters[ids])

    @cache
    def words_in(piece: int) -> list[tuple[int, int]]:
        return locate(stream.pieces.texts[piece].as_py(), stream.cutting)

    def edges(at: np.ndarray, side: int) -> list[int]:
        places = np.searchsorted(words_before, at, side="right") - 1
        table = np.column_stack([characters_before[places], ids[places], at - words_before[places]])
        return [offset + words_in(piece)[nth][side] for offset, piece, nth in table.tolist()]

    firsts = np.asarray(positions, np.intp)
    lasts = np.minimum(firsts + np.asarray(n_words), words_before[-1]) - 1
    return list(zip(edges(firsts, 0), edges(lasts, 1), strict=True))
