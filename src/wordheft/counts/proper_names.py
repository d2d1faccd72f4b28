"""Which terms are the names of people, places and firms."""

import numpy as np

from wordheft.counts.capitals.capital_use import CapitalUse, capital_use
from wordheft.counts.capitals.name_clues import named_words
from wordheft.counts.counts import Counts
from wordheft.memo import memoised


def is_name(counts: Counts, terms: np.ndarray) -> np.ndarray:
    """For each of these columns, whether it is a name or a phrase that holds one."""
    return _named_terms(counts)[terms]


@memoised(1)
def _named_terms(counts: Counts) -> np.ndarray:
    use, terms = capital_use(counts), counts.term_index
    is_named_unit, found = _named_units(use), np.zeros(len(terms), bool)
    for units in terms.units.T:
        found |= is_named_unit.take(units)
    phrases = np.flatnonzero(terms.is_phrase & ~found & use.has_capital.take(terms.spelled[:, 0]))
    if len(phrases):
        found[phrases] = _is_written_as_name(use, np.abs(terms.spelled[phrases]))
    return found


def _named_units(use: CapitalUse) -> np.ndarray:
    """Those that are a name in most of their occurrences."""
    vocabulary = use.vocabulary
    is_named = np.zeros(len(use.form_of))
    for language in range(len(vocabulary.normalisers)):
        is_named[named_words(use, language)] = 1
    votes = np.where(use.per_form(is_named) > 0, use.frequency, -use.frequency)
    if vocabulary.normaliser.options.keep_case:
        votes[use.is_small] = -1
    is_named_unit = np.bincount(vocabulary.unit_of, votes, len(vocabulary.units)) > 0
    if vocabulary.merges:
        # A phrase that is merged by hand is one unit, and is judged by the name that it was given.
        names = set(vocabulary.folded.take(np.flatnonzero(is_named)).to_pylist())
        for word in vocabulary.merges.names:
            parts = vocabulary.words[word].as_py().split()
            has_capitals = (
                len(parts) > 1 and parts[0].istitle() and parts[-1].istitle() and not use.is_german[word]
            )
            holds_name = not names.isdisjoint(map(vocabulary.normaliser.fold, parts))
            is_named_unit[vocabulary.unit_of[word]] |= has_capitals or holds_name
    is_named_unit[0] = False
    return np.asarray(is_named_unit)


def _is_written_as_name(use: CapitalUse, spelled: np.ndarray) -> np.ndarray:
    """Ordinary words make a name by their capitals, as in "the White House", except in German."""
    first, last = spelled[:, 0], spelled[np.arange(len(spelled)), (spelled != 0).sum(axis=1) - 1]
    return use.has_capital[last] & ~use.is_german[first] & use.opens_by_choice(first, spelled[:, 1])
