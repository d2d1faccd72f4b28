"""What the forms of a word have in common: a stem, a dictionary form, or a Korean noun without particles."""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from threading import Lock
from typing import Any

import Stemmer

from wordheft.text.languages.catalogue import LANGUAGES
from wordheft.text.languages.frequency_bands import bands_of
from wordheft.text.spelling_variants import MAY_VARY, each_plain
from wordheft.text.word_rules import lower_case

# simplemma's name for a language, where it is not ours.
DICTIONARIES = {"bs": "hbs", "hr": "hbs", "no": "nb", "sr": "hbs"}
# Snowball's Serbian is written for all three, in either alphabet.
_STEMMERS = {code: name.lower() for code, name in LANGUAGES.items()} | {"bs": "serbian", "hr": "serbian"}
# Their stemmers, and their dictionaries, need letters and signs that a plain spelling lacks.
_STEMMED_AS_SPELLED, _LISTED_AS_SPELLED = ("ar", "el"), ("ar", "el", "fa", "he", "ro", "ru")
# No dictionary holds a longer word, and searching one for its parts would take long.
_LONGEST_WORD = 60
# In MeCab-ko's tags: nouns, pronouns, numerals, their affixes, and foreign letters, digits and signs.
_NOMINAL = ("N", "XPN", "XSN", "XR", "S")
_PARTICLE, _COPULA = "J", "VCP"
_PLURAL = ("들", "XSN")
# A tagger must not be used by two threads at once.
_lock = Lock()


def has_stemmer(code: str | None) -> bool:
    return _STEMMERS.get(code or "") in Stemmer.algorithms()


def stems_of(words: list[str], code: str) -> list[str]:
    # A stemmer must not be shared between threads, and its cache only slows distinct words down.
    return Stemmer.Stemmer(_STEMMERS[code], 0).stemWords(words)


def plain_stems(folded: list[str], code: str) -> list[str]:
    """The same from plain spelling to plain spelling, so that all the variants of a word have one stem."""
    if code in _STEMMED_AS_SPELLED:
        folded = list(map(_commonest_spellings(code).get, folded, folded))
    return each_plain(stems_of(folded, code))


@cache
def _commonest_spellings(code: str) -> dict[str, str]:
    return _by_plain_spelling([word for band in bands_of(code, "small") for word in band])


def _by_plain_spelling(words: list[str]) -> dict[str, str]:
    """The first of these words for each plain spelling, unless that is the plain spelling itself."""
    first = dict(zip(reversed(each_plain(words)), reversed(words), strict=True))
    return {plain: word for plain, word in first.items() if plain != word}


def has_lemmas(code: str | None) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return code in LANGUAGES and DICTIONARIES.get(code, code) in SUPPORTED_LANGUAGES


@cache
def _lemmatizer() -> Any:
    from simplemma.strategies import DefaultStrategy

    # German then takes 7 MB in place of 110, and loads in less than half the time.
    return DefaultStrategy(low_memory=True)


def lemmas_of(words: list[str], code: str) -> list[str]:
    """For words in lower case. One that the dictionary cannot place stays as it is."""
    look_up, dictionary = _lemmatizer().get_lemma, DICTIONARIES.get(code, code)

    @cache
    def lemma(word: str) -> str:
        return (look_up(word, dictionary) if 0 < len(word) <= _LONGEST_WORD else None) or word

    if code == "de":
        return [_german_lemma(word, lemma) for word in words]
    # "meetings" gives "meeting", which gives "meet". Without the second step those two would stay apart.
    return [lower_case(lemma(lemma(word)), code) for word in words]


def plain_lemmas(folded: list[str], code: str) -> list[str]:
    """The same from plain spelling to plain spelling."""
    if code in _LISTED_AS_SPELLED:
        folded = list(map(_listed_spellings(code).get, folded, folded))
    return each_plain(lemmas_of(folded, code))


@lru_cache(maxsize=2)
def _listed_spellings(code: str) -> dict[str, str]:
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    listed = LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(code)
    varying = [word.lower() for word in filter(MAY_VARY.search, listed)]
    spellings = _by_plain_spelling(varying)
    # Of words that differ only in such signs, the usual one stands for all.
    usual = _commonest_spellings(code)
    for plain in (spellings.keys() - usual.keys()).intersection(listed):
        del spellings[plain]
    is_listed = set(varying).__contains__
    return spellings | {plain: word for plain, word in usual.items() if is_listed(word)}


def _german_lemma(word: str, lemma: Callable[[str], str]) -> str:
    """Nouns come first, and the dictionary knows them by their capital: *Preise* is no form of *preisen*."""
    noun = lower_case(lemma(lemma(word.title())))
    # *Mündliche* and *Grüne* are listed as nouns too, but belong with *mündlich* and *grün*.
    adjective = lower_case(lemma(noun))
    return adjective if noun in (f"{adjective}e", f"{adjective}er", f"{adjective}es") else noun


@cache
def knows_particles() -> bool:
    """Korean particles are taken off by the optional MeCab-ko."""
    return find_spec("mecab_ko") is not None


@cache
def _tagger() -> Any:
    import mecab_ko

    return mecab_ko.Tagger()


def without_particles(word: str) -> str:
    """도서관 for 도서관에서, and 학생 for 학생들은. Any other kind of word stays as it is."""
    if not knows_particles() or len(word) > _LONGEST_WORD or not word.isprintable():
        return word
    with _lock:
        lines = _tagger().parse(word).splitlines()[:-1]
    noun = ""
    for line in lines:
        text, features = line.split("\t")
        tag = features.split(",")[0]
        if noun and (tag.startswith((_PARTICLE, _COPULA)) or (text, tag) == _PLURAL):
            return noun
        if not tag.startswith(_NOMINAL) or "+" in tag:
            break
        noun += text
    return word
