"""Take off a capital that a term has only because a sentence or a heading starts with it."""

import re

import numpy as np

from wordheft.counts.capitals.capital_use import GERMAN, capital_use
from wordheft.counts.capitals.dictionary import dictionary_of
from wordheft.counts.counts import Counts


class SentenceCapitals:
    """A word is judged when it is first shown, since most never are and the dictionaries are slow."""

    def __init__(self, counts: Counts) -> None:
        self._counts, self._vocabulary = counts, counts.vocabulary
        # The name of a merge is the user's own spelling.
        self._is_small = dict.fromkeys(
            self._vocabulary.merges.names if self._vocabulary.merges else (), False
        )

    def taken_off(self, texts: list[str], spelled: np.ndarray) -> list[str]:
        """`spelled` has the words of each text."""
        rows = np.flatnonzero([text[:1].isupper() for text in texts])
        if not len(rows):
            return texts
        use, texts, spelled = capital_use(self._counts), list(texts), np.abs(spelled[rows])
        # A word that has its capital mostly by choice keeps it, and most do.
        is_small = ~use.is_mostly_capital[spelled[:, 0]]
        is_small[is_small] = list(map(self._is_small_by_itself, spelled[is_small, 0].tolist()))
        if spelled.shape[1] > 1:
            before_noun = use.is_german[spelled[:, 0]] & use.has_capital[spelled[:, 1]]
            unknown = np.flatnonzero(before_noun & ~is_small & (use.n_chosen[spelled[:, 0]] == 0))
            is_small[unknown] = list(
                map(_is_adjective, self._vocabulary.words.take(spelled[unknown, 0]).to_pylist())
            )
        if len(phrases := np.flatnonzero(is_small & spelled[:, 1:].any(axis=1))):
            first, rest = spelled[phrases, 0], spelled[phrases, 1:]
            # "New York" keeps its capital although "new" has none, and so does "the House rules".
            goes_on_large = use.has_capital[rest].any(axis=1) & ~use.is_german[first]
            is_small[phrases] = ~goes_on_large & ~use.opens_by_choice(first, rest[:, 0])
        languages = self._vocabulary.languages[spelled[is_small, 0]]
        for row, language in zip(rows[is_small].tolist(), languages.tolist(), strict=True):
            texts[row] = self._vocabulary.normalisers[language].lower(texts[row][0]) + texts[row][1:]
        return texts

    def _is_small_by_itself(self, word: int) -> bool:
        if word not in self._is_small:
            self._is_small[word] = self._judged(word)
        return self._is_small[word]

    def _judged(self, word: int) -> bool:
        use, vocabulary = capital_use(self._counts), self._vocabulary
        text, normaliser = vocabulary.words[word].as_py(), vocabulary.normalisers[vocabulary.languages[word]]
        small = normaliser.lower(text)
        if not use.has_capital[word] or not text.endswith(small[1:]):
            return False
        if use.n_small[word] or vocabulary.is_function_word[word]:
            return True
        listed = dictionary_of(normaliser.language)
        if text in listed:
            return listed[text].islower()
        return all(
            listed.get(part, "").islower() for part in ([small] if small in listed else small.split("-"))
        )


def _is_adjective(word: str) -> bool:
    """The German dictionary also lists many as nouns, such as the *Steigende* of *steigende Mieten*."""
    listed, small = dictionary_of(GERMAN), word.lower()
    stem = re.sub("e[mnrs]?$", "", small)
    return (
        word.istitle()
        and stem != small
        and small in listed
        and listed.get(stem, "").islower()
        and listed[small] in (stem, listed[stem])
    )
