"""Where words stand in one document, as word positions and as characters of the original text."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from wordheft.counting.arrays import offsets_of
from wordheft.counting.counts import Counts
from wordheft.counting.rules import locate
from wordheft.counting.spelling import Kind
from wordheft.counting.vocabulary import continuing


def positions(counts: Counts, document: int, text: str) -> np.ndarray:
    """The number of words before each occurrence of a typed word or phrase, be it a term or not."""
    vocabulary = counts._vocabulary
    words, gaps = vocabulary.cut_typed(text)
    wanted = [vocabulary.unit(word) for word in words]
    if not wanted or not all(wanted):
        return np.array([], np.intp)
    if len(wanted) == 1:
        return np.flatnonzero(vocabulary.unit_of.take(vocabulary.stream.words_of(document)) == wanted[0])
    passage = vocabulary.passage(range(document, document + 1))
    units = vocabulary.unit_of[passage.words]
    return continuing(passage, units, np.flatnonzero(units == wanted[0]), wanted, gaps)


def commonest_words(counts: Counts, document: int, n: int) -> list[str]:
    """A document's most frequent words, stop words included."""
    vocabulary = counts._vocabulary
    units, times = np.unique(
        vocabulary.unit_of.take(vocabulary.stream.words_of(document)), return_counts=True
    )
    units = units[np.argsort(-times, kind="stable")]
    units = units[vocabulary.kinds[units] <= Kind.STOP_WORD][:n]
    return vocabulary.words.take(vocabulary.commonest_word[units]).to_pylist()


def spans(counts: Counts, document: int, positions: ArrayLike, n_words: int = 1) -> list[tuple[int, int]]:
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
    lasts = np.minimum(firsts + n_words, words_before[-1]) - 1
    return list(zip(edges(firsts, 0), edges(lasts, 1), strict=True))
