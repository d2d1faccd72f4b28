"""From a typed word or phrase to the units that it may mean."""

from collections.abc import Iterator

import numpy as np

from wordheft.counting.cutting.rules import SPACE, cut
from wordheft.counting.cutting.stream import Passage
from wordheft.counting.units.patterns import Pattern
from wordheft.counting.units.spelling import Kind, Spelling
from wordheft.counting.units.vocabulary import Vocabulary
from wordheft.memo import remembered

_LONGEST_UNSPACED_WORD = 40
_WORDS_REMEMBERED = 5_000


def cut_typed(vocabulary: Vocabulary, text: str) -> tuple[list[str], list[int]]:
    """Typed words and their gaps. A known word stays whole, however the rules would cut it alone."""
    words = text.split()
    if all(is_known(vocabulary, word) for word in words):
        return words, [SPACE] * (len(words) + 1)
    return cut(text, vocabulary.stream.cutting)


def unspaced_cuts(vocabulary: Vocabulary, text: str, most: int) -> Iterator[list[str]]:
    """Every way to write a text as so many known words or fewer."""
    if is_known(vocabulary, text):
        yield [text]
    for end in range(1, min(len(text), _LONGEST_UNSPACED_WORD) if most > 1 else 0):
        if is_known(vocabulary, text[:end]):
            rests = unspaced_cuts(vocabulary, text[end:].lstrip(), most - 1)
            yield from ([text[:end], *rest] for rest in rests)


def is_known(vocabulary: Vocabulary, word: str) -> bool:
    return any(units_of(vocabulary, [word], spelling)[0] for spelling in vocabulary.spellings)


def classified(vocabulary: Vocabulary, words: list[str], spelling: Spelling) -> list[tuple[str, Kind]]:
    """The key and the kind of each typed word, or of each run of them that is merged into one."""
    found = [_classified_word(vocabulary, word, spelling) for word in words]
    return vocabulary.merges.in_typed(found) if vocabulary.merges else found


@remembered(_WORDS_REMEMBERED)
def _classified_word(vocabulary: Vocabulary, word: str, spelling: Spelling) -> tuple[str, Kind]:
    key, kind = spelling.classify_typed([word])[0]
    # A stem from `Counts.terms` need not be its own stem. In a mixed corpus it may be another language's.
    name = spelling.bare(word) if spelling.options.keep_case else spelling.fold(spelling.bare(word))
    if kind == Kind.CONTENT and name != key and (unit := vocabulary.index.named(name)):
        is_stem = vocabulary.is_content[unit] and vocabulary.keys[unit].as_py() == name
        if is_stem and (len(vocabulary.spellings) == 1 or kind not in vocabulary.index.with_key(key)):
            return name, kind
    return key, kind


def units_of(
    vocabulary: Vocabulary, words: list[str], spelling: Spelling, is_strict: bool = False
) -> list[int]:
    """In one language, with 0 for a word that the corpus lacks.

    Unless it is strict, "who" stands for WHO where the corpus has no pronoun, and the other way round.
    """
    units = []
    for key, kind in classified(vocabulary, words, spelling):
        with_key = vocabulary.index.with_key(key)
        units.append(with_key.get(kind) or (0 if is_strict else next(iter(with_key.values()), 0)))
    return units


def readings(vocabulary: Vocabulary, words: list[str], document: int | None = None) -> list[list[int]]:
    """The units in a document's language, or in each language of the corpus with the main one first."""
    spellings = vocabulary.spellings if document is None else [vocabulary.spelling_of(document)]
    found = dict.fromkeys(tuple(units_of(vocabulary, words, spelling)) for spelling in spellings)
    return list(map(list, found))


def pattern_of(vocabulary: Vocabulary, text: str, spelling: Spelling, is_strict: bool = False) -> Pattern:
    """What matches a typed word or phrase in the documents of one language, be it a term or not."""
    words, gaps = cut_typed(vocabulary, text)
    units = units_of(vocabulary, words, spelling, is_strict)
    if vocabulary.merges and len(units) < len(words):
        gaps = [gaps[start] for start in vocabulary.merges.edges(spelling.classify_typed(words))]
    return Pattern([np.flatnonzero((vocabulary.unit_of == unit) & bool(unit)) for unit in units], gaps)


def matches(vocabulary: Vocabulary, passage: Passage, text: str) -> tuple[np.ndarray, np.ndarray]:
    """Where a typed word or phrase starts in a passage, and its number of words, both as it is written."""
    parts = [np.zeros((2, 0), np.intp)]
    for language, spelling in enumerate(vocabulary.spellings):
        if (pattern := pattern_of(vocabulary, text, spelling)).can_occur:
            starts = pattern.starts_in(passage)
            first, stop = passage.to_written(starts), passage.to_written(starts + len(pattern.words))
            is_own = vocabulary.languages[(passage.written or passage).words[first]] == language
            parts.append(np.array([first, stop - first])[:, is_own])
    found = np.concatenate(parts, axis=1)
    starts, sizes = found[:, np.argsort(found[0])]
    return starts, sizes
