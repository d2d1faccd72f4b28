"""Which terms are the names of people, places and firms."""

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_classes.shape import capitals
from wordheft.text.word_rules import BREAK

_LEAST_CAPITALS = 0.9


def is_name(counts: Counts, terms: np.ndarray) -> np.ndarray:
    """For each of these columns. A filter changes no verdict, since all the loaded documents are asked."""
    return _named_terms(counts)[terms]


@memoised(1)
def _named_terms(counts: Counts) -> np.ndarray:
    units = counts.term_index.units
    is_named = _named_units(counts.whole.vocabulary)
    return np.asarray((is_named | ~counts.vocabulary.is_content)[units].all(axis=1))


@memoised(1)
def _named_units(vocabulary: Vocabulary) -> np.ndarray:
    within = np.zeros(len(vocabulary.words))
    for batch in vocabulary.stream.batches:
        tokens = vocabulary.tokens(batch)
        within += np.bincount(tokens.words[tokens.gaps[:-1] != BREAK], minlength=len(within))
    total, with_capital = (
        np.bincount(vocabulary.unit_of, each, len(vocabulary.units))
        for each in (within, within * capitals(vocabulary))
    )
    return np.asarray((total > 0) & (with_capital >= _LEAST_CAPITALS * total))
