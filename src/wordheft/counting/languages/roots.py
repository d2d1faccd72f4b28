"""What the forms of a word have in common: a Snowball stem, or a dictionary form (a lemma)."""

from collections.abc import Callable
from functools import cache
from typing import Any

import Stemmer

from wordheft.counting.cutting.rules import fold
from wordheft.counting.languages.catalogue import LANGUAGES

# simplemma's name for a language, where it is not ours.
_DICTIONARIES = {"bs": "hbs", "hr": "hbs", "no": "nb", "sr": "hbs"}
# Snowball's Serbian is written for all three, in either alphabet.
_STEMMERS = {code: name.lower() for code, name in LANGUAGES.items()} | {"bs": "serbian", "hr": "serbian"}
# No dictionary holds a longer word, and searching one for its parts would take long.
_LONGEST_WORD = 60


def has_stemmer(code: str | None) -> bool:
    return _STEMMERS.get(code or "") in Stemmer.algorithms()


def stems_of(words: list[str], code: str) -> list[str]:
    # A stemmer must not be shared between threads, and its cache only slows distinct words down.
    return Stemmer.Stemmer(_STEMMERS[code], 0).stemWords(words)


def has_lemmas(code: str | None) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return code in LANGUAGES and _DICTIONARIES.get(code, code) in SUPPORTED_LANGUAGES


@cache
def _lemmatizer() -> Any:
    from simplemma.strategies import DefaultStrategy

    # German then takes 7 MB in place of 110, and loads in less than half the time.
    return DefaultStrategy(low_memory=True)


def lemmas_of(words: list[str], code: str) -> list[str]:
    """For words in lower case. One that the dictionary cannot place stays as it is."""
    look_up, dictionary = _lemmatizer().get_lemma, _DICTIONARIES.get(code, code)

    @cache
    def lemma(word: str) -> str:
        return (look_up(word, dictionary) if 0 < len(word) <= _LONGEST_WORD else None) or word

    if code == "de":
        return [_german_lemma(word, lemma) for word in words]
    # "meetings" gives "meeting", which gives "meet". Without the second step those two would stay apart.
    return [fold(lemma(lemma(word)), code) for word in words]


def _german_lemma(word: str, lemma: Callable[[str], str]) -> str:
    """Nouns come first, and the dictionary knows them by their capital: *Preise* is no form of *preisen*."""
    noun = fold(lemma(lemma(word.title())))
    # *Mündliche* and *Grüne* are listed as nouns too, but belong with *mündlich* and *grün*.
    adjective = fold(lemma(noun))
    return adjective if noun in (f"{adjective}e", f"{adjective}er", f"{adjective}es") else noun
