"""The main language of a corpus, and that of each document."""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.counting.arrays import TEXT, among, batches, offsets_of, spread
from wordheft.counting.languages import lists_holding, stop_list
from wordheft.counting.languages.detection import language_of
from wordheft.counting.lexicon import Lexicon
from wordheft.counting.pieces import Pieces

# A sample is a few excerpts from all over the text, each of so many pieces.
_EXCERPT_PIECES = 16
_EXCERPTS_OF_DOCUMENT, _EXCERPTS_OF_CORPUS = 4, 100
_LONGEST_PIECE = 100
LEAST_WORDS = 5
# A document needs no closer look if this share of its sample is words that only the main language has.
_TELLING_SHARE = 0.1
_SAMPLES_AT_ONCE = 200_000


def corpus_sample(pieces: Pieces) -> str:
    places, _ = _sample_places(pieces.starts[:1], pieces.starts[-1:], _EXCERPTS_OF_CORPUS)
    return _texts(pieces, places, np.array([0, len(places)]))[0]


def other_languages(pieces: Pieces, lexicon: Lexicon, main: str | None) -> dict[str, np.ndarray]:
    """The documents in each language but the main one. A short or unclear document is in none of them.

    A document's language depends only on its own text and on `main`.
    """
    is_telling = lexicon.pieces_holding(among(lexicon.words, _telling_words(main)))
    found: dict[str, list[int]] = {}
    sample_sizes = np.minimum(np.diff(pieces.starts), _EXCERPT_PIECES * _EXCERPTS_OF_DOCUMENT)
    for documents in batches(offsets_of(sample_sizes), _SAMPLES_AT_ONCE):
        bounds = pieces.starts[documents.start : documents.stop + 1]
        places, offsets = _sample_places(bounds[:-1], bounds[1:], _EXCERPTS_OF_DOCUMENT)
        ids, sizes = pieces.ids[places], np.diff(offsets)
        n_words, n_telling = (np.diff(offsets_of(each[ids])[offsets]) for each in (lexicon.sizes, is_telling))
        open_ = np.flatnonzero((n_words >= LEAST_WORDS) & (n_telling < np.maximum(2, _TELLING_SHARE * sizes)))
        texts = _texts(pieces, places[spread(offsets[open_], sizes[open_])], offsets_of(sizes[open_]))
        for document, text in zip(open_.tolist(), texts, strict=True):
            if code := language_of(text, other_than=main):
                found.setdefault(code, []).append(documents.start + document)
    return {code: np.array(found[code]) for code in sorted(found)}


@cache
def _telling_words(code: str | None) -> frozenset[str]:
    words = stop_list(code) if code else ()
    return frozenset(word for word in words if len(word) > 1 and lists_holding()[word] == 1)


def _sample_places(starts: np.ndarray, stops: np.ndarray, n_excerpts: int) -> tuple[np.ndarray, np.ndarray]:
    """For each stretch of pieces, the head of each of its equal parts; and where each sample starts."""
    edges = starts[:, None] + (stops - starts)[:, None] * np.arange(n_excerpts + 1) // n_excerpts
    sizes = np.minimum(np.diff(edges), _EXCERPT_PIECES)
    return spread(edges[:, :-1].ravel(), sizes.ravel()), offsets_of(sizes.sum(axis=1))


def _texts(pieces: Pieces, places: np.ndarray, offsets: np.ndarray) -> list[str]:
    parts = pc.utf8_slice_codeunits(pieces.texts.take(pieces.ids[places]), 0, _LONGEST_PIECE)
    return pc.binary_join(pa.LargeListArray.from_arrays(offsets, parts), pa.scalar(" ", TEXT)).to_pylist()
