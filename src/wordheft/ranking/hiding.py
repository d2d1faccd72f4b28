"""The terms that are kept off the lists: those that the user hid and, if they wish, names."""

from __future__ import annotations

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.proper_names import is_name
from wordheft.memo import memoised
from wordheft.ranking.listing import ListOptions


def _terms_of(counts: Counts, words: tuple[str, ...]) -> list[int]:
    return [term for word in words for term in TermLookup(counts).find_all(word)]


@memoised(4)
def is_hidden(counts: Counts, listing: ListOptions) -> np.ndarray:
    """For each term."""
    hidden = np.zeros(counts.n_terms, bool)
    if listing.hide_names:
        hidden |= is_name(counts, np.arange(counts.n_terms))
        hidden[_terms_of(counts, listing.kept_names)] = False
    hidden[_terms_of(counts, listing.hidden)] = True
    return hidden


def why_hidden(counts: Counts, listing: ListOptions, term: int) -> str:
    """Of a term that is."""
    is_by_hand = term in _terms_of(counts, listing.hidden)
    return "it is hidden" if is_by_hand else "it is taken for a name, and names are hidden"
