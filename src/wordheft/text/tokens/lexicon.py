"""Cut each distinct piece into words: common kinds in bulk, and only the odd rest by the Python rules."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from wordheft.arrays import (
    TEXT,
    bytes_at,
    distinct,
    in_threads,
    joined_ranges,
    matching,
    offsets_of,
    to_numpy,
)
from wordheft.progress import Progress
from wordheft.text.tokens.pieces import Pieces
from wordheft.text.word_rules import BLANKS, BREAK, SPACE, TOUCHING, Cutting, cut, segment, tidy

PIECES_AT_ONCE, FEW_PIECES = 40_000, 100
_PUNCTUATION = ".,;:!?\"'()[]{}<>*-–—…„“”‚‘’«»‹›¿¡%§$€£#|=−±≤≥∼°।،؛؟。、，！？：；（）「」『』《》【】・"
_TRAILING_SPACE = BLANKS + "\xa0"

# Latin, Greek, Cyrillic, Hebrew, Arabic, Devanagari and Hangul letters that the rules leave as they are.
PLAIN_LETTERS = "0-9A-Za-zÀ-ÖØ-öø-įıĴ-žƠ-ưȘ-țḀ-ẕẠ-ỹΆΈ-ΊΌΎ-ΡΤ-ώЀ-џҐґא-תء-ؿف-يٱ-ۓऄ-ह가-힣"
PLAIN_MARKS = "\u0901-\u0903\u093e-\u094d"
_DECIMAL = "[0-9](?:[.,][0-9])+"
_RUN = f"(?:[{PLAIN_LETTERS}İΣ]|{_DECIMAL})(?:[{PLAIN_LETTERS}İΣ{PLAIN_MARKS}]|{_DECIMAL})*"
_PLAIN_WORD = f"{_RUN}(?:[-']{_RUN})*"
# Signs that part two words whatever stands around them, as in "and/or" and "p<0.05".
_PARTING = "(?:-*[/=<>()%;–—±−][-/=<>()%;–—±−]*|--+)"
_PLAIN_SKLEARN_WORD = f"[{PLAIN_LETTERS}]{{2,}}"
_SIGNS = "[" + "".join(f"\\{sign}" if sign.isascii() else sign for sign in _PUNCTUATION) + "]+"
_UNSPACED_LETTERS = "一-鿿々ぁ-ゖァ-ヺーก-ะาำเ-ๆ"
_UNSPACED_RUN = f"[{_UNSPACED_LETTERS}][{_UNSPACED_LETTERS}\u0e31\u0e34-\u0e3a\u0e47-\u0e4e]*"
_UNSPACED_RUNS = f"^{_UNSPACED_RUN}(?:{_SIGNS}{_UNSPACED_RUN})*$"

# Words, the gap before each, and how many each piece has.
_Cut = tuple[pa.Array, np.ndarray, np.ndarray]


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The distinct words, and which of them each distinct piece holds."""

    # Of each word. Word 0 is the empty string, which stands for no word. `set_apart` explains the rest.
    words: pa.Array
    originals: np.ndarray
    languages: np.ndarray  # 0 for the main one
    is_acronym: np.ndarray
    # Of each piece.
    starts: np.ndarray
    sizes: np.ndarray
    ends_in_break: np.ndarray
    # The words of all pieces, end to end, and the gap before each.
    piece_words: np.ndarray
    piece_gaps: np.ndarray

    def pieces_holding(self, is_wanted: np.ndarray) -> np.ndarray:
        """Whether each piece holds one of the wanted words."""
        holds = np.zeros(len(self.sizes), bool)
        found = np.flatnonzero(is_wanted.take(self.piece_words)).astype(self.starts.dtype)
        holds[np.searchsorted(self.starts, found, side="right") - 1] = True
        return holds


def cut_pieces(pieces: pa.Array, cutting: Cutting, progress: Progress) -> Lexicon:
    jobs = [pieces.slice(start, PIECES_AT_ONCE) for start in range(0, len(pieces) + 1, PIECES_AT_ONCE)]
    parts = []
    for part in in_threads(lambda some: _cut_some(some, cutting), jobs):
        parts.append(part)
        progress(len(parts) / len(jobs), "Cutting the text into words")
    written, *columns = zip(*parts, strict=True)
    gaps, sizes, ends_in_break = map(np.concatenate, columns)
    words, ids = distinct(pa.concat_arrays([pa.array([""], TEXT), *written]))
    of_words = (
        np.arange(len(words), dtype=np.int32),
        np.zeros(len(words), np.uint8),
        np.zeros(len(words), bool),
    )
    return Lexicon(words, *of_words, offsets_of(sizes).astype(np.int32), sizes, ends_in_break, ids[1:], gaps)


