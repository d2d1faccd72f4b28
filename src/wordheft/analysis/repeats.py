"""Keywords that only repeat part of a better-ranked phrase."""

import numpy as np

from wordheft.counting import Counts

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def repeats(counts: Counts, terms: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """For terms in ranked order, whether a phrase above them in the same document holds them."""
    words = counts.term_words(terms)
    size = (words > 0).sum(axis=1)
    whole = np.zeros(len(terms), dtype=np.uint64)
    parts, owners = [], []
    for start in range(words.shape[1]):
        key = documents.astype(np.uint64) + np.uint64(1)
        for end in range(start + 1, words.shape[1] + 1):
            key = (key ^ (key >> np.uint64(29))) * _MIXER + words[:, end - 1].astype(np.uint64)
            if start == 0:
                whole[size == end] = key[size == end]
            inside = np.flatnonzero((end <= size) & (end - start < size))
            parts.append(key[inside])
            owners.append(inside)
    part, owner = np.concatenate(parts), np.concatenate(owners)
    if not len(part):
        return np.zeros(len(terms), dtype=bool)
    order = np.lexsort((owner, part))
    best = order[np.minimum(np.searchsorted(part[order], whole), len(part) - 1)]
    return (part[best] == whole) & (owner[best] < np.arange(len(terms)))
