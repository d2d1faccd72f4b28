"""Tell a text's language."""

from functools import cache
from typing import Any, NamedTuple

import regex

from wordheft.counting.cutting.rules import fold
from wordheft.counting.languages.catalogue import ELISIONS, LANGUAGES, stop_list

# The libraries' codes, where they are not ours. Malay is near enough to Indonesian to share its list.
_CODES = {"iw": "he", "ms": "id", "nn": "no", "sr-ME": "sr", "zh-Hant": "zh"}
_TOLD_BY_SCRIPT = ("el", "hy", "ja", "ko", "ta", "th", "zh")
# CLD2 refuses a text that holds one of these.
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]")
_WORD = regex.compile(r"[\p{L}\p{M}\u200c]+(?:'[\p{L}\p{M}]+)?")
_LEAST_FUNCTION_SHARE = 0.04


class Guess(NamedTuple):
    code: str
    name: str
    is_sure: bool


def other_language(text: str, main: str | None) -> str | None:
    """None unless the library is sure of another language than the main one, and the text bears it out."""
    guess = _guess(text)
    if not guess.is_sure or guess.code == main or not _is_borne_out(guess, text):
        return None
    if main is None or guess.code in _TOLD_BY_SCRIPT or not stop_list(guess.code):
        return guess.code
    # One such word may be a name, as in "Dr. de Maizière".
    words = set(_words(text, guess.code)) & stop_list(guess.code)
    return guess.code if len(words) > 1 and words - stop_list(main) else None


def likeliest_language(text: str) -> str | None:
    """This asks less certainty, since a corpus should have a language if any can be made out."""
    guesses = (_guess(text), _guess(text, at_any_price=True), Guess("en", "English", False))
    return next((guess.code for guess in guesses if _is_borne_out(guess, text)), None)


def foreign_language(text: str) -> str | None:
    """The name of the text's language, if the library is sure of one that is not on offer."""
    guess = _guess(text)
    return guess.name if guess.is_sure and guess.code not in LANGUAGES else None


def _is_borne_out(guess: Guess, text: str) -> bool:
    """A library names a language even for a list of names or figures, but prose has function words too."""
    if guess.code not in LANGUAGES:
        return False
    if guess.code in _TOLD_BY_SCRIPT or not (function_words := stop_list(guess.code)):
        return guess.is_sure or guess.code in _TOLD_BY_SCRIPT
    words, elision = _words(text, guess.code), ELISIONS.get(guess.code)
    # A lone letter may as well be an initial or a variable.
    found = sum(
        0.5 if len(word) == 1 and word.isascii() else 1
        for word in words
        if word in function_words or (elision and elision.match(word))
    )
    least, share = (1, _LEAST_FUNCTION_SHARE) if guess.is_sure else (1.5, 2 * _LEAST_FUNCTION_SHARE)
    return found >= max(least, share * len(words))


def _words(text: str, language: str) -> list[str]:
    return _WORD.findall(fold(text.replace("’", "'"), language))


def _guess(text: str, at_any_price: bool = False) -> Guess:
    text = " ".join(text.split())
    text = text if text.isprintable() else _UNPRINTABLE.sub(" ", text)
    try:
        import pycld2
    except ImportError:
        return _guess_without_cld2(text)
    is_sure, _, ((name, code, *_), *_) = pycld2.detect(text, isPlainText=True, bestEffort=at_any_price)
    return Guess(_CODES.get(code, code), name.replace("_", " ").title(), is_sure and not at_any_price)


def _guess_without_cld2(text: str) -> Guess:
    """pycld2 has no wheels for Python 3.14. This one is as right, but takes 0.6 s and 110 MB to load."""
    code, chance = _py3langid().classify(text)
    return Guess(_CODES.get(code, code), f"“{code}”", chance >= 0.5)


@cache
def _py3langid() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
