"""Which texts have the same words in the same order, whatever their capitals, spacing and punctuation."""

import numpy as np
import pyarrow.compute as pc

from wordheft.arrays import distinct, in_threads, joined_ranges, offsets_of
from wordheft.memo import memoised
from wordheft.text.tokens.stream import Stream

# Different people write a shorter text by themselves, such as “I love this app so much”.
FEWEST_WORDS_IN_COPY = 7


@memoised(1)
def fingerprints(stream: Stream) -> np.ndarray:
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


def originals_among(keys: np.ndarray, may_be_copy: np.ndarray) -> np.ndarray:
    """For a copy, the position of the first text with its key; for any other text, its own."""
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return np.where(may_be_copy, firsts[numbers], np.arange(len(keys)))
