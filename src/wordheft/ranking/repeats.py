"""Keywords that repeat another: part of a better-ranked phrase, or a second entry for one idea."""

from functools import reduce
from operator import add

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import distinct, joined_ranges, matching, offsets_of, stable_order, to_numpy
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.denials import are_denials
from wordheft.memo import memoised
from wordheft.text.units.negations import are_negations
from wordheft.text.units.normaliser import WordKind
from wordheft.text.units.vocabulary import Vocabulary

# A phrase says more than a part of it, so in choosing between them its score counts this many times over:
# for one, two, three and more words.
_PHRASE_BONUSES = np.array([1, 2.1, 2.3, 2.5])
# "Power" may give way to "solar power" and leave "wind power" listed, but not a "power said" so much weaker.
_FAR_WEAKER = 10
# The most parts of one word, and of one term, that are told apart.
_MOST_JOINED, _MOST_COMPARED = 4, 6
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def repeats(counts: Counts, terms: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """For terms in ranked order, whether a phrase above them in the same document holds them."""
    words = counts.term_index.units_of(terms)
    size = (words > 0).sum(axis=1)
    whole = np.zeros(len(terms), dtype=np.uint64)
    parts, owners = [], []
    for start in range(words.shape[1]):
        key = documents.astype(np.uint64) + np.uint64(1)
        for end in range(start + 1, words.shape[1] + 1):
            key = _mixed(key, words[:, end - 1].astype(np.uint64))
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


def phrase_bonuses(counts: Counts, terms: np.ndarray) -> np.ndarray:
    return _PHRASE_BONUSES.take(n_parts(counts, terms) - 1, mode="clip")


def with_bonuses(scores: np.ndarray, bonuses: np.ndarray | float) -> np.ndarray:
    """The scores by which a phrase and its parts compete for one place. None is less than it was."""
    with np.errstate(over="ignore"):
        raised = np.where(scores > 0, scores * bonuses, scores / bonuses)
    return np.minimum(raised, np.finfo(float).max)


def second_entries(
    counts: Counts, terms: np.ndarray, documents: np.ndarray, strengths: np.ndarray
) -> np.ndarray:
    """For terms in order of score with bonus, whether a part or a whole above them stands for them."""
    parts, wholes = parts_and_wholes(counts, terms, documents)
    return losers_of_pairs(strengths, are_denials(counts, terms), parts, wholes, wholes < parts)


def losers_of_pairs(
    strengths: np.ndarray,
    is_denial: np.ndarray,
    parts: np.ndarray,
    wholes: np.ndarray,
    whole_wins: np.ndarray,
) -> np.ndarray:
    """The weaker of each pair loses, even to a term that loses in turn, but for two exceptions."""
    lost, is_outdone = np.zeros((2, len(strengths)), bool)
    lost[parts[whole_wins]] = True
    is_outdone[wholes[~whole_wins & ~lost[parts]]] = True
    # If "bathroom" stands for "bathroom was not clean", nothing stands for "not clean".
    lost[parts] = False
    lost[parts[whole_wins & ~(is_denial[parts] & is_outdone[wholes])]] = True
    # A part that lost to one phrase stands only for far weaker ones.
    is_own_idea = lost[parts] & (with_bonuses(strengths[wholes], _FAR_WEAKER) >= strengths[parts])
    lost[wholes[~whole_wins & ~is_own_idea]] = True
    return lost


@memoised(1)
def _parts_of_units(vocabulary: Vocabulary) -> np.ndarray:
    """A row for each unit, padded with 0: itself, or the words that its hyphens join.

    Stop words are 0, apart from negations: "not clean" is no part of "clean room".
    """
    spellings = vocabulary.folded.take(vocabulary.commonest_word)
    joined = np.flatnonzero(matching(spellings, "-") & vocabulary.is_content)
    split = pc.split_pattern(spellings.take(joined), "-", max_splits=_MOST_JOINED - 1)
    known = to_numpy(pc.index_in(split.values, vocabulary.folded).fill_null(0))
    units = vocabulary.unit_of[known]
    unknown = len(spellings) + distinct(split.values)[1]
    parts = np.where(known > 0, units * (vocabulary.kinds[units] != WordKind.STOP_WORD), unknown)

    table = np.zeros((len(spellings), _MOST_JOINED), np.int32)
    sizes = np.diff(to_numpy(split.offsets))
    table[np.repeat(joined, sizes), joined_ranges(np.zeros_like(sizes), sizes)] = parts
    is_told_apart = vocabulary.is_content | are_negations(vocabulary, vocabulary.commonest_word)
    is_told_apart[joined[table[joined].any(axis=1)]] = False
    whole = np.flatnonzero(is_told_apart)
    table[whole, 0] = whole
    return table


@memoised(1)
def _sizes_of_units(vocabulary: Vocabulary) -> np.ndarray:
    return reduce(add, (_parts_of_units(vocabulary) > 0).T.view(np.uint8))


def n_parts(counts: Counts, terms: np.ndarray) -> np.ndarray:
    """How many words each term has besides stop words, with those that hyphens join told apart."""
    return reduce(add, _sizes_of_units(counts.vocabulary).take(counts.term_index.units_of(terms)).T)


def parts_and_wholes(counts: Counts, terms: np.ndarray, lists: np.ndarray) -> np.ndarray:
    """Pairs of places in one list, where the second term has every word of the first.

    Order, hyphens and stop words do not matter, so "ranking of texts" and "text-ranking" hold each other.
    """
    parts = _parts_of_units(counts.vocabulary).take(counts.term_index.units_of(terms), axis=0)
    words = parts.reshape(len(terms), parts.shape[1] * _MOST_JOINED)
    words.sort(axis=1)
    # Each subset of a term's words has a key. The next word joins every subset so far, the empty one too.
    own_keys = keys = (lists.astype(np.uint64) + np.uint64(1)) * _MIXER
    owners, part_keys, wholes = np.arange(len(terms)), [], []
    for column in words.T[::-1][:_MOST_COMPARED].astype(np.uint64, order="C"):
        own_keys = np.where(column > 0, _mixed(own_keys, column), own_keys)
        going_on = np.flatnonzero(column.take(owners) > 0)
        keys, owners = keys.take(going_on), owners.take(going_on)
        part_keys.append(_mixed(keys, column.take(owners)))
        wholes.append(owners)
        keys, owners = np.append(keys, part_keys[-1]), np.append(owners, owners)
    encoded = pc.dictionary_encode(pa.array(own_keys))
    numbers = to_numpy(encoded.indices)
    found = to_numpy(pc.index_in(pa.array(np.concatenate(part_keys)), encoded.dictionary).fill_null(-1))
    met = np.flatnonzero(found >= 0)
    # Several terms may have the same words.
    found, n_alike = found.take(met), np.bincount(numbers)
    sizes = n_alike.take(found)
    part = stable_order(numbers).take(joined_ranges(offsets_of(n_alike).take(found), sizes))
    whole = np.repeat(np.concatenate(wholes).take(met), sizes)
    return np.array([part, whole]).compress(part != whole, axis=1)


def _mixed(keys: np.ndarray, words: np.ndarray) -> np.ndarray:
    return (keys ^ (keys >> np.uint64(29))) * _MIXER + words
