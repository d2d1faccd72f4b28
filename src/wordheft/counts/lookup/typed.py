"""From a typed word or phrase to the units and terms that it may mean, whatever the user has renamed.

Wildcards are those of the stop list: they fit what they spell, in any letter case.
"""

from collections.abc import Iterator

import numpy as np
import regex

from wordheft.counts.counts import Counts
from wordheft.counts.terms import write_out
from wordheft.memo import memoised
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.normaliser import Normaliser, WordKind
from wordheft.text.units.patterns import Pattern
from wordheft.text.units.stop_entries import fitting, has_wildcard, stop_entry
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_rules import SPACE, cut, is_unspaced

_LONGEST_UNSPACED_WORD = 40
_WORDS_REMEMBERED = 5_000
_PUNCTUATION_AROUND = regex.compile(r"^[^\w*?]+|[^\w*]+$")


def cut_typed(vocabulary: Vocabulary, text: str) -> tuple[list[str], list[int]]:
    """Typed words and their gaps. A known word stays whole, however the rules would cut it alone."""
    words = text.split()
    if all(_is_known(vocabulary, word) for word in words):
        return words, [SPACE] * (len(words) + 1)
    if "*" in text or "?" in text:
        entry = stop_entry(_PUNCTUATION_AROUND.sub("", text), vocabulary.stream.cutting)
        if entry.has_wildcard:
            return entry.words, entry.gaps
    return cut(text, vocabulary.stream.cutting)


def is_wildcard(vocabulary: Vocabulary, text: str) -> bool:
    """Whether a typed word, or any word of a phrase, stands for all the words that fit it."""
    return ("*" in text or "?" in text) and any(map(has_wildcard, cut_typed(vocabulary, text)[0]))


@memoised(32)
def fitted_words(vocabulary: Vocabulary, word: str, normaliser: Normaliser) -> np.ndarray:
    """Those that a word from `cut_typed` fits, with or without a clitic, or else those of its unit."""
    if has_wildcard(word):
        return np.flatnonzero(fitting(vocabulary.folded, [normaliser.fold(word)])[vocabulary.bare])
    return _words_of(vocabulary, _units_of(vocabulary, [word], normaliser)[0])


def _words_of(vocabulary: Vocabulary, unit: int) -> np.ndarray:
    return np.flatnonzero((vocabulary.unit_of == unit) & bool(unit))


def _unspaced_cuts(vocabulary: Vocabulary, text: str, most: int) -> Iterator[list[str]]:
    """Every way to write a text as so many known words or fewer."""
    if _is_known(vocabulary, text):
        yield [text]
    for end in range(1, min(len(text), _LONGEST_UNSPACED_WORD) if most > 1 else 0):
        if _is_known(vocabulary, text[:end]):
            rests = _unspaced_cuts(vocabulary, text[end:].lstrip(), most - 1)
            yield from ([text[:end], *rest] for rest in rests)


def _is_known(vocabulary: Vocabulary, word: str) -> bool:
    return any(_units_of(vocabulary, [word], normaliser)[0] for normaliser in vocabulary.normalisers)


def classified(
    vocabulary: Vocabulary, words: list[str], normaliser: Normaliser
) -> list[tuple[str, WordKind]]:
    """The key and the kind of each typed word, or of each run of them that is merged into one."""
    found = [_classified_word(vocabulary, word, normaliser) for word in words]
    return vocabulary.merges.in_typed(found) if vocabulary.merges else found


@memoised(_WORDS_REMEMBERED)
def _classified_word(vocabulary: Vocabulary, word: str, normaliser: Normaliser) -> tuple[str, WordKind]:
    key, kind = normaliser.classify_typed([word])[0]
    # A stem from `Counts.terms` need not be its own stem. In a mixed corpus it may be another language's.
    name = normaliser.bare(word) if normaliser.options.keep_case else normaliser.fold(normaliser.bare(word))
    if kind == WordKind.CONTENT and name != key and (unit := vocabulary.index.named(name)):
        is_stem = vocabulary.is_content[unit] and vocabulary.keys[unit].as_py() == name
        if is_stem and (len(vocabulary.normalisers) == 1 or kind not in vocabulary.index.with_key(key)):
            return name, kind
    return key, kind


