"""Tell the acronyms WHO, IT and US from function words that are only written in capitals."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from wordheft.counting.arrays import in_threads, matching, to_numpy
from wordheft.counting.copies import set_apart
from wordheft.counting.languages import lists_holding
from wordheft.counting.lexicon import Lexicon
from wordheft.counting.pieces import Pieces
from wordheft.counting.rules import BREAK, fold

# A longer function word in capitals is stressed, as in "VERY late".
_SHAPE = r"^(\p{Lu}{2,3})(?:'s|\p{Hangul}+)?$"
_MOST_BYTES = 12
# These too are far more often stressed, or the first word of a chapter, than an acronym.
_STRESSED = (
    "ALL AM AND ANY ARE BE BUT BY DID DO FOR HE IF IN IS MY NO NOT OF ON OR OUR SO THE TO TOO WAS WE YOU"
)
_STRESSED_PIECE = rf"^\PL*(?:{_STRESSED.replace(' ', '|')})\PL*$"
_REACH = 3
_IDS_AT_ONCE = 250_000


def may_be_acronym(word: str) -> bool:
    """Whether it is spelled like a stop word of some language, but in an acronym's capitals."""
    shape = regex.match(_SHAPE, word)
    return bool(shape and fold(shape[1]) in lists_holding() and shape[1] not in _STRESSED.split())


def with_acronyms(pieces: Pieces, lexicon: Lexicon) -> tuple[Pieces, Lexicon]:
    short = np.flatnonzero(to_numpy(pc.binary_length(lexicon.words)) <= _MOST_BYTES)
    shaped = short[matching(lexicon.words.take(short), _SHAPE)]
    is_possible = np.zeros(len(lexicon.words), bool)
    is_possible[shaped] = list(map(may_be_acronym, lexicon.words.take(shaped).to_pylist()))
    if not is_possible.any():
        return pieces, lexicon
    holds_one = lexicon.pieces_holding(is_possible)

    def find(start: int) -> np.ndarray:
        places = start + np.flatnonzero(holds_one.take(pieces.ids[start : start + _IDS_AT_ONCE]))
        return places[~_is_shouted(pieces, lexicon, places)] if len(places) else places

    places = np.concatenate(list(in_threads(find, range(0, len(pieces.ids), _IDS_AT_ONCE))))
    return set_apart(pieces, lexicon, places, is_acronym=True) if len(places) else (pieces, lexicon)


def _is_shouted(pieces: Pieces, lexicon: Lexicon, places: np.ndarray) -> np.ndarray:
    """Whether each of these pieces is part of a sentence, a heading or a name in capitals."""
    around = places + np.arange(-_REACH, _REACH + 1)[:, None]
    documents = np.searchsorted(pieces.starts, places, side="right") - 1
    is_inside = (around >= pieces.starts[documents]) & (around < pieces.starts[documents + 1])
    ids = pieces.ids.take(around, mode="clip")
    met, numbers = np.unique(ids, return_inverse=True)
    texts: pa.Array = pieces.texts.take(met)

    def have(pattern: str) -> np.ndarray:
        return matching(texts, pattern)[numbers.reshape(ids.shape)] & is_inside

    is_small = have(r"[\p{Ll}\p{Lo}]")
    in_capitals = have(r"\p{Lu}.*\p{Lu}") & ~is_small & ~have(r"\d")
    is_no_acronym = have(rf"\p{{Lu}}{{5}}|{_STRESSED_PIECE}")
    # Row n tells whether nothing but a space parts the pieces of rows n and n + 1.
    opens = lexicon.piece_gaps.take(lexicon.starts[ids], mode="clip") == BREAK
    is_tied = ~(lexicon.ends_in_break[ids] | have(r"\t|\n\s*\n"))[:-1] & ~opens[1:]

    def side(step: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Whether a word in capitals is next; whether that settles it; and whether small letters go on."""
        near, far = _REACH + step, _REACH + 2 * step
        to_near, to_far = is_tied[min(_REACH, near)], is_tied[min(near, far)]
        is_paired = to_near & in_capitals[near]
        settles = is_paired & (is_no_acronym[near] | (to_far & in_capitals[far]))
        return is_paired, settles, np.where(is_paired, to_far & is_small[far], to_near & is_small[near])

    is_paired, settles, goes_on = np.stack([side(-1), side(1)], axis=1)
    # Two acronyms may stand together within a sentence, as in "the US IT sector", but "ABOUT US" is no such.
    is_heading = is_paired.any(axis=0) & ~goes_on.any(axis=0)
    among_capitals = ~is_small.any(axis=0) & np.delete(in_capitals, _REACH, axis=0).any(axis=0)
    return settles.any(axis=0) | is_paired.all(axis=0) | is_heading | among_capitals
