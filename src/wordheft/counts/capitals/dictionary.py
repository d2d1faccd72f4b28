"""What is known of a word outside the corpus: simplemma's entry for it, and wordfreq's frequency."""

from collections.abc import Mapping
from functools import lru_cache

from wordheft.text.languages.word_forms import DICTIONARIES, has_lemmas

# wordfreq sorts words into bands, and so many of them are a factor of ten in frequency.
TENFOLD = 100


def dictionary_of(language: str | None) -> Mapping[str, str]:
    """From each word, in its very letter case, to its dictionary form. Some languages have none."""
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    if language is None or not has_lemmas(language):
        return {}
    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(DICTIONARIES.get(language, language))


@lru_cache(maxsize=3)
def common_words(language: str | None) -> dict[str, int]:
    """The band of each, case-folded. Some languages have none."""
    import wordfreq

    file = wordfreq.available_languages("small").get(language or "")
    return {
        word: band for band, words in enumerate(wordfreq.read_cBpack(file) if file else ()) for word in words
    }
