"""Keywords that repeat another: part of a better-ranked phrase, or a second entry for one idea."""

import numpy as np

from wordheft.counting import Counts
from wordheft.counting.measures.parts import n_parts, parts_and_wholes

# A phrase says more than a part of it, so in choosing between them its score counts this many times over:
# for one, two, three and more words.
_HEAD_STARTS = np.array([1, 2.1, 2.3, 2.5])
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


def head_starts(counts: Counts, terms: np.ndarray) -> np.ndarray:
    return _HEAD_STARTS.take(n_parts(counts, terms) - 1, mode="clip")


def claims(scores: np.ndarray, head_starts: np.ndarray) -> np.ndarray:
    """How strongly each term claims to be the entry for its idea. It is never less than the score."""
    with np.errstate(over="ignore"):
        raised = np.where(scores > 0, scores * head_starts, scores / head_starts)
    return np.minimum(raised, np.finfo(float).max)


def second_entries(counts: Counts, terms: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """For terms in the order of their claims, whether a part or a whole above them stands for them."""
    parts, wholes = parts_and_wholes(counts, terms, documents)
    return beaten(len(terms), parts, wholes, wholes < parts)


def beaten(size: int, parts: np.ndarray, wholes: np.ndarray, whole_wins: np.ndarray) -> np.ndarray:
    """The weaker of each pair loses, even to a term that loses in turn: it is a further form of that idea."""
    lost = np.zeros(size, bool)
    lost[parts[whole_wins]] = True
    lost[wholes[~whole_wins]] = True
    return lost
