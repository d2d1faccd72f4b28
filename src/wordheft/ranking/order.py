"""The ranking rule: score, then count (both falling), then the term."""

import numpy as np

from wordheft.arrays import stable_order

TIE_DIGITS = 12


def tie_margin(scores: np.ndarray) -> np.ndarray:
    """Half a unit of the last digit that counts.

    Comparing gaps with it, unlike rounding, cannot part two scores that straddle a rounding boundary.
    """
    with np.errstate(divide="ignore"):
        return 0.5 * 10.0 ** (np.floor(np.log10(np.abs(scores))) + 1 - TIE_DIGITS)


def in_order(scores: np.ndarray, count: np.ndarray, documents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The order, document by document, of cells given in term order; and in that order, their tie groups."""
    order = np.argsort(-scores)
    order = order[stable_order(documents[order])]
    falling = scores[order]
    with np.errstate(over="ignore"):
        gaps = falling[:-1] - falling[1:]
    apart = (gaps > tie_margin(falling[:-1])) | (np.diff(documents[order]) != 0)
    groups = np.concatenate([[0], np.cumsum(apart)])[: len(order)]
    most = int(count.max(initial=0))
    keys = (most - count).astype(np.int64)
    keys[order] += groups * (most + 1)
    return stable_order(keys), groups


def places_within(groups: np.ndarray) -> np.ndarray:
    """1, 2, 3 …, starting again wherever a sorted array changes."""
    index = np.arange(len(groups))
    starts = np.diff(groups, prepend=-1) != 0
    return index - np.maximum.accumulate(index * starts) + 1


def shared_ranks(scores: np.ndarray) -> np.ndarray:
    """Ranks in which tied scores share the best of their places."""
    same = np.zeros(len(scores), dtype=int)
    order, groups = in_order(scores, same, same)
    ranks = np.empty(len(scores), dtype=int)
    ranks[order] = np.searchsorted(groups, groups) + 1
    return ranks


def contenders(scores: np.ndarray, bounds: np.ndarray, top: int) -> np.ndarray:
    """Places that hold each row's `top` best scores and their ties, found without a sort; never -inf.

    A long row is cut into `top` stretches; the lowest of their maxima cannot beat its top-th score.
    """
    lengths = np.diff(bounds)
    floor = np.full(len(lengths), np.finfo(float).min)
    long = np.flatnonzero(lengths > 2 * top)
    if len(long):
        cuts = bounds[long, None] + lengths[long, None].astype(np.int64) * np.arange(top + 1) // top
        cuts = cuts.ravel()[: -1 if bounds[long[-1] + 1] == len(scores) else None]
        maxima = np.resize(np.maximum.reduceat(scores, cuts), (len(long), top + 1))
        floor[long] = np.maximum(maxima[:, :top].min(axis=1), floor[long])
        floor[long] -= np.where(floor[long] > -1e300, 10 * tie_margin(floor[long]), 0)
    return np.flatnonzero(scores >= np.repeat(floor, lengths))