def _units_of(
    vocabulary: Vocabulary, words: list[str], normaliser: Normaliser, is_strict: bool = False
) -> list[int]:
    """In one language, with 0 for a word that the corpus lacks.

    Unless it is strict, "who" stands for WHO where the corpus has no pronoun, and the other way round.
    """
    units = []
    for key, kind in classified(vocabulary, words, normaliser):
        with_key = vocabulary.index.with_key(key)
        units.append(with_key.get(kind) or (0 if is_strict else next(iter(with_key.values()), 0)))
    return units


def readings(vocabulary: Vocabulary, words: list[str], document: int | None = None) -> list[list[int]]:
    """The units in a document's language, or in each language of the corpus with the main one first."""
    normalisers = vocabulary.normalisers if document is None else [vocabulary.normaliser_of(document)]
    found = dict.fromkeys(tuple(_units_of(vocabulary, words, normaliser)) for normaliser in normalisers)
    return list(map(list, found))


def pattern_of(vocabulary: Vocabulary, text: str, normaliser: Normaliser, is_strict: bool = False) -> Pattern:
    """What matches a typed word or phrase in the documents of one language, be it a term or not."""
    words, gaps = cut_typed(vocabulary, text)
    if any(map(has_wildcard, words)):
        return Pattern([fitted_words(vocabulary, word, normaliser) for word in words], gaps)
    units = _units_of(vocabulary, words, normaliser, is_strict)
    if vocabulary.merges and len(units) < len(words):
        gaps = [gaps[start] for start in vocabulary.merges.edges(normaliser.classify_typed(words))]
    return Pattern([_words_of(vocabulary, unit) for unit in units], gaps)


def matches(vocabulary: Vocabulary, tokens: Tokens, text: str) -> tuple[np.ndarray, np.ndarray]:
    """Where a typed word or phrase starts among the tokens, and its number of words, both as written."""
    parts = [np.zeros((2, 0), np.intp)]
    if is_wildcard(vocabulary, text):
        tokens = tokens.written or tokens
    for language, normaliser in enumerate(vocabulary.normalisers):
        if (pattern := pattern_of(vocabulary, text, normaliser)).can_occur:
            starts = pattern.starts_in(tokens)
            first, stop = tokens.to_written(starts), tokens.to_written(starts + len(pattern.words))
            is_own = vocabulary.languages[(tokens.written or tokens).words[first]] == language
            parts.append(np.array([first, stop - first])[:, is_own])
    found = np.concatenate(parts, axis=1)
    starts, sizes = found[:, np.argsort(found[0])]
    return starts, sizes


def terms_of_words(counts: Counts, words: list[str], document: int | None = None) -> list[int]:
    """The terms that typed words are counted under: one for each language that reads them differently."""
    rows = map(counts.term_index.row_of, readings(counts.vocabulary, words, document))
    return list(dict.fromkeys(row for row in rows if row is not None))


@memoised(32)
def terms_fitting(counts: Counts, text: str) -> list[int]:
    """The terms of as many words that a wildcard fits in any of their forms, the most widespread first."""
    vocabulary, units = counts.vocabulary, counts.term_index.units
    fits = np.zeros(len(units), bool)
    for normaliser in vocabulary.normalisers:
        places = pattern_of(vocabulary, text, normaliser).words
        if len(places) <= units.shape[1]:
            wanted = [np.setdiff1d(vocabulary.unit_of[words], 0) for words in places]
            wanted += [np.zeros(1, int)] * (units.shape[1] - len(places))
            fits |= np.all([np.isin(units[:, place], own) for place, own in enumerate(wanted)], axis=0)
    terms = np.flatnonzero(fits)
    return terms[np.argsort(-counts.df[terms], kind="stable")].tolist()


def typed_words(counts: Counts, text: str) -> list[str]:
    # Out of context, a Thai or Japanese phrase may be cut otherwise than it was in the corpus.
    if is_unspaced(text):
        for words in _unspaced_cuts(counts.vocabulary, text.strip(), counts.options.phrases):
            spelled = counts.term_index.spelled[terms_of_words(counts, words)]
            if text.strip() in write_out(counts.vocabulary.words, spelled):
                return words
    return cut_typed(counts.vocabulary, text)[0]
