"""The clues that a word's spelling gives to its class, each as the text by which a table lists it."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import TEXT, matching, strings, to_numpy
from wordheft.memo import memoised
from wordheft.text.languages.catalogue import ELISIONS, LANGUAGES
from wordheft.text.languages.word_forms import lemmas_of
from wordheft.text.tokens.stream import Stream, Tokens
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_rules import BREAK

# A dictionary is slow. In the other languages it put only one more word in a hundred right, or fewer.
_WITH_LEMMAS = ("es", "it", "nl", "pl", "pt", "ru")
# In letters.
_ENDINGS, _LEMMA_ENDINGS = (1, 2, 3, 4), (1, 2, 3)
# A capital tells little where a sentence may start, so that is a letter case of its own.
_SMALL, _CAPITAL, _OPENING, _CAPITALS = range(4)
_CASE_NAMES = strings(["<small>", "<capital>", "<opening>", "<capitals>"])


class Spellings(NamedTuple):
    """The distinct spellings in some text. The last one stands for punctuation."""

    # An array for each kind of clue, with null for a spelling that has none of that kind.
    clues: list[pa.Array]
    # The spelling before each position, at it and after it.
    places: tuple[np.ndarray, np.ndarray, np.ndarray]


def spellings_in(vocabulary: Vocabulary, tokens: Tokens, language: str) -> Spellings:
    is_met, is_break = np.bincount(tokens.words) > 0, tokens.gaps == BREAK
    words, numbers = np.flatnonzero(is_met), np.cumsum(is_met)[tokens.words] - 1
    written = vocabulary.words.take(vocabulary.bare[words])
    has_capitals, has_capital = matching(written, r".[\p{Lu}\d]"), matching(written, r"^\p{Lu}")
    cases = np.select([has_capitals, has_capital], [_CAPITALS, _CAPITAL], _SMALL)

    capitals, as_opening = np.flatnonzero(cases == _CAPITAL), np.arange(len(words))
    as_opening[capitals] = len(words) + np.arange(len(capitals))
    words, cases = np.append(words, words[capitals]), np.append(cases, np.full_like(capitals, _OPENING))
    word = np.where(is_break[:-1], as_opening[numbers], numbers)
    before = np.where(is_break[:-1], len(words), np.roll(word, 1))
    after = np.where(is_break[1:], len(words), np.roll(word, -1))

    whole, *others = _clues(vocabulary, words, cases, language)
    clues = [pa.concat_arrays([whole, strings(["<punctuation>"])])]
    clues += [pa.concat_arrays([each, pa.nulls(1, TEXT)]) for each in others]
    return Spellings(clues, (before, word, after))


def _clues(vocabulary: Vocabulary, words: np.ndarray, cases: np.ndarray, language: str) -> list[pa.Array]:
    folded, case = vocabulary.folded.take(vocabulary.bare[words]), _CASE_NAMES.take(cases)
    is_content, letters = ~vocabulary.is_function_word[words], to_numpy(pc.utf8_length(folded))
    beside_clitic = "[^']*$" if language in ELISIONS else "^[^']*"
    clitics = pc.replace_substring_regex(vocabulary.folded.take(words), beside_clitic, "", max_replacements=1)
    clues = [
        folded,
        _clue(~is_content, "<function>"),
        _clue(is_content, case),
        _clue(is_content & (cases != _SMALL), case, "-", _ending(folded, 2)),
        _clue(matching(folded, "-"), "<hyphen>"),
        _clue(vocabulary.bare[words] != words, "<clitic>", clitics),
        *(_clue(is_content & (letters > n), "-", _ending(folded, n)) for n in _ENDINGS),
    ]
    if language in _WITH_LEMMAS:
        lemmas = _lemmas(vocabulary.as_cut, folded.to_pylist(), language)
        is_inflected = is_content & to_numpy(pc.not_equal(lemmas, folded))
        clues += [_clue(is_content, "<lemma>-", _ending(lemmas, n)) for n in _LEMMA_ENDINGS]
        clues.append(_clue(is_inflected, "-", _ending(folded, 2), "<lemma>-", _ending(lemmas, 1)))
    return clues


def _clue(has_it: np.ndarray, *parts: pa.Array | str) -> pa.Array:
    texts = [pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, "")]
    return pc.if_else(has_it, pc.binary_join_element_wise(*texts), pa.scalar(None, TEXT))


def _ending(words: pa.Array, letters: int) -> pa.Array:
    return pc.utf8_slice_codeunits(words, -letters)


def _lemmas(stream: Stream, words: list[str], language: str) -> pa.Array:
    known = _known_lemmas(stream, language)
    new = list(set(words) - known.keys())
    known.update(zip(new, lemmas_of(new, language), strict=True))
    return strings(known[word] for word in words)


@memoised(len(LANGUAGES))
def _known_lemmas(stream: Stream, language: str) -> dict[str, str]:
    return {}
