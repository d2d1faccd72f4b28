"""How a word as written becomes the form that is counted, and which forms the filters drop."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.counting.arrays import TEXT, matching, to_numpy
from wordheft.counting.languages import (
    ELISIONS,
    ENDINGS,
    has_lemmas,
    has_stemmer,
    lemmas_of,
    stems_of,
    stop_list,
)
from wordheft.counting.options import WordOptions
from wordheft.counting.rules import cut, fold, tidy


class Kind(IntEnum):
    CONTENT = 0
    STOP_WORD = 1
    NUMBER = 2
    TOO_SHORT = 3


@dataclass(frozen=True, eq=False)
class Spelling:
    options: WordOptions
    language: str | None

    @property
    def list_language(self) -> str | None:
        return {"auto": self.language, "none": None}.get(self.options.stop_words, self.options.stop_words)

    @cached_property
    def stop_list(self) -> frozenset[str]:
        """Every entry in effect, in lower case."""
        words = set(stop_list(self.list_language) if self.list_language else ())
        if self.options.tokens == "sklearn":
            # That rule cuts "doesn't" and "we'll" in two.
            words.update(cut(" ".join(word for word in words if "'" in word), "sklearn")[0])
        words.update(map(self._entry, self.options.extra_stop_words))
        return frozenset(words.difference(map(self._entry, self.options.kept_words)))

    @cached_property
    def _cut_extras(self) -> list[tuple[list[str], list[int]]]:
        entries = self.stop_list.intersection(map(self._entry, self.options.extra_stop_words))
        return [cut(entry, self.options.cutting) for entry in sorted(entries)]

    @cached_property
    def stop_words(self) -> frozenset[str]:
        # "etc." stops "etc", but scikit-learn's cut of "e-mail" must not stop "mail".
        single = [words[0] for words, _ in self._cut_extras if len(words) == 1]
        return self.stop_list.union(single if self.options.tokens == "words" else ())

    @cached_property
    def stop_phrases(self) -> list[tuple[list[str], list[int]]]:
        return [(words, gaps) for words, gaps in self._cut_extras if len(words) > 1]

    def _entry(self, entry: str) -> str:
        return self.fold(" ".join((tidy(entry) if self.options.tokens == "words" else entry).split()))

    def fold(self, text: str) -> str:
        return text.lower() if self.options.tokens == "sklearn" else fold(text, self.language)

    def fold_all(self, words: pa.Array) -> pa.Array:
        # One long string lowers as fast as Arrow would, and by Python's rules.
        joined = pc.binary_join(pa.LargeListArray.from_arrays([0, len(words)], words), pa.scalar(" ", TEXT))
        return pc.split_pattern(pa.array([self.fold(joined[0].as_py())], TEXT), " ").values

    @property
    def elides(self) -> bool:
        """Whether this language's clitics come before the word."""
        return self.language in ELISIONS

    def bare(self, word: str) -> str:
        """Without the l' of l'état or the 's of harbour's."""
        clitic = ELISIONS[str(self.language)] if self.elides else ENDINGS.get(self.language)
        return clitic.sub("", word) if clitic and self.fold(word) not in self.stop_words else word

    def form(self, word: str) -> str:
        return self.bare(word) if self.options.keep_case else self.fold(self.bare(word))

    def kinds(self, folded: pa.Array) -> np.ndarray:
        kinds = np.zeros(len(folded), np.uint8)
        if self.options.tokens == "words":
            single = np.flatnonzero(to_numpy(pc.utf8_length(folded)) == 1)
            is_word = matching(folded.take(single), r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
            kinds[single[~is_word]] = Kind.TOO_SHORT
            numbers = matching(folded, r"^\p{Nd}[\p{Nd}\p{P}]*$")
            kinds[numbers] = Kind.CONTENT if self.options.keep_numbers else Kind.NUMBER
        kinds[among(folded, self.stop_words | {""})] = Kind.STOP_WORD
        return kinds

    @property
    def is_stemmed(self) -> bool:
        return self.has_lemmas or (self.options.stem and has_stemmer(self.language))

    @property
    def has_lemmas(self) -> bool:
        return self.options.lemmas and has_lemmas(self.language)

    def stems(self, forms: list[str]) -> list[str]:
        lowered = list(map(self.fold, forms)) if self.options.keep_case else forms
        if self.has_lemmas:
            roots = list(map(self.fold, lemmas_of(forms, str(self.language))))
        else:
            roots = stems_of(lowered, str(self.language))
        return [
            (stem if form == lower else _in_case_of(form, stem)) or form
            for form, lower, stem in zip(forms, lowered, roots, strict=True)
        ]


def among(words: pa.Array, wanted: frozenset[str]) -> np.ndarray:
    encodable = [word.encode(errors="replace") for word in wanted]
    return to_numpy(pc.is_in(words, pa.array(encodable, TEXT)))


def _in_case_of(form: str, stem: str) -> str:
    return "".join(letter.upper() if form[n : n + 1].isupper() else letter for n, letter in enumerate(stem))
