"""What the tables, the language at large and the rest of its own document tell of each word, in degrees.

Each measure is scaled to reach about 1 or 2, so that the fit's penalty treats them alike.
"""

from __future__ import annotations

from functools import cache, cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import strings, to_numpy
from wordheft.text.languages.frequency_bands import TENFOLD, bands_of
from wordheft.text.languages.word_forms import stems_of
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_classes.clues import spellings_in
from wordheft.text.word_classes.tables import ROLES, table_of
from wordheft.text.word_classes.traits import Context, Trait
from wordheft.text.word_rules import BREAK

_SUREST_ODDS = 6
# In letters, and in words.
_LONGEST_WORD, _LONGEST_SALUTATION = 14, 5


def chance(odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-odds, dtype=float))


class Measures:
    """For each position of some documents. A model names a measure as its attribute here."""

    def __init__(
        self, vocabulary: Vocabulary, tokens: Tokens, context: Context, language: str | None
    ) -> None:
        self._vocabulary, self._tokens, self._context = vocabulary, tokens, context
        self._language = str(language)
        self._follows_content, self._is_content, self._precedes_content = context.have(Trait.CONTENT)

    def at(self, place: str, name: str) -> np.ndarray:
        """A measure of the content word in that place, and 0 where there is none."""
        values = np.asarray(getattr(self, name), np.float32)
        if place == "function":
            return values * ~self._is_content
        if place == "word":
            return values * self._is_content
        step, is_there = (1, self._follows_content) if place == "before" else (-1, self._precedes_content)
        return np.roll(values, step) * is_there

    def stem_numbers(self, listed: pa.Array) -> np.ndarray:
        """The place of each content word's stem among these, or -1."""
        words, numbers = self._distinct_words
        places = pc.index_in(strings(stems_of(words.to_pylist(), self._language)), listed).fill_null(-1)
        return np.where(self._is_content, to_numpy(places)[numbers], -1)

    @cached_property
    def _table_odds(self) -> dict[str, np.ndarray]:
        table = table_of(self._language)
        assert table is not None
        odds = table.odds(spellings_in(self._vocabulary, self._tokens, self._language))
        return dict(zip(ROLES, odds.clip(-_SUREST_ODDS, _SUREST_ODDS), strict=True))

    @property
    def table_outside(self) -> np.ndarray:
        return self._table_odds["outside"] / 2

    @property
    def table_ends(self) -> np.ndarray:
        return self._table_odds["ends"] / 2

    @property
    def table_starts(self) -> np.ndarray:
        return self._table_odds["starts"] / 2

    @property
    def table_joins(self) -> np.ndarray:
        return self._table_odds["joins"] / 2

    @cached_property
    def commonness(self) -> np.ndarray:
        """In the language at large: the logarithm of its uses in 100,000 words."""
        listed, commonness = _commonness(self._language)
        words, numbers = self._distinct_words
        return commonness[to_numpy(pc.index_in(words, listed).fill_null(-1))][numbers]

    @property
    def letters(self) -> np.ndarray:
        words, numbers = self._distinct_words
        return (to_numpy(pc.utf8_length(words)).clip(max=_LONGEST_WORD)[numbers] - _LONGEST_WORD / 2) / 3

    @property
    def acronym_follows(self) -> np.ndarray:
        """As in "support vector machine (SVM)"."""
        is_last = np.diff(self._documents, append=-1) != 0
        is_next = np.roll(self._context.have(Trait.ACRONYM)[1], -1) & ~is_last
        return 2 * (is_next & self._context.have(Trait.PUNCTUATION)[2])

    @property
    def in_salutation(self) -> np.ndarray:
        """A few words between punctuation with a form of address among them, as in "…, President Truman,"."""
        clauses = np.cumsum(self._tokens.gaps[:-1] == BREAK)
        has_address = np.bincount(clauses, self._context.have(Trait.ADDRESS)[1]) > 0
        return (has_address & (np.bincount(clauses) <= _LONGEST_SALUTATION))[clauses]

    @cached_property
    def mentions(self) -> np.ndarray:
        return np.log(self._count) / 2

    @property
    def recurs(self) -> np.ndarray:
        return self._count > 1

    @property
    def pair_recurs(self) -> np.ndarray:
        """Together with the word before it."""
        return self._pair_repeats > 0

    @cached_property
    def pair_share(self) -> np.ndarray:
        """How many of its mentions repeat that pair."""
        return 2 * self._pair_repeats / self._count

    @cached_property
    def pair_share_of_first(self) -> np.ndarray:
        return 2 * self._pair_repeats / np.roll(self._count, 1)

    @property
    def usually_outside(self) -> np.ndarray:
        return 2 * self._mean_of_mentions(self._outside)

    @property
    def usually_last(self) -> np.ndarray:
        ends = chance(self._table_odds["ends"]) * (1 - self._outside)
        return 2 * self._mean_of_mentions(ends * ~self._precedes_content)

    @property
    def usually_first(self) -> np.ndarray:
        return 2 * self._mean_of_mentions(~self._follows_content)

    @cached_property
    def _outside(self) -> np.ndarray:
        return chance(self._table_odds["outside"])

    @cached_property
    def _distinct_words(self) -> tuple[pa.Array, np.ndarray]:
        numbers, words = pd.factorize(self._tokens.words)
        return self._vocabulary.folded.take(self._vocabulary.bare[words]), numbers

    @cached_property
    def _documents(self) -> np.ndarray:
        return np.repeat(np.arange(len(self._tokens.starts) - 1), np.diff(self._tokens.starts))

    @cached_property
    def _in_document(self) -> np.ndarray:
        """A number that the mentions of one word in one document share."""
        return pd.factorize(self._documents << 32 | self._vocabulary.unit_of[self._tokens.words])[0]

    @cached_property
    def _count(self) -> np.ndarray:
        return np.bincount(self._in_document)[self._in_document]

    def _mean_of_mentions(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self._in_document, values)[self._in_document] / self._count

    @cached_property
    def _pair_repeats(self) -> np.ndarray:
        words, seconds = self._in_document, np.flatnonzero(self._follows_content & self._is_content)
        pairs, _ = pd.factorize(words[seconds - 1] << 32 | words[seconds])
        repeats = np.zeros(len(words))
        repeats[seconds] = np.bincount(pairs)[pairs] - 1
        return repeats


@cache
def _commonness(language: str) -> tuple[pa.Array, np.ndarray]:
    """The words that are used at least once in a million, with a last value for all others."""
    bands = bands_of(language, "small")
    commonness = np.repeat(5 - np.arange(len(bands)) / TENFOLD, list(map(len, bands))).clip(max=2)
    return strings(word for band in bands for word in band), np.append(commonness, -1.5)
