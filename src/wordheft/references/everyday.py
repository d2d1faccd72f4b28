"""Everyday language, as an imaginary corpus in which words fall at random with their known frequencies."""

from __future__ import annotations

import gzip
from collections import defaultdict
from functools import cache, lru_cache

import numpy as np

from wordheft.arrays import among
from wordheft.counts.counts import Counts, Reference
from wordheft.counts.statistics import ReferenceStatistics, Usage, lengths_of
from wordheft.errors import WordheftError
from wordheft.memo import memoised
from wordheft.references.keys import keys_of_words
from wordheft.text.languages.catalogue import LANGUAGES, function_words
from wordheft.text.languages.frequency_bands import bands_of
from wordheft.text.spelling_variants import each_plain
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_options import WordOptions
from wordheft.text.word_rules import fold
from wordheft.wording import listed, plural

N_DOCS = 100_000
DOCUMENT_WORDS = 500
# A dictionary is fifty times slower than a stemmer, and each word past these adds little to its lemma.
_WORDS_LEMMATISED = 40_000
CREDIT = "wordfreq (Robyn Speer, 2022; data under CC BY-SA 4.0)"
_LIST_NAMES = {"bs": "sh", "hr": "sh", "no": "nb", "sr": "sh", "tl": "fil"}
# wordfreq cuts these with large optional libraries, and not where we do.
_CUT_BY_LIST = ("zh", "ja", "ko")


class Everyday(Reference):
    name = "everyday"
    # By chance alone hardly any word is repeated, so ordinary words would become as rare as any.
    knows_repeats = False

    def label(self, counts: Counts) -> str:
        known = [LANGUAGES[str(code)] for code in counts.languages if not why_not_everyday(code)]
        return f"everyday {listed(known) if 0 < len(known) <= 3 else 'language'}"

    def normaliser_for(self, own: Normaliser) -> Normaliser:
        if refusal := why_not_everyday(own.language):
            raise WordheftError(refusal)
        return own

    def statistics_of(self, counts: Counts) -> ReferenceStatistics:
        # A phrase takes wordfreq's estimate, 1/f = 1/f₁ + 1/f₂ + …, which puts it near its rarest word.
        with np.errstate(divide="ignore"):
            expected = DOCUMENT_WORDS / np.nansum(
                1 / _word_frequencies(counts)[counts.term_index.units], axis=1
            )
        return ReferenceStatistics(
            N_DOCS,
            float(lengths_of(counts.matrix).mean()),
            lambda threshold: _expected_df(expected, threshold),
            lambda _: N_DOCS,
        )

    def usage_of(self, counts: Counts) -> Usage:
        # That estimate would make the phrases add up to many times the corpus, so here words meet by chance.
        expected = DOCUMENT_WORDS * np.nanprod(_word_frequencies(counts)[counts.term_index.units], axis=1)
        n_words = N_DOCS * DOCUMENT_WORDS
        count = np.rint(N_DOCS * expected).astype(np.int64)
        # The word filters are taken to leave the same share of everyday language as of these documents.
        size = n_words * counts.matrix.data.sum() / counts.n_words.sum()
        elsewhere = max(float(size - count.sum()), 0)
        return Usage(count, _expected_df(expected, 1), n_words, elsewhere, elsewhere)

    def notes(self, counts: Counts) -> list[str]:
        return [
            f"There are no everyday word frequencies for {LANGUAGES[str(code)]}, so all the words of "
            f"{plural(size, 'document')} pass for rare; filter them out, or use a saved reference."
            for code, size in counts.languages.items()
            if why_not_everyday(code)
        ]


EVERYDAY = Everyday()


def why_not_everyday(language: str | None) -> str | None:
    if language is None:
        return "The language could not be told, so it is not known which words are common in it; choose it."
    if language not in languages_with_frequencies():
        return (
            f"There are no everyday word frequencies for {LANGUAGES[language]}; "
            "compare with more documents, or with a reference that you saved from other texts in it."
        )
    return None


def _expected_df(expected: np.ndarray, threshold: int) -> np.ndarray:
    """By Poisson's law, the documents that hold a term so many times or more."""
    from scipy.special import gammainc

    return np.rint(N_DOCS * gammainc(threshold, expected)).astype(np.int64)


