"""Tell a text's language: by its function words where they leave no doubt, and otherwise with py3langid."""

import re
from collections import Counter
from functools import cache
from typing import Any, NamedTuple

import regex

from wordheft.text.languages.catalogue import ELISIONS, LANGUAGES, function_words
from wordheft.text.word_rules import fold

# Varieties that the library tells apart, and that are near enough to a language to share its rules.
_VARIETIES = {"ary": "ar", "arz": "ar", "grc": "el", "hbo": "he", "ltg": "lv", "ms": "id", "nn": "no"}
_VARIETIES |= {"pcm": "en", "sdh": "ku", "wuu": "zh", "yue": "zh"}
# Doubt among these is no doubt that a text is in one of them, and any of their rules will serve it.
_ONE_FAMILY = ("bs", "hr", "sr")
# The library lacks Yiddish, and takes Persian for Arabic if it was typed on an Arabic keyboard.
_MISTAKEN_FOR = {"he": "yi", "ar": "fa"}
# The library's other languages, but for the smallest. It knows them by their codes only.
_NOT_ON_OFFER = """
sq Albanian  am Amharic  as Assamese  az Azerbaijani  ba Bashkir  be Belarusian  br Breton  my Burmese
dz Dzongkha  fo Faroese  fy Frisian  lg Ganda  ka Georgian  gu Gujarati  ht Haitian  ha Hausa  ig Igbo
jv Javanese  kn Kannada  kk Kazakh  km Khmer  rw Kinyarwanda  ky Kyrgyz  lo Lao  ln Lingala  lb Luxembourgish
mg Malagasy  ml Malayalam  mt Maltese  mn Mongolian  oc Occitan  or Odia  om Oromo  ps Pashto  pa Punjabi
qu Quechua  sa Sanskrit  sn Shona  si Sinhala  so Somali  st Sotho  tg Tajik  tt Tatar  te Telugu  tk Turkmen
ug Uyghur  uz Uzbek  cy Welsh  xh Xhosa  yo Yoruba  zu Zulu
"""
_FOREIGN_NAMES: dict[str, str] = dict(re.findall(r"(\w+) (\w+)", _NOT_ON_OFFER))
_TOLD_BY_SCRIPT = ("el", "hy", "ja", "ko", "ta", "th", "zh")
_WORD = regex.compile(r"[\p{L}\p{M}\u200c]+(?:'[\p{L}\p{M}]+)?")
_SURE = 0.4
_LEAST_FUNCTION_SHARE = 0.04
# Function words leave no doubt when so many different ones make up this share, and twice any other list's.
_PLAIN_WORDS, _PLAIN_SHARE, _PLAIN_LEAD = 20, 0.4, 2


class LanguageGuess(NamedTuple):
    code: str
    is_sure: bool


def other_language(text: str, main: str | None) -> str | None:
    """None unless the library is sure of another language on offer than the main one."""
    guess = _guess(text)
    return guess.code if guess.is_sure and guess.code != main and guess.code in LANGUAGES else None


def likeliest_language(text: str) -> str | None:
    """This asks less certainty, since a corpus should have a language if any can be made out."""
    if plain := plain_language(text):
        return plain
    guess = _guess(text)
    return guess.code if _is_borne_out(guess, text) else None


def plain_language(text: str) -> str | None:
    """Many corpora are told here, and are spared the time and memory that the library takes to load."""
    words = Counter(_words(text))
    found = {code: function_words(code).intersection(words) for code in LANGUAGES}
    uses = Counter({code: sum(map(words.__getitem__, each)) for code, each in found.items()})
    (code, most), (_, next_most) = uses.most_common(2)
    least = max(_PLAIN_SHARE * words.total(), _PLAIN_LEAD * next_most)
    return code if len(found[code]) >= _PLAIN_WORDS and most >= least else None


def foreign_language(text: str) -> str | None:
    """The name of the text's language, if the library is sure of one that is not on offer."""
    guess = _guess(text)
    return _FOREIGN_NAMES.get(guess.code) if guess.is_sure else None


def _is_borne_out(guess: LanguageGuess, text: str) -> bool:
    """A library names a language even for a list of names or figures, but prose has function words too."""
    if guess.code not in LANGUAGES:
        return False
    if guess.code in _TOLD_BY_SCRIPT:
        return True
    least, share = (1, _LEAST_FUNCTION_SHARE) if guess.is_sure else (1.5, 2 * _LEAST_FUNCTION_SHARE)
    words = _words(text, guess.code)
    return _uses_of_function_words(words, guess.code) >= max(least, share * len(words))


def _uses_of_function_words(words: list[str], code: str) -> float:
    listed, elision = function_words(code), ELISIONS.get(code)
    # A lone letter may as well be an initial or a variable.
    return sum(
        0.5 if len(word) == 1 and word.isascii() else 1
        for word in words
        if word in listed or (elision and elision.match(word))
    )


def _words(text: str, language: str | None = None) -> list[str]:
    return _WORD.findall(fold(text.replace("’", "'"), language))


def _guess(text: str) -> LanguageGuess:
    chances: Counter[str] = Counter()
    for code, chance in _identifier().rank(text)[:5]:
        chances[_VARIETIES.get(code, code)] += chance
    [(code, chance)] = chances.most_common(1)
    if code in _ONE_FAMILY:
        chance = sum(chances[each] for each in _ONE_FAMILY)
    if code in _MISTAKEN_FOR:
        code = max((code, _MISTAKEN_FOR[code]), key=lambda each: _uses_of_function_words(_words(text), each))
    return LanguageGuess(code, chance >= _SURE)


def unload_library() -> None:
    """Its model takes 70 MB, and half a second to load again."""
    _identifier.cache_clear()


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
