"""How often a word occurs in everyday language, from the lists that wordfreq ships."""

import gzip
from functools import cache, lru_cache

from wordheft.text.languages.catalogue import LANGUAGES

CREDIT = "wordfreq (Robyn Speer, 2022; data under CC BY-SA 4.0)"
_LIST_NAMES = {"bs": "sh", "hr": "sh", "no": "nb", "sr": "sh"}
# wordfreq cuts these with large optional libraries, and not where we do.
_CUT_BY_LIST = ("zh", "ja", "ko")
# As in wordfreq, a Chinese word that had to be put together is ten times rarer for each joint.
_CHINESE_JOINT = 0.1


@cache
def languages_with_frequencies() -> tuple[str, ...]:
    import wordfreq

    lists = wordfreq.available_languages()
    return tuple(code for code in LANGUAGES if _LIST_NAMES.get(code, code) in lists)


class Frequencies:
    def __init__(self, language: str) -> None:
        import wordfreq

        self._code = _LIST_NAMES.get(language, language)
        # wordfreq's own functions keep every list, and every word that they were asked for, for good.
        bands = wordfreq.read_cBpack(wordfreq.available_languages()[self._code])
        # The commonest first, and to the three digits that wordfreq vouches for.
        self.listed: dict[str, float] = {}
        for centibels, words in enumerate(bands):
            self.listed.update(dict.fromkeys(words, float(f"{wordfreq.cB_to_freq(-centibels):.3g}")))

    def of(self, word: str) -> float:
        """A word that is listed only in parts, such as "real-time", follows 1/f = 1/f₁ + 1/f₂ + …"""
        if word in self.listed and not any(map(str.isdigit, word)):
            return self.listed[word]
        if word.isascii() and word.isalpha() and word.islower():
            return 0
        parts = list(map(self._of_part, self._parts(word)))
        if not parts or not all(parts):
            return 0
        joints = _CHINESE_JOINT ** (len(parts) - 1) if self._code == "zh" else 1
        return joints / sum(1 / frequency for frequency in parts)

    def _of_part(self, part: str) -> float:
        from wordfreq.numbers import digit_freq, smash_numbers

        pattern = smash_numbers(part)
        return self.listed.get(pattern, 0) * (1 if pattern == part else digit_freq(part))

    def _parts(self, word: str) -> list[str]:
        from wordfreq.preprocess import preprocess_text
        from wordfreq.tokens import lossy_tokenize

        if self._code not in _CUT_BY_LIST:
            return lossy_tokenize(word, self._code)
        rest, parts = preprocess_text(word, self._code), []  # type: ignore[arg-type]
        rest = rest.translate(_simplified_characters()) if self._code == "zh" else rest
        while rest:
            size = next((n for n in range(min(len(rest), 20), 1, -1) if rest[:n] in self.listed), 1)
            parts.append(rest[:size])
            rest = rest[size:]
        return parts


@cache
def _simplified_characters() -> dict[int, str]:
    """wordfreq's module for this needs jieba, which we do not."""
    import msgpack
    from wordfreq.util import data_path

    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        return msgpack.load(file, raw=False, strict_map_key=False)


@lru_cache(maxsize=3)
def frequencies_of(language: str) -> Frequencies:
    return Frequencies(language)
