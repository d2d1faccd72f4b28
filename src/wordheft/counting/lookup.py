"""What became of a typed word, and the terms of a query."""

from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum, auto

import numpy as np
import pyarrow as pa

from wordheft.counting.arrays import TEXT, letter_pairs
from wordheft.counting.counts import Counts
from wordheft.counting.rules import BREAK, TOUCHING, cut
from wordheft.counting.spelling import Kind

_NEAR_SPELLINGS = 5
_CANDIDATES = 100


class Fate(StrEnum):
    COUNTED = auto()
    MERGED = auto()
    NEVER_OCCURS = auto()
    STOP_WORD = auto()
    NUMBER = auto()
    TOO_SHORT = auto()
    TOO_RARE = auto()
    TOO_COMMON = auto()
    PHRASE_TOO_LONG = auto()
    NOT_A_WORD = auto()


@dataclass(frozen=True)
class Lookup:
    typed: str
    term: int | None
    fate: Fate
    near: tuple[str, ...] = ()


def look_up(counts: Counts, text: str) -> Lookup:
    return _look_up(counts, text.strip(), counts._words_of(text))


def query_terms(counts: Counts, query: str) -> list[Lookup]:
    """Each word of a query, repeats included, and then those of its phrases that are terms."""
    vocabulary = counts._vocabulary
    words, gaps = cut(query, vocabulary.stream.cutting)
    of_word = {word: _look_up(counts, word, [word]) for word in set(words)}
    lookups = [of_word[word] for word in words]
    units = [vocabulary.unit(word) for word in words] if counts.options.phrases > 1 else []
    for start, typed in enumerate(words):
        for last in range(start + 1, min(start + counts.options.phrases, len(words))):
            if gaps[last] == BREAK:
                break
            typed += words[last] if gaps[last] == TOUCHING else f" {words[last]}"
            if counts._terms.row_of(units[start : last + 1]) is not None:
                lookups.append(_look_up(counts, typed, words[start : last + 1]))
    return lookups


def _look_up(counts: Counts, typed: str, words: list[str]) -> Lookup:
    vocabulary = counts._vocabulary
    units = [vocabulary.unit(word) for word in words]
    term = counts._terms.row_of(units)
    if term is None:
        fate = _why_not(counts, words, units)
        return Lookup(typed, None, fate, _near(counts, words, units) if fate == Fate.NEVER_OCCURS else ())
    form = vocabulary.spelling.form
    shown = [vocabulary.words[abs(word)].as_py() for word in counts._terms.spelled[term].tolist() if word]
    is_merged = vocabulary.spelling.is_stemmed and list(map(form, shown)) != list(map(form, words))
    return Lookup(typed, term, Fate.MERGED if is_merged else Fate.COUNTED)


def _why_not(counts: Counts, words: list[str], units: list[int]) -> Fate:
    vocabulary = counts._vocabulary
    if not words:
        return Fate.NOT_A_WORD
    folded = [vocabulary.spelling.fold(word) for word in words]
    if any(folded == phrase for phrase, _ in vocabulary.spelling.stop_phrases):
        return Fate.STOP_WORD
    if len(words) > counts.options.phrases:
        return Fate.PHRASE_TOO_LONG
    kinds = [vocabulary.kind(word) for word in words]
    if worst := max(kinds[0], kinds[-1], *(kind for kind in kinds if kind != Kind.STOP_WORD)):
        return Fate[worst.name]
    if counts._too_rare.row_of(units) is not None:
        return Fate.TOO_RARE
    if counts._too_common.row_of(units) is not None:
        return Fate.TOO_COMMON
    # A word that occurs and is still no term occurs only inside stop phrases.
    return Fate.STOP_WORD if len(units) == 1 and vocabulary.occurs(units[0]) else Fate.NEVER_OCCURS


def _near(counts: Counts, words: list[str], units: list[int]) -> tuple[str, ...]:
    """The terms that one gets by respelling the first word that the corpus lacks."""
    vocabulary = counts._vocabulary
    occurs = list(map(vocabulary.occurs, units))
    if all(occurs):
        return ()
    lacking = occurs.index(False)
    wanted = vocabulary.spelling.fold(words[lacking])
    # Shared letter pairs pick a few candidates out of all the words, and difflib ranks only those.
    own, others = letter_pairs(pa.array([wanted], TEXT)), vocabulary.letter_pairs
    likeness = np.bitwise_count(own & others) / np.bitwise_count(own | others)
    candidates = np.argpartition(-likeness, min(_CANDIDATES, len(likeness) - 1))[:_CANDIDATES]
    spellings = vocabulary.folded.take(candidates).to_pylist()
    close = get_close_matches(wanted, set(spellings), n=4 * _NEAR_SPELLINGS, cutoff=0.7)
    terms = (
        counts._terms.row_of([*units[:lacking], vocabulary.unit_of[word], *units[lacking + 1 :]])
        for match in close
        for word, spelling in zip(candidates, spellings, strict=True)
        if spelling == match
    )
    return tuple(
        counts.spellings([term for term in dict.fromkeys(terms) if term is not None][:_NEAR_SPELLINGS])
    )
