"""Take the particles off Korean nouns, with the optional MeCab-ko."""

from functools import cache
from importlib.util import find_spec
from threading import Lock
from typing import Any

# In MeCab-ko's tags: nouns, pronouns, numerals, their affixes, and foreign letters, digits and signs.
_NOMINAL = ("N", "XPN", "XSN", "XR", "S")
_PARTICLE, _COPULA = "J", "VCP"
_PLURAL = ("들", "XSN")
_LONGEST_WORD = 60
# A tagger must not be used by two threads at once.
_lock = Lock()


@cache
def knows_particles() -> bool:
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
