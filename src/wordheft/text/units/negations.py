"""Where a term may start and end, so that a negation stays with what it denies."""

from __future__ import annotations

import re
import tomllib
from enum import IntFlag, auto
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordheft.arrays import matching
from wordheft.memo import memoised
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_rules import BREAK

# Between a negation and what it denies, as in "not at all clean".
_MOST_STOP_WORDS = 2
# Words on the lists of one language.
_MOST_LISTED = 500


class _List(IntFlag):
    """Those of negations.toml."""

    LEADING = auto()
    TRAILING = auto()
    IDIOMS = auto()
    CLAUSES = auto()
    ALTERNATIVES = auto()


_NEGATION = _List.LEADING | _List.TRAILING


class TermEdges(NamedTuple):
    """For each position: its unit, or 0 where no term passes, and whether a term may start and end there."""

    units: np.ndarray
    can_start: np.ndarray
    can_end: np.ndarray


@cache
def _lists() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("wordheft.text.languages") / "negations.toml").read_text(encoding="utf-8"))


def _entries(normaliser: Normaliser, lists: _List) -> list[list[str]]:
    """The words of each. With no stop words at all, a negation is a word like any."""
    if not normaliser.stop_words:
        return []
    own = _lists().get(normaliser.list_language or normaliser.language or "", {})
    texts = (text for each in lists for text in own.get(str(each.name).lower(), "").split(","))
    return [normaliser.fold(text).split() for text in texts if text.strip()]


def _pattern(words: list[str]) -> str:
    return "^(?:" + "|".join(re.escape(word).replace(r"\*", ".*") for word in words or ["\0"]) + ")$"


@memoised(1)
def negation_pattern(normaliser: Normaliser) -> str:
    """It fits the folded words that may stand at the edge of a phrase though they are stop words."""
    return _pattern([word for entry in _entries(normaliser, _NEGATION) for word in entry])


class _ListedWords:
    """The words of a vocabulary on the lists of their languages."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.on_lists = np.zeros(len(vocabulary.words), np.uint8)
        # The words of pairs are numbered, so that a pair is found as one number.
        self._numbers = np.zeros(len(vocabulary.words), np.int32)
        self._pairs: dict[_List, list[int]] = {each: [] for each in _List}
        for language, normaliser in enumerate(vocabulary.normalisers):
            if listed := [word for entry in _entries(normaliser, ~_List(0)) for word in entry]:
                is_own = (vocabulary.languages == language) & ~vocabulary.is_acronym
                found = np.flatnonzero(
                    matching(vocabulary.folded, _pattern(listed))[vocabulary.bare] & is_own
                )
                number_of = {word: n for n, word in enumerate(listed, 1 + language * _MOST_LISTED)}
                self._add(normaliser, found, vocabulary.folded.take(vocabulary.bare[found]), number_of)
        self._is_listed = self._numbers != 0

    def _add(
        self, normaliser: Normaliser, found: np.ndarray, folded: pa.Array, number_of: dict[str, int]
    ) -> None:
        self._numbers[found] = [number_of.get(word, 0) for word in folded.to_pylist()]
        for each in _List:
            entries = _entries(normaliser, each)
            singles = [entry[0] for entry in entries if len(entry) == 1]
            self.on_lists[found[matching(folded, _pattern(singles))]] |= np.uint8(each)
            self._pairs[each] += [number_of[e[0]] << 16 | number_of[e[1]] for e in entries if len(e) == 2]

    def pairs_in(self, tokens: Tokens) -> dict[_List, np.ndarray]:
        """For each list, the positions of its pairs' first words."""
        is_listed = self._is_listed.take(tokens.words)
        at = np.flatnonzero(is_listed[:-1] & is_listed[1:])
        at = at[tokens.gaps[at + 1] != BREAK]
        pairs = self._numbers[tokens.words[at]] << 16 | self._numbers[tokens.words[at + 1]]
        return {listed: at[np.isin(pairs, own)] for listed, own in self._pairs.items()}


