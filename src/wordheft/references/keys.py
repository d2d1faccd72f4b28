"""The text by which a term is known in every corpus that is counted with the same word options."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import TEXT, distinct, strings
from wordheft.counts.terms import Terms, join_words
from wordheft.text.units.normaliser import Normaliser, WordKind
from wordheft.text.units.vocabulary import Vocabulary


def keys_of_words(normaliser: Normaliser, words: list[str]) -> list[str]:
    """For words in lower case that are no stop words."""
    return normaliser.roots(words) if normaliser.has_roots else words


def keys_as_written(normaliser: Normaliser, words: pa.Array) -> pa.Array:
    return strings(key for key, _ in normaliser.classify_typed(words.to_pylist()))


def term_keys(vocabulary: Vocabulary, terms: Terms) -> pa.Array:
    keys, options = vocabulary.keys, vocabulary.normaliser.options
    if (options.stem or options.lemmas) and terms.units.shape[1] > 2:
        # Inside a phrase, the stop word "will" must not pass for the stem of "willing".
        is_stop = vocabulary.kinds == WordKind.STOP_WORD
        is_stop[0] = False
        opening, closing, nothing = pa.array(["(", ")", ""], TEXT)
        keys = pc.if_else(is_stop, pc.binary_join_element_wise(opening, keys, closing, nothing), keys)
    return join_words(keys, terms.units)


def places_in(known: pa.Array, wanted: pa.Array) -> np.ndarray:
    """Where each wanted text stands among the known ones, or -1."""
    if len(known) <= len(wanted):
        return pc.index_in(wanted, known).fill_null(-1).to_numpy()
    # Hashing the shorter array is several times quicker.
    texts, numbers = distinct(wanted)
    found = pc.index_in(known, texts).fill_null(-1).to_numpy()
    matches = np.flatnonzero(found >= 0)[::-1]
    places = np.full(len(texts), -1)
    places[found[matches]] = matches
    return places[numbers]
