"""The terms that a corpus has only in text that is left out. A reference must know that they are not rare."""

import numpy as np
import pyarrow as pa

from wordheft.counts.counting import count_full_text
from wordheft.counts.counts import Counts
from wordheft.counts.statistics import Held
from wordheft.references.copied_phrases import only_in_copies
from wordheft.references.keys import places_in, term_keys


def left_out_terms(counts: Counts) -> tuple[pa.Array, Held]:
    """The keys of those that several documents hold, and how often each does."""
    whole = counts.whole
    full = count_full_text(whole.corpus, whole.vocabulary.normaliser)
    full = full if whole is counts else full.select(counts.rows)
    shared = np.flatnonzero((full.df > 1) & ~only_in_copies(full))
    keys = term_keys(full.vocabulary, full.terms.take(shared))
    is_gone = places_in(term_keys(counts.vocabulary, counts.raw.terms), keys) < 0
    return keys.filter(is_gone), Held(full.matrix[:, shared[is_gone]], full.df[shared[is_gone]])