@memoised(1)
def _listed_words(vocabulary: Vocabulary) -> _ListedWords:
    return _ListedWords(vocabulary)


def are_negations(vocabulary: Vocabulary, words: np.ndarray) -> np.ndarray:
    return _listed_words(vocabulary).on_lists.take(words) & _NEGATION != 0


def term_edges(vocabulary: Vocabulary, tokens: Tokens) -> TermEdges:
    units = vocabulary.usable_units(tokens)
    is_content = vocabulary.is_content.take(units)
    if (most_words := vocabulary.normaliser.options.phrases) == 1:
        return TermEdges(units, is_content, is_content)
    listed = _listed_words(vocabulary)
    on_lists = listed.on_lists.take(tokens.words)
    pairs = listed.pairs_in(tokens)
    for inside in (pairs[_List.IDIOMS], pairs[_List.IDIOMS] + 1):
        units[inside], is_content[inside] = 0, False
    # The word that completes a negation, as in "no longer", is not what it denies.
    is_content[pairs[_List.LEADING] + 1] = is_content[pairs[_List.TRAILING]] = False
    can_start, can_end = is_content.copy(), is_content.copy()

    at = np.flatnonzero((on_lists & np.uint8(_NEGATION) != 0) & (units != 0))
    is_content[at] = False
    text = _Text(tokens.gaps, is_content, is_passable=(units != 0) & (on_lists == 0))
    leads, trails = (on_lists[at] & side != 0 for side in (_List.LEADING, _List.TRAILING))
    after, before = text.nearest_content(at, 1), text.nearest_content(at, -1)
    denies_after = leads & (after >= 0)
    # One that may do either takes the verb of "funktioniert nicht", but no noun that its capital gives away.
    is_noun = vocabulary.is_capitalised[tokens.words[before]] & (tokens.gaps[before] != BREAK)
    denies_before = trails & (before >= 0) & ~(leads & is_noun) & (~denies_after | (before == at - 1))

    can_start[at[denies_before]] = can_end[at[denies_after]] = False
    can_start[at[denies_after]] = can_end[at[denies_before & ~denies_after]] = True
    can_end[before[denies_before]] = False
    denied = text.runs_from(after[denies_after], at[denies_after] + most_words)
    # As in "no hot or cold water".
    others = denied[on_lists.take(denied + 1, mode="clip") & _List.ALTERNATIVES != 0] + 1
    others = text.nearest_content(others[tokens.gaps[others] != BREAK], 1)
    others = others[others >= 0]
    can_start[denied] = can_start[text.runs_from(others, others + most_words - 1)] = False
    return TermEdges(units, can_start, can_end)


class _Text(NamedTuple):
    gaps: np.ndarray
    is_content: np.ndarray
    is_passable: np.ndarray

    def nearest_content(self, at: np.ndarray, step: int) -> np.ndarray:
        """On that side of each position and within its clause, or -1."""
        found, is_open = np.full(len(at), -1), np.ones(len(at), bool)
        for distance in range(1, _MOST_STOP_WORDS + 2):
            places = at + step * distance
            is_open &= self.gaps.take(places + (step < 0), mode="clip") != BREAK
            is_found = is_open & self.is_content.take(places, mode="clip")
            found[is_found] = places[is_found]
            is_open &= ~is_found & self.is_passable.take(places, mode="clip")
        return found

    def runs_from(self, starts: np.ndarray, limits: np.ndarray) -> np.ndarray:
        """These positions, and those of the content words that follow each, short of its limit."""
        found = [starts]
        while len(starts):
            starts = starts + 1
            goes_on = (starts < limits) & (self.gaps[starts] != BREAK)
            goes_on &= self.is_content.take(starts, mode="clip")
            starts, limits = starts[goes_on], limits[goes_on]
            found.append(starts)
        return np.concatenate(found)
