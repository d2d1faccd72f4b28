"""Cut each distinct piece into words: plain ones with Arrow's kernels, the odd rest by the Python rules."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.counting.arrays import TEXT, distinct, in_threads, matching, offsets_of, spread, to_numpy
from wordheft.counting.rules import BLANKS, BREAK, SPACE, Cutting, cut
from wordheft.progress import Progress

_PIECES_AT_ONCE = 20_000
_PUNCTUATION = ".,;:!?\"'()[]{}<>*-–—…„“”‚‘’«»‹›¿¡%§$€£#|।،؛؟"
_TRAILING_SPACE = BLANKS + "\xa0"

# Latin, Greek, Cyrillic, Hebrew, Arabic, Devanagari and Hangul letters that the rules leave as they are.
PLAIN_LETTERS = "0-9A-Za-zÀ-ÖØ-öø-įıĴ-žƠ-ưȘ-țḀ-ẕẠ-ỹΆΈ-ΊΌΎ-ΡΤ-ώЀ-џҐґא-תء-ؿف-يٱ-ۓऄ-ह가-힣"
PLAIN_MARKS = "\u0901-\u0903\u093e-\u094d"
_RUN = f"[{PLAIN_LETTERS}İΣ][{PLAIN_LETTERS}İΣ{PLAIN_MARKS}]*"
_PLAIN_WORD = f"(?:{_RUN}(?:[-']{_RUN})*|[0-9]+(?:[.,][0-9]+)+)"
_PLAIN_SKLEARN_WORD = f"[{PLAIN_LETTERS}]{{2,}}"


@dataclass(frozen=True, eq=False)
class Lexicon:
    """For each piece, a run of entries: one for each of its words."""

    words: pa.Array  # distinct and as written; word 0 is the empty string, which stands for no word
    starts: np.ndarray
    sizes: np.ndarray
    ends_in_break: np.ndarray
    entry_words: np.ndarray
    entry_gaps: np.ndarray


def cut_pieces(pieces: pa.Array, cutting: Cutting, progress: Progress) -> Lexicon:
    jobs = [pieces.slice(start, _PIECES_AT_ONCE) for start in range(0, len(pieces) + 1, _PIECES_AT_ONCE)]
    parts = []
    for part in in_threads(lambda some: _cut_some(some, cutting), jobs):
        parts.append(part)
        progress(len(parts) / len(jobs), "Cutting the text into words")
    written, *columns = zip(*parts, strict=True)
    gaps, sizes, ends_in_break = map(np.concatenate, columns)
    words, ids = distinct(pa.concat_arrays([pa.array([""], TEXT), *written]))
    return Lexicon(words, offsets_of(sizes).astype(np.int32), sizes, ends_in_break, ids[1:], gaps)


def _cut_some(pieces: pa.Array, cutting: Cutting) -> tuple[pa.Array, np.ndarray, np.ndarray, np.ndarray]:
    unspaced = pc.utf8_rtrim(pieces, _TRAILING_SPACE)
    unclosed = pc.utf8_rtrim(unspaced, _PUNCTUATION)
    cores = pc.utf8_ltrim(unclosed, _PUNCTUATION)
    whole, left, core = (to_numpy(pc.binary_length(each)) for each in (unspaced, unclosed, cores))
    ends_in_break = left < whole
    word = _PLAIN_WORD if cutting == "words" else _PLAIN_SKLEARN_WORD
    odd = np.flatnonzero(~matching(cores, f"^{word}(?:/{word})*$"))
    plain = pc.split_pattern(cores, "/")
    plain_starts = to_numpy(plain.offsets)
    plain_gaps = np.full(len(plain.values), BREAK)
    plain_gaps[plain_starts[:-1][core == left]] = SPACE

    odd_words, odd_gaps, odd_sizes, odd_ends = [], [], [], []
    for piece in pieces.take(odd).to_pylist():
        words, gaps = cut(piece, cutting)
        odd_ends.append(gaps.pop() == BREAK)
        odd_sizes.append(len(words))
        odd_words += words
        odd_gaps += gaps
    sizes, starts = np.diff(plain_starts), plain_starts[:-1].copy()
    sizes[odd] = odd_sizes
    starts[odd] = len(plain.values) + offsets_of(sizes[odd])[:-1]
    ends_in_break[odd] = odd_ends

    source = spread(starts, sizes)
    all_words = pa.concat_arrays([plain.values, pa.array(odd_words, TEXT)])
    all_gaps = np.concatenate([plain_gaps, odd_gaps]).astype(np.uint8)
    return all_words.take(source), all_gaps[source], sizes, ends_in_break
