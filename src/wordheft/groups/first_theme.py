"""A theme to start from, for documents that have none."""

from __future__ import annotations

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.kindred_words import kindred_words
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.theme import LONGEST_NAME, Theme
from wordheft.groups.theme_suggestions import unthemed_words
from wordheft.memo import memoised
from wordheft.ranking.listing import ListOptions

# A word in more of them is what they all share. Short texts reach that sooner, with their commonest words.
_MOST_SHARE, _MOST_FOR_THE_COMMONEST, _COMMONEST = 2 / 3, 1 / 5, 3
# A rarer word is in no list of everyday words, and is often a brand or an abbreviation.
_RAREST = 6


@memoised(1)
def first_theme(counts: Counts, listing: ListOptions) -> Theme | None:
    """The most widespread of the words that the Themes tab offers, if possible an everyday one."""
    lookup, rarity = TermLookup(counts), kindred_words(counts).rarity

    def faults(word: str) -> tuple[bool, bool]:
        if (term := lookup.find(word)) is None:
            return True, True
        df = counts.df[term]
        is_commonest = int(np.count_nonzero(counts.df >= df)) <= _COMMONEST
        most = _MOST_FOR_THE_COMMONEST if is_commonest else _MOST_SHARE
        return df > most * len(counts.documents), rarity[term] > _RAREST

    word = min((each.word for each in unthemed_words(counts, (), listing)), key=faults, default="")
    return Theme(word[:LONGEST_NAME], (word,)) if word else None
