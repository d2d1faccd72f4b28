"""Which terms of a list are made of the words of another."""

from functools import reduce
from itertools import combinations
from operator import add

import numpy as np
import pyarrow.compute as pc

from wordheft.counting.arrays import distinct, matching, spread, to_numpy
from wordheft.counting.counts import Counts
from wordheft.counting.units.spelling import Kind
from wordheft.counting.units.vocabulary import Vocabulary
from wordheft.memo import remembered

# The most parts of one word, and of one term, that are told apart.
_MOST_JOINED, _MOST_COMPARED = 4, 6
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@remembered(1)
def _parts_of_units(vocabulary: Vocabulary) -> np.ndarray:
    """A row for each unit, padded with 0: itself, or the words that its hyphens join. Stop words are 0."""
    spellings = vocabulary.folded.take(vocabulary.commonest_word)
    joined = np.flatnonzero(matching(spellings, "-") & vocabulary.is_content)
    split = pc.split_pattern(spellings.take(joined), "-", max_splits=_MOST_JOINED - 1)
    known = to_numpy(pc.index_in(split.values, vocabulary.folded).fill_null(0))
    units = vocabulary.unit_of[known]
    unknown = len(spellings) + distinct(split.values)[1]
    parts = np.where(known > 0, units * (vocabulary.kinds[units] != Kind.STOP_WORD), unknown)

    table = np.zeros((len(spellings), _MOST_JOINED), np.int32)
    sizes = np.diff(to_numpy(split.offsets))
    table[np.repeat(joined, sizes), spread(np.zeros_like(sizes), sizes)] = parts
    whole = np.flatnonzero(vocabulary.is_content & ~table.any(axis=1))
    table[whole, 0] = whole
    return table


@remembered(1)
def _sizes_of_units(vocabulary: Vocabulary) -> np.ndarray:
    return np.count_nonzero(_parts_of_units(vocabulary), axis=1).astype(np.uint8)


def n_parts(counts: Counts, terms: np.ndarray) -> np.ndarray:
    """How many words each term has besides stop words, with those that hyphens join told apart."""
    return reduce(add, _sizes_of_units(counts._vocabulary)[counts.term_words(terms)].T)


def parts_and_wholes(counts: Counts, terms: np.ndarray, lists: np.ndarray) -> np.ndarray:
    """Pairs of places in one list, where the second term has every word of the first.

    Order, hyphens and stop words do not matter, so "ranking of texts" and "text-ranking" hold each other.
    """
    parts = _parts_of_units(counts._vocabulary)[counts.term_words(terms)]
    words = -np.sort(-np.hstack(parts.swapaxes(0, 1)), axis=1)[:, :_MOST_COMPARED]
    sizes = (words > 0).sum(axis=1)

    def keys(places: np.ndarray, columns: tuple[int, ...]) -> np.ndarray:
        key = (lists[places].astype(np.uint64) + np.uint64(1)) * _MIXER
        for column in columns:
            key = (key ^ (key >> np.uint64(29))) * _MIXER + words[places, column].astype(np.uint64)
        return key

    reaching = [np.flatnonzero(column) for column in words.T]
    own_keys = np.zeros(len(terms), np.uint64)
    part_keys, wholes = [], []
    for size in range(1, words.shape[1] + 1):
        own_keys[sizes == size] = keys(np.flatnonzero(sizes == size), tuple(range(size)))
        for columns in combinations(range(words.shape[1]), size):
            wholes.append(reaching[columns[-1]])
            part_keys.append(keys(wholes[-1], columns))
    order = np.argsort(own_keys)
    low, high = (
        np.searchsorted(own_keys[order], np.concatenate(part_keys), side) for side in ("left", "right")
    )
    pairs = np.array([order[spread(low, high - low)], np.repeat(np.concatenate(wholes), high - low)])
    return pairs[:, pairs[0] != pairs[1]]
