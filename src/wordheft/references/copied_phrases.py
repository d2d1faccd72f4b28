"""The phrases that recur only because a text was copied. They overlap, so a list of them spells it out."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
from scipy import sparse

from wordheft.arrays import TEXT
from wordheft.corpus.corpus import Corpus
from wordheft.counts.counting import count_with
from wordheft.counts.counts import Counts
from wordheft.counts.raw_counts import RawCounts
from wordheft.files.arrow_text import each_text
from wordheft.references.keys import term_keys

# A near copy repeats at least this share of the phrases that another text was the first to use, and so many.
_NEAR_SHARE, _NEAR_PHRASES = 0.5, 6
# What so many different texts share is boilerplate, which must not pass for rare.
_BOILERPLATE_TEXTS = 5


def copied_phrases(counts: Counts) -> pa.Array:
    """By the keys that a reference knows them by."""
    if counts.options.phrases == 1:
        return pa.array([], TEXT)
    if (texts := counts.corpus.texts_before_joining) is not None:
        # Within one joined document, a copy could not be told from a phrase that is really used twice.
        options = replace(counts.options, min_df=1, max_df=None, leave_out=())
        counts = count_with(Corpus.from_texts(each_text(texts)), options)
    raw = counts.raw
    return term_keys(raw.vocabulary, raw.terms.take(only_in_copies(raw)))


def only_in_copies(raw: RawCounts) -> np.ndarray:
    """For each term, whether it is a phrase that only one text and its copies use, and that text once."""
    phrases = np.flatnonzero(raw.terms.is_phrase)
    found = np.zeros(len(raw.df), bool)
    if not len(phrases):
        return found
    by_phrase = raw.matrix[:, phrases].tocsc()
    texts, starts, df = by_phrase.indices, by_phrase.indptr[:-1], np.diff(by_phrase.indptr)
    n_texts, first_texts = by_phrase.shape[0], texts[starts]
    firsts = np.repeat(first_texts, df)

    _, pairs, shared = np.unique(
        firsts.astype(np.int64) * n_texts + texts, return_inverse=True, return_counts=True
    )
    enough = np.maximum(_NEAR_SHARE * np.bincount(first_texts, minlength=n_texts), _NEAR_PHRASES)
    originals = _originals(raw.matrix)
    is_copy = (originals[texts] == firsts) | (shared[pairs] >= enough[firsts])

    different_texts = np.add.reduceat(originals[texts] == texts, starts, dtype=np.int64)
    is_used_once = by_phrase.data[starts] == 1
    found[phrases] = (
        (df > 1)
        & is_used_once
        & np.logical_and.reduceat(is_copy, starts)
        & (different_texts < _BOILERPLATE_TEXTS)
    )
    return found


def _originals(matrix: sparse.csr_matrix) -> np.ndarray:
    """For each text, the first one with the very same counts."""
    # Sums of whole numbers, which wrap around alike in any order.
    hashes = matrix.astype(np.int64) @ np.random.default_rng(0).integers(2**62, size=matrix.shape[1])
    _, firsts, numbers = np.unique(hashes, return_index=True, return_inverse=True)
    return firsts[numbers]
