"""What is known of a word outside the corpus: simplemma's entry for it, and wordfreq's frequency."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from wordheft.text.languages.frequency_bands import bands_of
from wordheft.text.languages.word_forms import DICTIONARIES, has_lemmas


def dictionary_of(language: str | None) -> Mapping[str, str]:
    """From each word, in its very letter case, to its dictionary form. Some languages have none."""
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    if language is None or not has_lemmas(language):
        return {}
    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(DICTIONARIES.get(language, language))


@lru_cache(maxsize=3)
def common_words(language: str | None) -> dict[str, int]:
    """The band of each, case-folded. Some languages have none."""
    return {word: band for band, words in enumerate(bands_of(language, "small")) for word in words}


def band_of(word: str, language: str | None) -> int | None:
    """In the language's longest list, which has rare words too."""
    hashes, bands = _every_band(language)
    place = int(np.searchsorted(hashes, wanted := hash(word.casefold())))
    return int(bands[place]) if place < len(hashes) and hashes[place] == wanted else None


@lru_cache(maxsize=3)
def _every_band(language: str | None) -> tuple[np.ndarray, np.ndarray]:
    """The words' hashes in order, with their bands. That takes a tenth of the memory of a dict."""
    listed = bands_of(language)
    hashes = np.fromiter((hash(word) for words in listed for word in words), np.int64)
    bands = np.repeat(np.arange(len(listed), dtype=np.int16), [len(words) for words in listed])
    order = np.argsort(hashes)
    return hashes[order], bands[order]
