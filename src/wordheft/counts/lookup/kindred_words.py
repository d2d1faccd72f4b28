"""The terms that are spelled like a word: its other forms, and its misspellings."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import matching, strings, to_numpy
from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.text.languages.frequency_bands import TENFOLD, bands_of
from wordheft.text.languages.word_forms import has_stemmer, plain_stems
from wordheft.text.spelling_variants import each_plain

# In letters. A shorter word begins, or is one slip away from, too many others.
_DISTINCT_WORD, _LONGEST_WORD = 5, 30
# wordfreq's small lists end at a rarity of 6.
_UNLISTED = 6.5


@lru_cache(maxsize=3)
def _everyday_words(language: str | None) -> tuple[pa.Array, np.ndarray]:
    bands = bands_of(language, "small")
    rarity = np.repeat(np.arange(len(bands)) / TENFOLD, list(map(len, bands)))
    return strings(each_plain([word for band in bands for word in band])), np.append(rarity, _UNLISTED)


@dataclass(frozen=True, eq=False)
class KindredWords:
    """It takes words in lower case, and gives terms of one word."""

    counts: Counts

    @cached_property
    def folded(self) -> pa.Array:
        """Each term in lower case, and the empty string for a phrase."""
        vocabulary, terms = self.counts.vocabulary, self.counts.term_index
        return vocabulary.folded.take(vocabulary.commonest_word[terms.units[:, 0]] * ~terms.is_phrase)

    @cached_property
    def rarity(self) -> np.ndarray:
        """Of each term in everyday language: 3 for once in a thousand words, and 6 for once in a million."""
        return self._rarity_of(self.folded)

    def _rarity_of(self, words: pa.Array) -> np.ndarray:
        listed, rarity = _everyday_words(self.counts.language)
        return rarity[to_numpy(pc.index_in(words, listed).fill_null(-1))]

    def stems(self, words: list[str]) -> list[str]:
        language = self.counts.language
        return plain_stems(words, language) if language and has_stemmer(language) else words

    def starting(self, start: str) -> np.ndarray:
        return np.flatnonzero(to_numpy(pc.starts_with(self.folded, start)))

    def forms(self, word: str) -> list[int]:
        """Those with its stem, or that go on from a stem which is too long to be there by chance."""
        near = self.starting(word[:3])
        others = self.folded.take(near).to_pylist()
        stem, *stems = self.stems([word, *others])
        start = stem if len(stem) >= _DISTINCT_WORD else word
        return [
            term
            for term, other, its_stem in zip(near.tolist(), others, stems, strict=True)
            if its_stem == stem or (len(start) >= _DISTINCT_WORD and other.startswith(start))
        ]

    def compounds(self, word: str) -> list[int]:
        """Those that hold it before or after a hyphen."""
        is_part = to_numpy(pc.starts_with(self.folded, f"{word}-")) | to_numpy(
            pc.ends_with(self.folded, f"-{word}")
        )
        return np.flatnonzero(is_part).tolist()

    def misspellings(self, word: str) -> list[int]:
        """With one letter added, left out, changed or swapped. For a misspelling, the right word too."""
        if not _DISTINCT_WORD <= len(word) <= _LONGEST_WORD or any(map(str.isdigit, word)):
            return []
        letters = list(map(re.escape, word))
        slips = [[*letters[:n], ".?", *letters[n + skip :]] for n in range(len(word) + 1) for skip in (0, 1)]
        slips += [[*letters[:n], letters[n + 1], letters[n], *letters[n + 2 :]] for n in range(len(word) - 1)]
        terms = np.flatnonzero(matching(self.folded, f"^(?:{'|'.join(map(''.join, slips))})$"))
        if self.rarity[terms].min(initial=_UNLISTED) < self._rarity_of(strings([word]))[0] == _UNLISTED:
            return terms.tolist()
        df = self.counts.df[terms]
        return terms[(self.rarity[terms] == _UNLISTED) & (df <= max(df.max(initial=0) / 10, 3))].tolist()


@memoised(1)
def kindred_words(counts: Counts) -> KindredWords:
    return KindredWords(counts)
