"""Which terms of a list are made of the words of another."""

from itertools import combinations

import numpy as np

from wordheft.counting.arrays import spread
from wordheft.counting.counts import Counts

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def content_words(counts: Counts, terms: np.ndarray) -> np.ndarray:
    """As `Counts.term_words`, with 0 for a stop word."""
    words = counts.term_words(terms).astype(np.int32)
    return words * counts._vocabulary.is_content[words]


def parts_and_wholes(counts: Counts, terms: np.ndarray, lists: np.ndarray) -> np.ndarray:
    """Pairs of places in one list, where the second term has every word of the first.

    Order and stop words do not matter, so "ranking of documents" and "document ranking" hold each other.
    """
    words = -np.sort(-content_words(counts, terms), axis=1)
    sizes = (words > 0).sum(axis=1)

    def keys(places: np.ndarray, columns: tuple[int, ...]) -> np.ndarray:
        key = (lists[places].astype(np.uint64) + np.uint64(1)) * _MIXER
        for column in columns:
            key = (key ^ (key >> np.uint64(29))) * _MIXER + words[places, column].astype(np.uint64)
        return key

    own_keys = np.zeros(len(terms), np.uint64)
    part_keys, wholes = [], []
    for size in range(1, words.shape[1] + 1):
        own_keys[sizes == size] = keys(np.flatnonzero(sizes == size), tuple(range(size)))
        for columns in combinations(range(words.shape[1]), size):
            wholes.append(np.flatnonzero(sizes > columns[-1]))
            part_keys.append(keys(wholes[-1], columns))
    order = np.argsort(own_keys)
    low, high = (
        np.searchsorted(own_keys[order], np.concatenate(part_keys), side) for side in ("left", "right")
    )
    pairs = np.array([order[spread(low, high - low)], np.repeat(np.concatenate(wholes), high - low)])
    return pairs[:, pairs[0] != pairs[1]]
