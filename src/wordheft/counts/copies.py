"""The documents that repeat an earlier one word for word."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from wordheft.corpus.corpus import Corpus
from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.progress import silent
from wordheft.text.leave_out.kinds import COPIES, HANDLES, corpus_without
from wordheft.text.leave_out.same_texts import Originals, joined_texts, originals_in
from wordheft.text.leave_out.survey import Finding, survey_of_copies
from wordheft.text.tokens.stream import stream_of
from wordheft.wording import plural

_QUOTED_WORDS = 7


@memoised(1)
def _of_documents(counts: Counts) -> Originals:
    return originals_in(counts.whole.corpus, counts.whole.vocabulary.as_cut, counts.rows)


def are_copies(counts: Counts) -> np.ndarray:
    """For each document. One that joins several texts is none, though it may hold some."""
    is_joined = counts.corpus.joined_into is not None
    return np.zeros(len(counts.corpus), bool) if is_joined else _of_documents(counts).is_copy


def _of_texts(counts: Counts) -> Originals:
    corpus = counts.whole.corpus
    if corpus.joined_into is None:
        return _of_documents(counts.with_copies or counts)
    boilerplate = counts.reference.boilerplate if counts.reference else None
    others = tuple(kind for kind in counts.options.leave_out if kind != COPIES)
    return joined_texts(corpus, corpus_without(corpus, others, boilerplate))


@memoised(1)
def copies_found(counts: Counts) -> Finding | None:
    """Whether or not they are left out."""
    return survey_of_copies(_of_texts(counts))


@memoised(1)
def has_many_retweets(counts: Counts) -> bool:
    """Whether there would be many copies once the handles are left out."""
    corpus = counts.whole.corpus
    cleaned = corpus_without(corpus, (HANDLES,))
    if corpus.joined_into is None:
        texts = originals_in(corpus, stream_of(cleaned, counts.options.cutting, silent), counts.rows)
    else:
        texts = joined_texts(corpus, cleaned)
    found = survey_of_copies(texts)
    return bool(found and found.is_suggested)


def copies_sentence(counts: Counts) -> str:
    """How many copies were left out, or that enough to sway a list are being counted."""
    found, are_left_out = copies_found(counts), COPIES in counts.options.leave_out
    if not found or not (are_left_out or found.is_suggested):
        return ""
    words = found.commonest[0].split()
    example = f"“{' '.join(words[:_QUOTED_WORDS])}{' …' * (len(words) > _QUOTED_WORDS)}”"
    are = "is a copy" if found.n_passages == 1 else "are copies"
    texts = plural(
        len(_of_texts(counts).originals), "document" if counts.corpus.joined_into is None else "text"
    )
    sentence = f"{found.n_passages:,} of {texts} {are} of an earlier one, such as {example}."
    return sentence + " Each text is counted once." * are_left_out


def for_copies_too(counts: Counts, values: Sequence[str]) -> tuple[Corpus, Sequence[str]]:
    """From a value for each counted document: all the documents, with its original's value for a copy."""
    if not (every := counts.with_copies):
        return counts.corpus, values
    places = np.searchsorted(counts.rows, every.rows[_of_documents(every).originals])
    return every.corpus, [values[place] for place in places.tolist()]
