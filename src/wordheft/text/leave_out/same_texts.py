"""Which texts have the same words in the same order, whatever their capitals, spacing and punctuation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from wordheft.arrays import distinct, in_threads, joined_ranges, offsets_of
from wordheft.corpus.corpus import Corpus
from wordheft.files.arrow_text import BREAK, each_text, to_column
from wordheft.memo import memoised
from wordheft.progress import silent
from wordheft.text.leave_out.handles import are_retweets
from wordheft.text.tokens.stream import Stream, stream_of

# Different people write a shorter text by themselves, such as “I love this app so much”.
_FEWEST_WORDS = 7


@dataclass(frozen=True, eq=False)
class Originals:
    # For a copy, the position of the first text with its words; for any other text, its own.
    originals: np.ndarray
    n_words: np.ndarray
    text: Callable[[int], str]

    @cached_property
    def is_copy(self) -> np.ndarray:
        return self.originals != np.arange(len(self.originals))


@dataclass(frozen=True, eq=False)
class JoinedTexts(Originals):
    # Each one's document, and its start and end there.
    places: np.ndarray


@memoised(1)
def _fingerprints(stream: Stream) -> np.ndarray:
    """For each document, a number that follows from its words and their order."""
    lexicon = stream.lexicon
    lowered, numbers = distinct(pc.utf8_lower(lexicon.words))
    of_words = np.random.default_rng(0).integers(2**64, size=len(lowered), dtype=np.uint64)[numbers]

    def of_batch(documents: range) -> np.ndarray:
        ids, starts = stream.pieces.of(documents)
        sizes = lexicon.sizes.take(ids)
        words = lexicon.piece_words.take(joined_ranges(lexicon.starts.take(ids), sizes))
        starts = offsets_of(sizes)[starts]
        places = np.arange(len(words)) - np.repeat(starts[:-1], np.diff(starts))
        # Sums and products wrap around. The shift keeps a swap of two words from cancelling out.
        mixed = of_words.take(words) * (2 * places + 1).astype(np.uint64)
        sums = np.append(np.uint64(0), np.cumsum(mixed ^ (mixed >> np.uint64(29))))
        return np.diff(sums[starts])

    return np.concatenate(list(in_threads(of_batch, stream.batches)))


def _originals_among(keys: np.ndarray, n_words: np.ndarray, is_retweet: np.ndarray) -> np.ndarray:
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    # A retweet says itself that it is a copy, however short it is.
    may_be_copy = (n_words >= _FEWEST_WORDS) | (is_retweet & (n_words > 0))
    return np.where(may_be_copy, firsts[numbers], np.arange(len(keys)))


def originals_in(corpus: Corpus, stream: Stream, rows: np.ndarray) -> Originals:
    """Among some documents of a corpus. The stream is that of the corpus after any cleaning."""
    n_words, is_retweet = stream.n_words[rows], are_retweets(corpus.texts).to_numpy()[rows]
    originals = _originals_among(_fingerprints(stream)[rows], n_words, is_retweet)
    return Originals(originals, n_words, lambda place: corpus.text(int(rows[place])))


@memoised(2)
def joined_texts(corpus: Corpus, cleaned: Corpus) -> JoinedTexts:
    """The texts that a corpus's documents were joined from. A copy has its original in the same document."""
    assert corpus.texts_before_joining is not None and corpus.joined_into is not None
    order = np.argsort(corpus.joined_into, kind="stable")
    texts, documents = corpus.texts_before_joining, corpus.joined_into[order]
    lengths = pc.utf8_length(texts).to_numpy()[order].astype(np.int64)
    offsets, bounds = offsets_of(lengths + len(BREAK)), np.searchsorted(documents, np.arange(len(corpus) + 1))
    starts = offsets[:-1] - offsets[bounds[documents]]
    places = np.column_stack([documents, starts, starts + lengths])
    parts = to_column(
        text[start:end]
        for text, first, last in zip(each_text(cleaned.texts), bounds, bounds[1:], strict=False)
        for _, start, end in places[first:last].tolist()
    )
    stream = stream_of(Corpus(("",) * len(parts), parts, pd.DataFrame()), "words", silent)
    keys = _fingerprints(stream) + documents.astype(np.uint64)
    originals = _originals_among(keys, stream.n_words, are_retweets(texts).to_numpy()[order])
    return JoinedTexts(originals, stream.n_words, lambda place: texts[int(order[place])].as_py(), places)