@memoised(1)
def _word_frequencies(counts: Counts) -> np.ndarray:
    """For each unit that is in a term; NaN for the others, and for the 0 that pads a term."""
    vocabulary, rows = counts.vocabulary, counts.term_index.units
    is_used = np.zeros(len(vocabulary.units), bool)
    is_used[rows] = True
    used = np.flatnonzero(is_used[1:]) + 1
    frequency = np.full(len(is_used), np.nan)
    # A word that two languages share goes by the one in which it is most used here.
    languages = vocabulary.languages[vocabulary.commonest_word[used]]
    for number in np.unique(languages).tolist():
        units = used[languages == number]
        frequency[units] = _unit_frequencies(vocabulary, vocabulary.normalisers[number], units)
    return frequency


def _unit_frequencies(vocabulary: Vocabulary, normaliser: Normaliser, units: np.ndarray) -> np.ndarray:
    if why_not_everyday(normaliser.language):
        return np.zeros(len(units))
    language, spelled = str(normaliser.language), vocabulary.commonest_word[units]
    folded = vocabulary.folded.take(spelled)
    # The lists ignore case, so WHO is looked up as W.H.O., which is not "who". In English, "eu" is the EU.
    is_acronym = vocabulary.is_acronym[spelled] & among(folded, function_words(language))
    words = folded.to_pylist()
    for place in np.flatnonzero(is_acronym).tolist():
        words[place] = ".".join(words[place].replace(".", ""))
    frequency = np.array(list(map(frequencies_of(language).of, words)), float)
    if not normaliser.has_roots:
        return frequency
    sums = _sums_by_key(WordOptions(stem=normaliser.options.stem, lemmas=normaliser.options.lemmas), language)
    of_roots = np.array([sums.get(fold(key, language), 0) for key in vocabulary.keys.take(units).to_pylist()])
    # The list lacks some spellings that have an estimate, such as those with a hyphen.
    return np.maximum(frequency, of_roots * (vocabulary.is_content[units] & ~is_acronym))


@lru_cache(maxsize=3)
def _sums_by_key(options: WordOptions, language: str) -> dict[str, float]:
    """The frequency of each stem or lemma: the sum over its spellings, apart from function words."""
    normaliser, known = Normaliser(options, language), frequencies_of(language).listed
    words = [word for word in known if word not in normaliser.stop_words]
    words = words[:_WORDS_LEMMATISED] if normaliser.has_lemmas else words
    sums: defaultdict[str, float] = defaultdict(float)
    for word, key in zip(words, keys_of_words(normaliser, words), strict=True):
        sums[key] += known[word]
    return dict(sums)


@cache
def languages_with_frequencies() -> tuple[str, ...]:
    import wordfreq

    lists = wordfreq.available_languages()
    return tuple(code for code in LANGUAGES if _LIST_NAMES.get(code, code) in lists)


class Frequencies:
    """How often a word occurs in everyday language, in all its spelling variants together.

    This reads wordfreq's lists. Its own look-up keeps the variants apart, needs large further libraries for
    Chinese, Japanese and Korean, and never frees a list.
    """

    def __init__(self, language: str) -> None:
        import wordfreq

        self._code = _LIST_NAMES.get(language, language)
        bands = bands_of(self._code)
        # The commonest first, and to the three digits that wordfreq vouches for.
        self.listed: dict[str, float] = {}
        for centibels, words in enumerate(bands):
            frequency = float(f"{wordfreq.cB_to_freq(-centibels):.3g}")
            for word in each_plain(words):
                self.listed[word] = self.listed[word] + frequency if word in self.listed else frequency

    def of(self, word: str) -> float:
        """A word that is listed only in parts, such as "real-time", follows 1/f = 1/f₁ + 1/f₂ + …"""
        if word in self.listed and not any(map(str.isdigit, word)):
            return self.listed[word]
        parts = list(map(self._of_part, each_plain(self._parts(word))))
        if not parts or not all(parts):
            return 0
        return 1 / sum(1 / frequency for frequency in parts)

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
