"""The terms that start or end with a negation, and the words that they deny."""

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.text.units.negations import are_negations


def are_denials(counts: Counts, terms: np.ndarray) -> np.ndarray:
    vocabulary, units = counts.vocabulary, counts.term_index.units_of(terms)
    sizes = np.count_nonzero(np.ascontiguousarray(units.T), axis=0)
    is_denial = sizes > 1
    # Among single words there is none, and the negations of the vocabulary need not be sought.
    if len(phrases := np.flatnonzero(is_denial)):
        edges = np.array([units[phrases, 0], units[phrases, sizes[phrases] - 1]])
        is_denial[phrases] = are_negations(vocabulary, vocabulary.commonest_word[edges]).any(axis=0)
    return is_denial


def denials_of(counts: Counts, units: list[int]) -> list[int]:
    """The terms under which a word or phrase is counted where it is denied, one for each occurrence."""
    return _denials_by_words(counts).get(tuple(units), [])


@memoised(1)
def _denials_by_words(counts: Counts) -> dict[tuple[int, ...], list[int]]:
    vocabulary, found = counts.vocabulary, dict[tuple[int, ...], list[int]]()
    is_negation = are_negations(vocabulary, vocabulary.commonest_word)
    terms = np.flatnonzero(are_denials(counts, np.arange(counts.n_terms)))
    is_content = (vocabulary.is_content & ~is_negation).tolist()
    for term, row in zip(terms.tolist(), counts.term_index.units[terms].tolist(), strict=True):
        places = [n for n, unit in enumerate(row) if is_content[unit]]
        # A stop word ends what is denied, and of the words before a negation only one is.
        if places and places[-1] - places[0] < len(places):
            for start in places if is_negation[row[0]] else places[:1]:
                found.setdefault(tuple(row[start : places[-1] + 1]), []).append(term)
    return found
