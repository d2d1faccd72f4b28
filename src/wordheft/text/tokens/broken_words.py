"""Tell a hyphen that belongs to its word from one that only breaks the word at the end of a line."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import distinct, joined_ranges, to_numpy, utf8
from wordheft.progress import silent
from wordheft.text.tokens.lexicon import Lexicon, cut_pieces
from wordheft.text.tokens.pieces import Pieces

_AT_LINE_END = r"[-\x{2010}\x{2011}][ \t]*(?:\r\n|\n|\r)[ \t]*([^\x00- ])"


@dataclass(frozen=True, eq=False)
class BrokenWords:
    """The words that lost a hyphen when their halves were put together."""

    # Where they stand in the lexicon's `piece_words`, and how often each of those places occurs.
    places: np.ndarray
    frequency: np.ndarray
    joined: pa.Array
    hyphenated: pa.Array

    def uses_in(self, lexicon: Lexicon, frequency: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How often a corpus writes each with and without its hyphen within a line, in any letter case."""
        whole = frequency - np.bincount(lexicon.piece_words[self.places], self.frequency, len(frequency))
        forms, numbers = distinct(pc.utf8_lower(pa.concat_arrays([self.hyphenated, self.joined])))
        found = to_numpy(pc.index_in(pc.utf8_lower(lexicon.words), forms).fill_null(len(forms)))
        with_hyphen, without = np.split(np.bincount(found, whole, len(forms) + 1)[numbers], 2)
        return with_hyphen, without

    def with_hyphens(self, lexicon: Lexicon, is_kept: np.ndarray) -> Lexicon:
        kept = self.hyphenated.filter(is_kept)
        new = pc.unique(kept.filter(pc.invert(pc.is_in(kept, lexicon.words))))
        words, piece_words = pa.concat_arrays([lexicon.words, new]), lexicon.piece_words.copy()
        piece_words[self.places[is_kept]] = to_numpy(pc.index_in(kept, words))
        return replace(
            lexicon,
            words=words,
            originals=np.append(lexicon.originals, np.arange(len(lexicon.words), len(words), dtype=np.int32)),
            languages=np.pad(lexicon.languages, (0, len(new))),
            is_acronym=np.pad(lexicon.is_acronym, (0, len(new))),
            piece_words=piece_words,
        )


def broken_words(pieces: Pieces, lexicon: Lexicon) -> BrokenWords | None:
    """The pieces that run over a line's end are cut again, as if they stood on one line."""
    found = _holding_inner_blanks(pieces.texts)
    if not len(found):
        return None
    again = cut_pieces(
        pc.replace_substring_regex(pieces.texts.take(found), _AT_LINE_END, r"-\1"), "words", silent
    )
    # "Hafen-" and "und" were two words, and stay so.
    alike = np.flatnonzero(again.sizes == lexicon.sizes[found])
    sizes = again.sizes[alike]
    places = joined_ranges(lexicon.starts[found[alike]], sizes)
    joined = lexicon.words.take(lexicon.piece_words[places])
    hyphenated = again.words.take(again.piece_words[joined_ranges(again.starts[alike], sizes)])
    differs = to_numpy(pc.not_equal(joined, hyphenated))
    if not differs.any():
        return None
    frequency = np.repeat(pieces.frequency[found[alike]], sizes)
    return BrokenWords(
        places[differs], frequency[differs], joined.filter(differs), hyphenated.filter(differs)
    )


def _holding_inner_blanks(texts: pa.Array) -> np.ndarray:
    """A piece ends with its blanks, unless they follow a hyphen at the end of a line."""
    data, starts = utf8(texts)
    is_blank = data <= ord(" ")
    resumes = np.append(False, is_blank[:-1] & ~is_blank[1:])
    resumes[starts[starts < len(data)]] = False
    return np.unique(np.searchsorted(starts, np.flatnonzero(resumes), side="right") - 1)
