"""Where words stand in one document, as word positions and as characters of the original text."""

import numpy as np
from numpy.typing import ArrayLike

from wordheft.counting.counts import Counts
from wordheft.counting.finding.typed import matches, pattern_of
from wordheft.counting.units.spelling import Kind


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
    return counts._vocabulary.stream.spans(document, positions, n_words)
