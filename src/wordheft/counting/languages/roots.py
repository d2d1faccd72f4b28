"""What the forms of a word have in common: a Snowball stem, or a dictionary form (a lemma)."""

from functools import cache
from typing import Any

import Stemmer

from wordheft.counting.languages.catalogue import LANGUAGES

# simplemma's name for a language, where it is not ours.
_DICTIONARIES = {"hr": "hbs", "no": "nb", "sr": "hbs"}
# No dictionary holds a longer word, and searching one for its parts would take long.
_LONGEST_WORD = 60


def has_stemmer(code: str | None) -> bool:
    return code in LANGUAGES and LANGUAGES[code].lower() in Stemmer.algorithms()


def stems_of(words: list[str], code: str) -> list[str]:
    # A stemmer must not be shared between threads, and its cache only slows distinct words down.
    return Stemmer.Stemmer(LANGUAGES[code].lower(), 0).stemWords(words)


def has_lemmas(code: str | None) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return code in LANGUAGES and _DICTIONARIES.get(code, code) in SUPPORTED_LANGUAGES


@cache
def _lemmatizer() -> Any:
    from simplemma.strategies import DefaultStrategy

    # German then takes 7 MB in place of 110, and loads in less than half the time.
    return DefaultStrategy(low_memory=True)


def lemmas_of(words: list[str], code: str) -> list[str]:
    """Letter case matters: *Fragen* gives *Frage*, and *fragen* itself. An unknown word stays as it is."""
    look_up, dictionary = _lemmatizer().get_lemma, _DICTIONARIES.get(code, code)

    @cache
    def lemma(word: str) -> str:
        return (look_up(word, dictionary) if 0 < len(word) <= _LONGEST_WORD else None) or word

    # "meetings" gives "meeting", which gives "meet". Without the second step those two would stay apart.
    return [lemma(lemma(word)) for word in words]
