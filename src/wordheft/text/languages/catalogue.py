"""The languages on offer, with each one's stop list and clitics."""

import re
from collections import Counter
from functools import cache
from importlib.resources import files

from wordheft.errors import WordheftError
from wordheft.text.word_rules import fold, lower_case, tidy

_NAMES = """
af Afrikaans  ar Arabic  hy Armenian  eu Basque  bn Bengali  bs Bosnian  bg Bulgarian  ca Catalan  zh Chinese
hr Croatian  cs Czech  da Danish  nl Dutch  en English  eo Esperanto  et Estonian  fi Finnish  fr French
gl Galician  de German  el Greek  he Hebrew  hi Hindi  hu Hungarian  is Icelandic  id Indonesian  ga Irish
it Italian  ja Japanese  ko Korean  ku Kurdish  la Latin  lv Latvian  lt Lithuanian  mk Macedonian
mr Marathi  ne Nepali  no Norwegian  fa Persian  pl Polish  pt Portuguese  ro Romanian  ru Russian
sr Serbian  sk Slovak  sl Slovenian  es Spanish  sw Swahili  sv Swedish  tl Tagalog  ta Tamil  th Thai
tr Turkish  uk Ukrainian  ur Urdu  vi Vietnamese  yi Yiddish
"""
LANGUAGES: dict[str, str] = dict(re.findall(r"(\w+) (\w+)", _NAMES))
HAD_ANOTHER_LIST = {"bg", "ca", "eu", "fi", "ga", "gl", "hy", "id", "ku", "la", "lv", "mr", "sk", "sl"}

# Small words that an apostrophe ties to the front of a word, and endings that it ties to the back.
ELISIONS = {
    "fr": re.compile(r"^(?:(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)')+", re.I),
    "it": re.compile(r"^(?:(?:[cdlmnstv]|un|(?:a|da|de|ne|su|que|co)ll|quest|anch|senz|tutt)')+", re.I),
    "ca": re.compile(r"^(?:[dlmnst]')+", re.I),
}
_POSSESSIVE = re.compile(r"(?:'s)+$", re.I)
ENDINGS = {"en": _POSSESSIVE, None: _POSSESSIVE, "tr": re.compile(r"'.*")}


def language_code(name: str) -> str:
    """The code for a language's code, locale or English name, in any case."""
    wanted = re.sub("[-_](?:[a-z]{2}|han[st]|latn|cyrl)$", "", str(name).strip().lower())
    for code, language in LANGUAGES.items():
        if wanted in (code, language.lower()):
            return code
    raise WordheftError(f"There is no language “{name}”; choose one of {', '.join(sorted(LANGUAGES))}.")


@cache
def stop_list(code: str) -> frozenset[str]:
    """A language's function words, in lower case and in their usual spelling."""
    file = files(__package__) / "stop_lists" / f"{language_code(code)}.txt"
    return frozenset(file.read_text(encoding="utf-8").split())


@cache
def earlier_stop_list(code: str) -> frozenset[str]:
    """The words that a reference of version 1 or 2 lacks, if its language had another list then."""
    import stopwords

    entries = stopwords.get_stopwords(code) if code in HAD_ANOTHER_LIST else ()
    return frozenset(lower_case(tidy(" ".join(entry for entry in entries if " " not in entry))).split())


@cache
def function_words(code: str) -> frozenset[str]:
    """The stop list both as it is written and folded, so that a word is found in either form."""
    return stop_list(code).union(fold(" ".join(stop_list(code)), code).split())


@cache
def lists_holding() -> Counter[str]:
    """For each stop word of any language, the number of lists that it is on."""
    return Counter(word for code in LANGUAGES for word in function_words(code))
