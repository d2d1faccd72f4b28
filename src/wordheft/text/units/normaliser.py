"""How, in one language, a word comes by its key, and which words the filters drop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from wordheft.arrays import TEXT, among, bytes_at, distinct, matching, strings, to_numpy, utf8
from wordheft.text.languages.catalogue import ELISIONS, ENDINGS, earlier_stop_list, function_words, stop_list
from wordheft.text.languages.word_forms import (
    has_lemmas,
    has_stemmer,
    lemmas_of,
    plain_lemmas,
    plain_stems,
    stems_of,
    without_particles,
)
from wordheft.text.spelling_variants import changed_at_once, plain_spelling, plain_spellings
from wordheft.text.tokens.acronyms import possible_acronyms
from wordheft.text.units.stop_entries import StopEntry, fitting, has_wildcard, stop_entry
from wordheft.text.word_options import WordOptions
from wordheft.text.word_rules import cut, lower_case, tidy

_WORD_OF_ONE_SIGN = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]"
_NUMBER = r"^\p{Nd}[\p{Nd}\p{P}]*$"
_FEW_WORDS = 200
# First bytes in UTF-8.
_BEYOND_LATIN_1, _CYRILLIC, _FIRST_OTHER_DIGITS = 0xC4, (0xD0, 0xD1), 0xD9


class WordKind(IntEnum):
    CONTENT = 0
    STOP_WORD = 1
    NUMBER = 2
    TOO_SHORT = 3


@dataclass(frozen=True, eq=False)
class Normaliser:
    """Nothing here depends on a corpus, so a word has the same key in every corpus."""

    options: WordOptions
    language: str | None
    # Against an older reference, the words that were kept out of it stay out, or they would pass for rare.
    has_earlier_lists: bool = False

    def fold(self, text: str) -> str:
        """In lower case, and with one spelling for all variants."""
        return plain_spelling(self.lower(text)) if self.options.tokens == "words" else self.lower(text)

    def fold_all(self, words: pa.Array) -> pa.Array:
        return self.plain_all(self.lower_all(words))

    def plain_all(self, words: pa.Array) -> pa.Array:
        return plain_spellings(words) if self.options.tokens == "words" else words

    def lower(self, text: str) -> str:
        return text.lower() if self.options.tokens == "sklearn" else lower_case(text, self.language)

    def lower_all(self, words: pa.Array) -> pa.Array:
        """Arrow is quick, and agrees with Python on ASCII, Latin-1 and Russian letters."""
        data, starts = utf8(words)
        rare = np.flatnonzero(data >= _BEYOND_LATIN_1)
        rare = rare[~np.isin(data[rare], _CYRILLIC)]
        is_other = np.full(len(words), self.language == "tr")
        is_other[np.searchsorted(starts, rare, side="right") - 1] = True
        if not is_other.any():
            return pc.utf8_lower(words)
        others = changed_at_once(words.filter(is_other), self.lower)
        return pc.replace_with_mask(pc.utf8_lower(words), pa.array(is_other), others)

    def entry(self, text: str) -> str:
        """A typed word or phrase as it is compared with the stop list."""
        return self.fold(self._tidied(text))

    def _tidied(self, text: str) -> str:
        return " ".join((tidy(text) if self.options.tokens == "words" else text).split())

    @property
    def list_language(self) -> str | None:
        return {"auto": self.language, "none": None}.get(self.options.stop_words, self.options.stop_words)

    @cached_property
    def kept_words(self) -> frozenset[str]:
        return frozenset(map(self.entry, self.options.kept_words))

    @cached_property
    def _built_in_as_written(self) -> frozenset[str]:
        words = set(stop_list(self.list_language) if self.list_language else ())
        if self.list_language and self.has_earlier_lists:
            words |= earlier_stop_list(self.list_language)
        if self.options.tokens == "sklearn":
            # That rule cuts "doesn't" and "we'll" in two.
            words.update(cut(" ".join(word for word in words if "'" in word), "sklearn")[0])
        return frozenset(word for word in words if self.fold(word) not in self.kept_words)

    @cached_property
    def built_in(self) -> frozenset[str]:
        """The stop words in effect that are not the user's own, folded."""
        return frozenset(map(self.fold, self._built_in_as_written))

    @cached_property
    def own_entries(self) -> list[StopEntry]:
        """A term that is stopped under the name that the user gave it is stopped under its old one too."""
        old_names = {self.entry(new): old for old, new in self.options.renames}
        listed = [text for text in self.options.extra_stop_words if self.entry(text) not in self.kept_words]
        entries = [stop_entry(text, self.options.cutting) for text in listed]
        return entries + [
            replace(stop_entry(old, self.options.cutting), listed=text)
            for text in listed
            if (old := old_names.get(self.entry(text)))
        ]

    @cached_property
    def stop_list(self) -> frozenset[str]:
        """Every entry in effect, in lower case."""
        return self._built_in_as_written.union(self.lower(self._tidied(e.text)) for e in self.own_entries)

    @cached_property
    def _own_words(self) -> frozenset[str]:
        words = {self.entry(entry.text) for entry in self.own_entries}
        # "etc." stops "etc", but scikit-learn's cut of "e-mail" must not stop "mail".
        if self.options.tokens == "words":
            words.update(self.fold(entry.words[0]) for entry in self.own_entries if len(entry.words) == 1)
        return frozenset(words)

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return self.built_in | self._own_words

    @cached_property
    def stop_phrases(self) -> list[StopEntry]:
        return [entry for entry in self.own_entries if len(entry.words) > 1]

    @cached_property
    def _wildcards(self) -> list[str]:
        single = (entry.words[0] for entry in self.own_entries if len(entry.words) == 1)
        return [self.fold(word) for word in single if has_wildcard(word)]

    @cached_property
    def _function_words(self) -> frozenset[str]:
        return function_words(self.language) if self.language else frozenset()

    @cached_property
    def _spared_acronyms(self) -> frozenset[str]:
        """In lower case. The user's own "who" means WHO only if the pronoun is stopped already."""
        in_capitals = {self.fold(entry.text) for entry in self.own_entries if entry.text.isupper()}
        return (self.built_in ^ (self._own_words & self._function_words)) - in_capitals

    @cached_property
    def _stopped_roots(self) -> frozenset[str]:
        """A function word stops only itself, or a list with "being" on it would remove "beings"."""
        words = strings(word for word in self._own_words - self._function_words if " " not in word)
        return frozenset(self.roots(words.to_pylist()))

    def entries_stopping(self, texts: Sequence[str]) -> list[StopEntry]:
        """The user's own entries that remove any of these words or phrases as a whole."""
        typed = [stop_entry(text, self.options.cutting, has_wildcards=False) for text in texts]
        typed = [each for each in typed if self.entry(each.text) not in self.kept_words]
        return [entry for entry in self.own_entries if any(self._stops(entry, each) for each in typed)]

    def _stops(self, entry: StopEntry, typed: StopEntry) -> bool:
        if self.entry(entry.text) == self.entry(typed.text):
            return True
        is_cut_apart = self.options.tokens == "sklearn" and len(entry.words) == 1 and not entry.has_wildcard
        if len(entry.words) != len(typed.words) or not entry.words:
            return False
        if is_cut_apart and self.fold(entry.words[0]) != self.entry(entry.text):
            return False
        return all(map(self._stands_for, map(self.fold, entry.words), map(self.fold, typed.words)))

    def _stands_for(self, listed: str, word: str) -> bool:
        if has_wildcard(listed):
            return bool(fitting(strings([word]), [listed])[0])
        if listed == word or not self.has_roots or listed in self._function_words or word in self.built_in:
            return listed == word
        return len(set(self.roots([listed, word]))) == 1

    @property
    def elides(self) -> bool:
        """Whether this language's clitics come before the word."""
        return self.language in ELISIONS

    def bare(self, word: str) -> str:
        """Without the l' of l'état, the 's of harbour's, or a Korean particle."""
        if "'" not in word and self.language != "ko":
            return word
        if self.fold(word) in self.stop_words and word not in possible_acronyms():
            return word
        if self.language == "ko" and self.options.tokens == "words":
            return without_particles(word)
        clitic = ELISIONS[str(self.language)] if self.elides else ENDINGS.get(self.language)
        return clitic.sub("", word) if clitic else word

    @property
    def has_lemmas(self) -> bool:
        return self.options.lemmas and has_lemmas(self.language)

    @property
    def has_roots(self) -> bool:
        """Whether the forms of a word are merged, by stem or by dictionary form."""
        return self.has_lemmas or (self.options.stem and has_stemmer(self.language))

    def roots(self, folded: list[str], known_lemmas: dict[str, str] | None = None) -> list[str]:
        """Lemmas are slow to look up, so those that are found are added to the known ones."""
        language, is_plain = str(self.language), self.options.tokens == "words"
        if not self.has_lemmas:
            stems = (plain_stems if is_plain else stems_of)(folded, language)
            return [stem or word for stem, word in zip(stems, folded, strict=True)]
        known = {} if known_lemmas is None else known_lemmas
        new = [word for word in folded if word not in known]
        known.update(zip(new, (plain_lemmas if is_plain else lemmas_of)(new, language), strict=True))
        return [known[word] for word in folded]

    def classify(
        self,
        bare: pa.Array,
        folded: pa.Array,
        is_acronym: np.ndarray,
        known_lemmas: dict[str, str] | None = None,
    ) -> tuple[pa.Array, np.ndarray]:
        """The key and the kind of words without their clitics, given as written and folded."""
        kinds, is_spared = self.kinds(folded), is_acronym.copy()
        if is_acronym.any():
            acronyms = folded.filter(is_acronym)
            is_spared[is_acronym] = among(acronyms, self._spared_acronyms) & ~self._fits_wildcard(acronyms)
            kinds[is_spared] = WordKind.CONTENT
        keys = self.plain_all(bare) if self.options.keep_case else folded
        if not self.has_roots:
            return keys, kinds

        has_root = (kinds == WordKind.CONTENT) & ~is_spared
        words, numbers = distinct(folded.filter(has_root))
        roots = pa.array(self.roots(words.to_pylist(), known_lemmas), TEXT).take(numbers)
        if self._own_words:
            is_stopped = among(roots, self._stopped_roots) & ~among(words, self.kept_words)[numbers]
            stopped = np.flatnonzero(has_root)[is_stopped]
            kinds[stopped], has_root[stopped], roots = WordKind.STOP_WORD, False, roots.filter(~is_stopped)
        if self.options.keep_case:
            roots = pa.array(map(_in_case_of, bare.filter(has_root).to_pylist(), roots.to_pylist()), TEXT)
        return pc.replace_with_mask(keys, pa.array(has_root), roots), kinds

    def classify_typed(self, words: list[str]) -> list[tuple[str, WordKind]]:
        """The same for words by themselves, where capitals are enough to make an acronym."""
        bare = strings(map(self.bare, words))
        is_acronym = np.array(
            [self.options.tokens == "words" and w in possible_acronyms() for w in words], bool
        )
        keys, kinds = self.classify(bare, self.fold_all(bare), is_acronym)
        return list(zip(keys.to_pylist(), map(WordKind, kinds.tolist()), strict=True))

    def kinds(self, folded: pa.Array) -> np.ndarray:
        kinds = np.zeros(len(folded), np.uint8)
        if self.options.tokens == "words":
            single = np.flatnonzero(to_numpy(pc.utf8_length(folded)) == 1)
            kinds[single[~_fit(_WORD_OF_ONE_SIGN, folded.take(single))]] = WordKind.TOO_SHORT
            first = bytes_at(folded, 0)
            digits = np.flatnonzero((first <= ord("9")) | (first >= _FIRST_OTHER_DIGITS))
            numbers = digits[_fit(_NUMBER, folded.take(digits))]
            kinds[numbers] = WordKind.CONTENT if self.options.keep_numbers else WordKind.NUMBER
        kinds[to_numpy(pc.is_in(folded, self._stop_word_array))] = WordKind.STOP_WORD
        kinds[self._fits_wildcard(folded)] = WordKind.STOP_WORD
        return kinds

    def _fits_wildcard(self, folded: pa.Array) -> np.ndarray:
        fits = fitting(folded, self._wildcards)
        return fits & ~among(folded, self.kept_words) if fits.any() else fits

    @cached_property
    def _stop_word_array(self) -> pa.Array:
        return strings(self.stop_words | {""})


def _fit(pattern: str, words: pa.Array) -> np.ndarray:
    """Arrow compiles a pattern at every call, which takes longer than Python needs for a few words."""
    if len(words) > _FEW_WORDS:
        return matching(words, pattern)
    return np.array([bool(regex.search(pattern, word)) for word in words.to_pylist()], bool)


def _in_case_of(word: str, root: str) -> str:
    if word.islower():
        return root
    return "".join(letter.upper() if word[n : n + 1].isupper() else letter for n, letter in enumerate(root))