def _cut_some(pieces: pa.Array, cutting: Cutting) -> tuple[pa.Array, np.ndarray, np.ndarray, np.ndarray]:
    """Their words, the gap before each, and each piece's size and whether it ends in a break."""
    trimmed = pc.utf8_rtrim(pieces, _TRAILING_SPACE)
    unclosed = pc.utf8_rtrim(trimmed, _PUNCTUATION)
    cores = pc.utf8_ltrim(unclosed, _PUNCTUATION)
    whole, left, core = (to_numpy(pc.binary_length(each)) for each in (trimmed, unclosed, cores))
    opening_gaps, ends_in_break = np.where(core < left, BREAK, SPACE), left < whole

    word = _PLAIN_WORD if cutting == "words" else _PLAIN_SKLEARN_WORD
    is_plain = matching(cores, f"^{word}$")
    # The signs of .NET and C# are punctuation beside any other word.
    before, after = bytes_at(pieces, left - core - 1), bytes_at(pieces, left)
    is_signed = ((core < left) & (before == ord("."))) | (ends_in_break & (after == ord("#")))
    plain, rest = np.flatnonzero(is_plain & ~is_signed), np.flatnonzero(~is_plain | is_signed)
    is_parted = _fit(cores.take(rest), f"^{word}(?:{_PARTING}{word})+$") & ~is_signed[rest]
    parted, rest = rest[is_parted], rest[~is_parted]
    is_unspaced = _fit(cores.take(rest), _UNSPACED_RUNS) & ~is_signed[rest] & (cutting == "words")
    unspaced, odd = rest[is_unspaced], rest[~is_unspaced]
    by_rules, ends_in_break[odd] = _cut_odd(pieces.take(odd), cutting)
    routes = [
        (cores.take(plain), np.zeros(len(plain), np.uint8), np.ones(len(plain), np.int32)),
        _cut_parted(cores.take(parted)),
        _cut_unspaced(cores.take(unspaced)),
        by_rules,
    ]

    words, route_gaps, route_sizes = zip(*routes, strict=True)
    gaps, sizes = np.concatenate(route_gaps).astype(np.uint8), np.concatenate(route_sizes).astype(np.int32)
    starts = offsets_of(sizes)[:-1]
    quick = np.concatenate([plain, parted, unspaced])
    gaps[starts[: len(quick)]] = opening_gaps[quick]
    order = np.argsort(np.concatenate([quick, odd]), kind="stable")
    inside = joined_ranges(starts[order], sizes[order])
    return pa.concat_arrays(words).take(inside), gaps[inside], sizes[order], ends_in_break


def _fit(cores: pa.Array, pattern: str) -> np.ndarray:
    """Compiling one of these patterns takes longer than the rules need for a few pieces."""
    return matching(cores, pattern) if len(cores) > FEW_PIECES else np.zeros(len(cores), bool)


def _cut_parted(cores: pa.Array) -> _Cut:
    words = pc.split_pattern_regex(cores, _PARTING)
    return words.values, np.full(len(words.values), BREAK), np.diff(to_numpy(words.offsets))


def _cut_unspaced(cores: pa.Array) -> _Cut:
    """All in one call to ICU, with a line break after each piece and a tab for punctuation."""
    text = tidy(re.sub(_SIGNS, "\t", "".join(f"{core}\n" for core in cores.to_pylist())))
    parts = pa.array(list(segment(text)) if text else [], TEXT)
    is_end, is_sign = (to_numpy(pc.equal(parts, mark)) for mark in "\n\t")
    is_word = ~is_end & ~is_sign
    gaps = np.where(np.roll(is_sign, 1), BREAK, TOUCHING)[is_word]
    return parts.filter(is_word), gaps, np.diff(np.cumsum(is_word)[is_end], prepend=0)


def _cut_odd(pieces: pa.Array, cutting: Cutting) -> tuple[_Cut, list[bool]]:
    all_words, all_gaps, sizes, ends_in_break = [], [], [], []
    for piece in pieces.to_pylist():
        words, gaps = cut(piece, cutting)
        ends_in_break.append(gaps.pop() == BREAK)
        sizes.append(len(words))
        all_words += words
        all_gaps += gaps
    return (pa.array(all_words, TEXT), np.array(all_gaps), np.array(sizes)), ends_in_break


def with_own_numbers(
    pieces: Pieces, lexicon: Lexicon, ids: np.ndarray, *, language: int = 0, acronyms: ArrayLike = ()
) -> tuple[Pieces, Lexicon]:
    """Give these uses of pieces, and the words in them, numbers of their own, with these traits.

    Everything later goes by a word's number alone. So this is all it takes to tell WHO from a shouted "who",
    or the "die" of a German document from that of an English one. It writes the new numbers to `ids`.
    """
    moved = np.bincount(ids, minlength=len(pieces.texts))
    copied = np.flatnonzero(moved)
    ids[:] = (len(moved) - 1 + np.cumsum(moved > 0))[ids]
    texts = pa.concat_arrays([pieces.texts, pieces.texts.take(copied)])
    frequency = np.append(pieces.frequency - moved, moved[copied])

    inside = joined_ranges(lexicon.starts[copied], lexicon.sizes[copied])
    words, numbers = np.unique(lexicon.piece_words[inside], return_inverse=True)
    sizes = np.append(lexicon.sizes, lexicon.sizes[copied])
    return replace(pieces, texts=texts, frequency=frequency), Lexicon(
        words=pa.concat_arrays([lexicon.words, lexicon.words.take(words)]),
        originals=np.append(lexicon.originals, lexicon.originals[words]),
        languages=np.append(lexicon.languages, np.full(len(words), language, np.uint8)),
        is_acronym=np.append(lexicon.is_acronym, lexicon.is_acronym[words] | np.isin(words, acronyms)),
        starts=offsets_of(sizes).astype(np.int32),
        sizes=sizes,
        ends_in_break=np.append(lexicon.ends_in_break, lexicon.ends_in_break[copied]),
        piece_words=np.append(lexicon.piece_words, (len(lexicon.words) + numbers).astype(np.int32)),
        piece_gaps=np.append(lexicon.piece_gaps, lexicon.piece_gaps[inside]),
    )
