"""The documents that repeat an earlier one word for word."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from wordheft.corpus.corpus import Corpus
from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.text.leave_out.handles import are_retweets
from wordheft.text.leave_out.kinds import COPIES, KINDS
from wordheft.text.leave_out.same_texts import FEWEST_WORDS_IN_COPY, fingerprints, originals_among
from wordheft.text.leave_out.survey import EXAMPLES, Finding, are_many_copies
from wordheft.wording import plural

_QUOTED_WORDS = 7


@memoised(1)
def originals_of(counts: Counts) -> np.ndarray:
    """For a copy, the position of the first of these documents with its words; for any other, its own."""
    if counts.whole.corpus.texts_before_joining is not None:
        # Its copies lie within the joined documents.
        return np.arange(len(counts.corpus))
    keys, n_words = fingerprints(counts.whole.vocabulary.as_cut)[counts.rows], counts.n_words
    # A retweet says itself that it is a copy, however short it is.
    is_retweet = are_retweets(counts.whole.corpus.texts).to_numpy()[counts.rows]
    return originals_among(keys, (n_words >= FEWEST_WORDS_IN_COPY) | (is_retweet & (n_words > 0)))


def are_copies(counts: Counts) -> np.ndarray:
    return originals_of(counts) != np.arange(len(counts.corpus))


@memoised(1)
def copies_found(counts: Counts) -> Finding | None:
    """Whether or not they are left out."""
    counts = counts.with_copies or counts
    is_copy = are_copies(counts)
    if not is_copy.any():
        return None
    originals, times = np.unique(originals_of(counts)[is_copy], return_counts=True)
    commonest = originals[np.argsort(-times, kind="stable")[:EXAMPLES]].tolist()
    share = float(counts.n_words[is_copy].sum() / counts.n_words.sum())
    return Finding(
        KINDS[COPIES],
        int(is_copy.sum()),
        share,
        tuple(" ".join(counts.corpus.text(document)[:1000].split()) for document in commonest),
        are_many_copies(share, int(times.max())),
        is_from_sample=False,
    )


def copies_sentence(counts: Counts) -> str:
    """How many copies were left out, or that enough to sway a list are being counted."""
    found = copies_found(counts)
    if not found or not (counts.with_copies or found.is_suggested):
        return ""
    words = found.commonest[0].split()
    example = f"“{' '.join(words[:_QUOTED_WORDS])}{' …' * (len(words) > _QUOTED_WORDS)}”"
    are = "is a copy" if found.n_passages == 1 else "are copies"
    documents = plural(len((counts.with_copies or counts).corpus), "document")
    sentence = f"{found.n_passages:,} of {documents} {are} of an earlier one, such as {example}."
    return sentence + " Each text is counted once." * bool(counts.with_copies)


def for_copies_too(counts: Counts, values: Sequence[str]) -> tuple[Corpus, Sequence[str]]:
    """From a value for each counted document: all the documents, with its original's value for a copy."""
    if not (every := counts.with_copies):
        return counts.corpus, values
    places = np.searchsorted(counts.rows, every.rows[originals_of(every)])
    return every.corpus, [values[place] for place in places.tolist()]
