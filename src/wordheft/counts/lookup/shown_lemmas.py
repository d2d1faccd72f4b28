"""Show a word as its dictionary form, where that is a real word and leads back to the same term."""

from collections.abc import Callable
from itertools import takewhile

import numpy as np
import pyarrow as pa

from wordheft.arrays import among, strings
from wordheft.counts.capitals.capital_use import GERMAN, capital_use
from wordheft.counts.capitals.dictionary import band_of, common_words, dictionary_of
from wordheft.counts.counts import Counts
from wordheft.text.languages.frequency_bands import TENFOLD
from wordheft.text.languages.word_forms import lemmas_of
from wordheft.text.units.normaliser import Normaliser, WordKind

# The dictionaries give "thinke" for thinking and "Antonia" for Antonio. Such a form is far rarer.
_MOST_RARER, _MOST_RARER_FOR_NAME = 1.5 * TENFOLD, 0.7 * TENFOLD
# They also give "Polle" for Pollen, so a form that the corpus never writes gets less leeway.
_MOST_RARER_IF_UNWRITTEN = 0.7 * TENFOLD
# The end of the common words, at once in a million, and a little past it.
_COMMON_BAND, _UNLISTED_BAND = 600, 650


class ShownLemmas:
    """A word is looked up when it is first shown."""

    def __init__(self, counts: Counts) -> None:
        self._counts, self._vocabulary = counts, counts.vocabulary
        # None for a word that stays as it is, as the name of a merge does.
        self._lemmas: dict[int, str | None] = dict.fromkeys(
            self._vocabulary.merges.names if self._vocabulary.merges else ()
        )

    def put_in(self, texts: list[str], spelled: np.ndarray) -> list[str]:
        """`spelled` has the words of each text. A phrase stays as it is, or it could not be read."""
        words = np.where(spelled[:, 1:].any(axis=1), 0, spelled[:, 0]).tolist()
        new = {
            word: text for word, text in zip(words, texts, strict=True) if word and word not in self._lemmas
        }
        found: dict[int, str] = {}
        # The dictionary takes "meetings" to "meeting", which reads better than the "meet" that it counts as.
        for lemma_of in (self._listed_lemma, self._counted_lemma):
            found |= self._found_again(self._tried(lemma_of, {w: new[w] for w in new.keys() - found.keys()}))
        self._lemmas |= dict.fromkeys(new) | self._in_use(found, new)
        return [self._lemmas.get(word) or text for word, text in zip(words, texts, strict=True)]

    def _tried(
        self, lemma_of: Callable[[int, str, Normaliser], str], texts: dict[int, str]
    ) -> dict[int, str]:
        lemmas = {}
        for word, text in texts.items():
            normaliser = self._vocabulary.normalisers[self._vocabulary.languages[word]]
            if normaliser.has_lemmas and not text.isupper():
                small, lemma = normaliser.lower(text), normaliser.lower(lemma_of(word, text, normaliser))
                is_name = text != small and normaliser.language != GERMAN
                if lemma and _is_real(lemma, small, normaliser.language, is_name):
                    lemmas[word] = _in_case_of(text, small, lemma)
        return lemmas

    def _in_use(self, lemmas: dict[int, str], texts: dict[int, str]) -> dict[int, str]:
        """Those that the corpus writes, or that other writers do."""
        changed = [lemma for word, lemma in lemmas.items() if lemma != texts[word]]
        if not changed:
            return lemmas
        vocabulary = self._vocabulary
        written = set(vocabulary.words.filter(among(vocabulary.words, changed)).to_pylist())
        return {
            word: lemma
            for word, lemma in lemmas.items()
            if lemma == texts[word]
            or lemma in written
            or _is_used_elsewhere(lemma, texts[word], vocabulary.normalisers[vocabulary.languages[word]])
        }

    def _listed_lemma(self, word: int, text: str, normaliser: Normaliser) -> str:
        listed, small = dictionary_of(normaliser.language), normaliser.lower(text)
        lemma = listed.get(text) or listed.get(small, "")
        return lemma if text == small or lemma[:1].isupper() else ""

    def _counted_lemma(self, word: int, text: str, normaliser: Normaliser) -> str:
        """It may come from a rule, which German compounds need, but which makes "Bate" of Miss Bates."""
        language, small = str(normaliser.language), normaliser.lower(text)
        lemma, listed = lemmas_of([small], language)[0], dictionary_of(language)
        if text == small:
            return lemma if lemma in listed and text not in listed else ""
        return lemma if language == GERMAN or capital_use(self._counts).n_small[word] else ""

    def _found_again(self, lemmas: dict[int, str]) -> dict[int, str]:
        """Those that mean their own unit when they are typed, and no other one in any language."""
        if not lemmas:
            return {}
        vocabulary, words, typed = self._vocabulary, np.array(list(lemmas)), strings(lemmas.values())
        units, fits = vocabulary.unit_of[words], np.ones(len(words), bool)
        for language, normaliser in enumerate(vocabulary.normalisers):
            folded = normaliser.fold_all(typed)
            known = vocabulary.stream.lemmas(normaliser.language)
            keys, kinds = normaliser.classify(typed, folded, np.zeros(len(words), bool), known)
            found, is_own = self._units_with(keys), vocabulary.languages[words] == language
            fits &= np.where(
                is_own, (found == units) & (kinds == WordKind.CONTENT), (found == units) | (found == 0)
            )
            # A typed word is first tried as a key itself.
            as_key = self._units_with(normaliser.plain_all(typed) if normaliser.options.keep_case else folded)
            fits &= (as_key == units) | (as_key == 0)
        return {word: lemmas[word] for word in words[fits].tolist()}

    def _units_with(self, keys: pa.Array) -> np.ndarray:
        with_key = self._vocabulary.index.with_key
        return np.array([with_key(key).get(WordKind.CONTENT, 0) for key in keys.to_pylist()])


def _is_real(lemma: str, word: str, language: str | None, is_name: bool) -> bool:
    bands = common_words(language)
    rarer = bands.get(lemma.casefold(), _UNLISTED_BAND) - bands.get(word.casefold(), _UNLISTED_BAND)
    return rarer <= (_MOST_RARER_FOR_NAME if is_name else _MOST_RARER)


def _is_used_elsewhere(lemma: str, word: str, normaliser: Normaliser) -> bool:
    language = normaliser.language
    of_lemma, of_word = (band_of(normaliser.lower(each), language) for each in (lemma, word))
    if of_word is not None:
        return of_lemma is not None and of_lemma <= max(of_word + _MOST_RARER_IF_UNWRITTEN, _COMMON_BAND)
    return of_lemma is not None or lemma in dictionary_of(language)


def _in_case_of(text: str, small: str, lemma: str) -> str:
    """The letters that they share keep their case, and Ärzte gives Arzt."""
    # The German dictionary has the old spelling Ausschuß.
    if "ß" in lemma and small.startswith(spelled := lemma.replace("ß", "ss")):
        return text[: len(spelled)]
    if same := sum(takewhile(bool, map(str.__eq__, small, lemma))):
        return text[:same] + lemma[same:]
    return lemma if text == small else lemma.capitalize()
