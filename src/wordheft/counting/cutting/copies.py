"""Give some occurrences of pieces, and the words in them, numbers of their own.

Everything later goes by a word's number alone. So this is all it takes to tell WHO from a shouted "who",
or the "die" of a German document from that of an English one.
"""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from wordheft.counting.arrays import offsets_of, spread
from wordheft.counting.cutting.lexicon import Lexicon
from wordheft.counting.cutting.pieces import Pieces


def set_apart(
    pieces: Pieces, lexicon: Lexicon, places: np.ndarray, *, language: int = 0, is_acronym: bool = False
) -> tuple[Pieces, Lexicon]:
    """The copies follow the originals, and have these traits. This writes to `pieces.ids`."""
    ids = pieces.ids[places]
    moved = np.bincount(ids, minlength=len(pieces.texts))
    copied = np.flatnonzero(moved)
    pieces.ids[places] = (len(moved) - 1 + np.cumsum(moved > 0))[ids]
    texts = pa.concat_arrays([pieces.texts, pieces.texts.take(copied)])
    frequency = np.append(pieces.frequency - moved, moved[copied])

    inside = spread(lexicon.starts[copied], lexicon.sizes[copied])
    words, numbers = np.unique(lexicon.piece_words[inside], return_inverse=True)
    sizes = np.append(lexicon.sizes, lexicon.sizes[copied])
    return replace(pieces, texts=texts, frequency=frequency), Lexicon(
        words=pa.concat_arrays([lexicon.words, lexicon.words.take(words)]),
        originals=np.append(lexicon.originals, lexicon.originals[words]),
        languages=np.append(lexicon.languages, np.full(len(words), language, np.uint8)),
        is_acronym=np.append(lexicon.is_acronym, lexicon.is_acronym[words] | is_acronym),
        starts=offsets_of(sizes).astype(np.int32),
        sizes=sizes,
        ends_in_break=np.append(lexicon.ends_in_break, lexicon.ends_in_break[copied]),
        piece_words=np.append(lexicon.piece_words, (len(lexicon.words) + numbers).astype(np.int32)),
        piece_gaps=np.append(lexicon.piece_gaps, lexicon.piece_gaps[inside]),
    )
