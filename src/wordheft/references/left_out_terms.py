"""The terms that a corpus has only in text that is left out. A reference must know that they are not rare."""

import numpy as np
import pyarrow as pa

from wordheft.counts.counting import count_full_text
from wordheft.counts.counts import Counts
from wordheft.counts.statistics import Held
from wordheft.references.copied_phrases import only_in_copies
from wordheft.references.keys import places_in, term_keys
from wordheft.text.leave_out.kinds import HANDLES, corpus_without


def left_out_terms(counts: Counts) -> tuple[pa.Array, Held]:
    """The keys of those that several documents hold, and how often each does."""
    whole = counts.whole
    # A handle is no use of a word, and whoever leaves handles out does not want them handed on.
    corpus = corpus_without(whole.corpus, (HANDLES,) if HANDLES in whole.options.leave_out else ())
    full = count_full_text(corpus, whole.vocabulary.normaliser)
    full = full if whole is counts else full.select(counts.rows)
    shared = np.flatnonzero((full.df > 1) & ~only_in_copies(full))
    keys = term_keys(full.vocabulary, full.terms.take(shared))
    is_gone = places_in(term_keys(counts.vocabulary, counts.raw.terms), keys) < 0
    return keys.filter(is_gone), Held(full.matrix[:, shared[is_gone]], full.df[shared[is_gone]])
