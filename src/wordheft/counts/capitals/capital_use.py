"""Where a capital was the writer's own choice: within a sentence, and outside headings in Title Case.

This goes by pieces and their first words, which is several times quicker than going by tokens.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from wordheft.arrays import distinct, in_threads, matching, sorted_once, to_numpy
from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.text.sentences import ABBREVIATED
from wordheft.text.tokens.stream import Stream
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_rules import BREAK

# Its nouns have a capital, and its headings have no more capitals than its sentences.
GERMAN = "de"
# Any line may be a heading or a verse, so a sentence is not trusted to go on over a line break.
_GOES_ON = r"""(?:[\pL\pM]|[,;])["'”’»]?[ \xa0]+$"""
_TITLE = rf"^\PL?(?:{ABBREVIATED})\.[ \xa0\r\n]+$"
_CAPITAL, _SMALL_CONTENT, _NO_TITLE_CASE, _OPENED, _PAUSES, _CLOSES = (np.uint8(1 << n) for n in range(6))


class CapitalUse:
    """Words that differ only in their letter case, or by a clitic, are one *form*."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        words, lexicon = vocabulary.words.take(vocabulary.bare), vocabulary.stream.lexicon
        # Of each word, without its clitic. One with a capital has small letters too, or is a single letter.
        opens_large = to_numpy(pc.utf8_is_upper(pc.utf8_slice_codeunits(words, 0, 1)))
        is_upper = to_numpy(pc.utf8_is_upper(words)) & (to_numpy(pc.utf8_length(words)) > 1)
        self.has_capital = opens_large & ~is_upper
        self.is_small = to_numpy(pc.utf8_is_lower(words))
        is_german = np.array([each.language == GERMAN for each in vocabulary.normalisers])
        self.is_german = is_german[vocabulary.languages]
        folded, numbers = distinct(vocabulary.folded.take(vocabulary.bare))
        self.form_of = numbers + len(folded) * vocabulary.languages.astype(np.int64)
        self.frequency = vocabulary.frequency()
        # Of each piece.
        self.first_word = vocabulary.bare[np.append(lexicon.piece_words, 0)[lexicon.starts[:-1]]]
        self.first_word[lexicon.sizes == 0] = 0
        is_content = ~vocabulary.is_function_word
        of_words = _CAPITAL * self.has_capital | _SMALL_CONTENT * (self.is_small & is_content)
        self._signs = (of_words | _NO_TITLE_CASE * self.is_german)[self.first_word]
        self._signs |= _punctuation(vocabulary.stream.whole or vocabulary.stream)

    def per_form(self, of_words: np.ndarray) -> np.ndarray:
        """For each word, the sum over the words of its form."""
        return np.bincount(self.form_of, of_words)[self.form_of]

    @cached_property
    def n_chosen(self) -> np.ndarray:
        """For each word, how often its form has a capital by choice."""
        of_words = np.zeros(len(self.form_of))
        for ids, places in self.chosen_capitals():
            np.add.at(of_words, self.first_word.take(ids.take(places)), 1.0)
        return self.per_form(of_words)

    @cached_property
    def n_small(self) -> np.ndarray:
        """For each word, how often its form is in small letters."""
        return self.per_form(self.frequency * self.is_small)

    @cached_property
    def is_mostly_capital(self) -> np.ndarray:
        """For each word, whether its form has a capital by choice more often than it is small."""
        return self.n_chosen > self.n_small

    def opens_by_choice(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Whether each of these first words has its capital by choice anywhere before the second.

        It is false for a German noun, which has its capital before any word.
        """
        bare, pairs = self.vocabulary.bare, self._chosen_pairs
        wanted = bare[first].astype(np.int64) << 32 | bare[second]
        return np.asarray(pairs.take(np.searchsorted(pairs, wanted), mode="clip") == wanted)

    @cached_property
    def _chosen_pairs(self) -> np.ndarray:
        parts, may_be_small = [np.array([-1])], ~self.is_german | ~self.is_mostly_capital
        for ids, chosen in self.chosen_capitals():
            places = chosen[may_be_small[self.first_word[ids[chosen]]]]
            first, second = (self.first_word[ids.take(places + n, mode="clip")] for n in (0, 1))
            parts.append(sorted_once(first.astype(np.int64) << 32 | second))
        return sorted_once(np.concatenate(parts))

    def chosen_capitals(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each batch of documents its pieces, and the places among them of the capitals by choice."""
        return in_threads(self._chosen_in, self.vocabulary.stream.batches)

    def _chosen_in(self, documents: range) -> tuple[np.ndarray, np.ndarray]:
        ids, starts = self.vocabulary.stream.pieces.of(documents)
        signs = self._signs.take(ids)
        opens = np.append(True, signs & _CLOSES != 0)
        # As in: she said, "Prolonged…
        opens[1:-1] |= (signs[1:] & _OPENED != 0) & (signs[:-1] & _PAUSES != 0)
        opens[starts] = True
        edges = np.flatnonzero(opens)
        is_prose = np.bitwise_or.reduceat(signs, edges[:-1]) & (_SMALL_CONTENT | _NO_TITLE_CASE) != 0
        return ids, np.flatnonzero(
            (signs & _CAPITAL != 0) & ~opens[:-1] & np.repeat(is_prose, np.diff(edges))
        )


@memoised(1)
def _punctuation(stream: Stream) -> np.ndarray:
    """For each piece, whether it has punctuation before it, any after it, or such as may end a sentence."""
    lexicon, texts = stream.lexicon, stream.pieces.texts
    is_opened = lexicon.piece_gaps.take(lexicon.starts[:-1], mode="clip") == BREAK
    closes = ~matching(texts, f"{_GOES_ON}|{_TITLE}")
    return np.asarray(_OPENED * is_opened | _PAUSES * lexicon.ends_in_break | _CLOSES * closes)


@memoised(1)
def capital_use(counts: Counts) -> CapitalUse:
    return CapitalUse(counts.vocabulary)
