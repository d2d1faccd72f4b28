"""The main language of a corpus, and that of each document."""

from functools import cache
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import TEXT, batches, bytes_at, joined_ranges, offsets_of, strings, to_numpy
from wordheft.text.languages.catalogue import function_words, lists_holding
from wordheft.text.languages.detection import other_language, unload_library
from wordheft.text.tokens.lexicon import Lexicon
from wordheft.text.tokens.pieces import Pieces

# A sample is a few excerpts from all over the text, each of so many pieces.
_EXCERPT_PIECES = 16
_EXCERPTS_OF_DOCUMENT, _EXCERPTS_OF_CORPUS = 4, 40
_LONGEST_PIECE = 100
LEAST_WORDS = 5
# The library is asked about a document that has this many more foreign words than words of the main language.
_LEAST_LEAD = 2
# In UTF-8, the first byte of the first letter beyond the Latin ones.
_GREEK = 0xCE
_PIECES_SCANNED, _PIECES_AT_ONCE = 2_000, 250_000
# A corpus of this size needs the memory more than the next one needs the time.
_MANY_PIECES = 5_000_000


def corpus_sample(pieces: Pieces) -> str:
    places, _ = _sample_places(pieces.starts[:1], pieces.starts[-1:], _EXCERPTS_OF_CORPUS)
    return _texts(pieces, places, np.array([0, len(places)]))[0]


def other_languages(pieces: Pieces, lexicon: Lexicon, main: str | None) -> dict[str, np.ndarray]:
    """The documents in each language but the main one. A short or unclear document is in none of them.

    A document's language depends only on its own text and on `main`.
    """
    leads = np.diff(offsets_of(_foreignness(lexicon.words, main)[lexicon.piece_words])[lexicon.starts])
    leads = leads.clip(-100, 100).astype(np.int8)

    def in_doubt(documents: range) -> np.ndarray:
        ids, starts = pieces.of(documents)
        sizes = np.minimum(np.diff(starts), _PIECES_SCANNED)
        if sizes.sum() < len(ids):
            # The middle of a long document, which is past any foreign title or abstract.
            ids = ids[joined_ranges(starts[:-1] + (np.diff(starts) - sizes) // 2, sizes)]
        filled = np.flatnonzero(sizes)
        sums = np.add.reduceat(leads.take(ids), offsets_of(sizes)[filled], dtype=np.int32)
        return documents.start + filled[sums >= _LEAST_LEAD]

    found: dict[str, list[int]] = {}
    for documents in map(in_doubt, batches(pieces.starts, _PIECES_AT_ONCE)):
        starts, stops = pieces.starts[documents], pieces.starts[documents + 1]
        places, offsets = _sample_places(starts, stops, _EXCERPTS_OF_DOCUMENT)
        is_long = np.diff(offsets_of(lexicon.sizes[pieces.ids[places]])[offsets]) >= LEAST_WORDS
        for document, text in compress(zip(documents, _texts(pieces, places, offsets), strict=True), is_long):
            if code := other_language(text, main):
                found.setdefault(code, []).append(document)
    if len(pieces.ids) > _MANY_PIECES:
        unload_library()
    return {code: np.array(found[code]) for code in sorted(found)}


def _foreignness(words: pa.Array, main: str | None) -> np.ndarray:
    """1 for another language's function word or script, and -1 for a function word of only the main one."""
    listed, signs, is_other_script = _signs(main)
    found = pc.index_in(pc.ascii_lower(words), listed).fill_null(-1)
    return signs[to_numpy(found)] + is_other_script[bytes_at(words, 0)]


@cache
def _signs(main: str | None) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """Function words; the sign of each, with a last 0 for any other word; and the foreign first bytes."""
    own, lists = function_words(main) if main else frozenset(), lists_holding()
    # A lone letter may as well be an initial or a variable.
    words = [word for word in lists if len(word.encode()) > 1 and (word not in own or lists[word] == 1)]
    is_other_script = np.arange(256) >= _GREEK
    is_other_script[[word.encode()[0] for word in own]] = False
    return (
        strings(words),
        np.array([*(-1 if word in own else 1 for word in words), 0], np.int8),
        is_other_script,
    )


def _sample_places(starts: np.ndarray, stops: np.ndarray, n_excerpts: int) -> tuple[np.ndarray, np.ndarray]:
    """For each stretch of pieces, the head of each of its equal parts; and where each sample starts."""
    edges = starts[:, None] + (stops - starts)[:, None] * np.arange(n_excerpts + 1) // n_excerpts
    sizes = np.minimum(np.diff(edges), _EXCERPT_PIECES)
    return joined_ranges(edges[:, :-1].ravel(), sizes.ravel()), offsets_of(sizes.sum(axis=1))


def _texts(pieces: Pieces, places: np.ndarray, offsets: np.ndarray) -> list[str]:
    parts = pc.utf8_slice_codeunits(pieces.texts.take(pieces.ids[places]), 0, _LONGEST_PIECE)
    return pc.binary_join(pa.LargeListArray.from_arrays(offsets, parts), pa.scalar(" ", TEXT)).to_pylist()
