"""Whether documents name their subjects early, as papers do, or open with formalities, as speeches do."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from wordheft.arrays import runs, sorted_once
from wordheft.counts.counting import without_copies
from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.references.before_filter import BEFORE_FILTER
from wordheft.references.saved import SavedReference
from wordheft.scoring.weighting import Weighting
from wordheft.text.units.vocabulary import Vocabulary

# benchmarks/opening.py chooses these two, and shows what the others make of real corpora.
OPENING_WORDS = 15
LEAST_LIKENESS = 0.23
# A shorter text may repeat too little to tell, above all in an inflected language. It keeps its opening.
FEWEST_WORDS = 100
# A document has a vote for each of its words up to here, so that one-line remarks do not outvote speeches.
_MOST_VOTES = 1000
_VOTES_COUNTED = 201
# Reading further costs time and tells little more.
_MOST_WORDS = 10_000


def likeness(vocabulary: Vocabulary, document: int, n_words: int = OPENING_WORDS) -> float:
    """The cosine of a document's first words with the counts of its rest."""
    words = vocabulary.stream.words_of(document, _MOST_WORDS)
    units = vocabulary.unit_of.take(words)
    # Function words would make any two passages alike, so they go even with the stop list off.
    places = np.flatnonzero(vocabulary.is_content.take(units) & ~vocabulary.is_function_word.take(words))
    opening, rest = np.split(units[places], [np.searchsorted(places, n_words)])
    # Once each, or a thrice repeated "Thank you" would pass for a subject.
    opening, rest = sorted_once(opening), np.sort(rest)
    shared = (np.searchsorted(rest, opening, side="right") - np.searchsorted(rest, opening)).sum()
    return float(shared / max(np.sqrt(len(opening) * (runs(rest)[1] ** 2).sum()), 1))


def early_share(counts: Counts) -> float:
    """The share of the votes that go to documents which name their subject early, in an even sample."""
    ends = np.cumsum(np.minimum(counts.n_words, _MOST_VOTES))
    sample = (np.arange(_VOTES_COUNTED) + 0.5) * ends[-1] / _VOTES_COUNTED
    documents, votes = np.unique(np.searchsorted(ends, sample), return_counts=True)
    is_early = [
        counts.n_words[document] < FEWEST_WORDS or likeness(counts.vocabulary, document) >= LEAST_LIKENESS
        for document in documents.tolist()
    ]
    return float(np.average(is_early, weights=votes))


@memoised(1)
def names_subjects_early(counts: Counts) -> bool:
    if isinstance(counts.reference, SavedReference):
        return counts.reference.names_subjects_early
    return early_share(without_copies(counts.whole) if counts.reference is BEFORE_FILTER else counts) > 0.5


def settled(weighting: Weighting, counts: Counts) -> Weighting:
    """With the opening that these documents call for, if the weighting leaves that to them."""
    if not weighting.measures_opening:
        return weighting
    opening = float(names_subjects_early(counts))
    return weighting if opening == weighting.opening else replace(weighting, opening=opening)
