"""How much an occurrence looks like a whole noun phrase.

Clues add up to odds for each word, one for each of `ROLES`. A whole noun phrase has its words inside and
joined, its neighbours outside, a first word that can start it and a last word that can end it.
"""

from __future__ import annotations

from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.counting.arrays import distinct, in_threads, matching, to_numpy
from wordheft.counting.cutting.rules import BREAK
from wordheft.counting.cutting.stream import Passage
from wordheft.counting.measures.clues import ROLES, Clue, Clues, noun_clues, shape_clues
from wordheft.counting.measures.traits import Trait as T
from wordheft.counting.measures.traits import traits_of_clitics, traits_of_words
from wordheft.counting.units.spelling import Spelling
from wordheft.counting.units.vocabulary import Vocabulary
from wordheft.memo import remembered

# A word's habits start from this many average occurrences, and no share counts as less than the floor.
_PRIOR_OCCURRENCES = 2
_SHARE_FLOOR = 0.02


class Company(NamedTuple):
    """The traits of the word at each position, and of its neighbours."""

    before: np.ndarray
    word: np.ndarray
    after: np.ndarray

    def fits(self, clue: Clue) -> np.ndarray:
        named = zip(self, clue.traits, strict=True)
        return reduce(np.logical_and, (traits & wanted != 0 for traits, wanted in named if wanted))

    def at(self, positions: np.ndarray) -> Company:
        return Company(*(traits[positions] for traits in self))

    def kinds(self, own: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each position's number among those with the same neighbours and `own`, and a position of each."""
        neighbours, _ = pd.factorize(self.before.astype(np.int64) << 32 | self.after)
        kinds, keys = pd.factorize(neighbours << 32 | own)
        samples = np.empty(len(keys), np.intp)
        samples[kinds] = np.arange(len(kinds))
        return kinds, samples


class Habits(NamedTuple):
    """For each folded form, a column: its occurrences as a content word, then those that fit each habit."""

    forms: pa.Array
    tallies: np.ndarray

    def of_words(self, vocabulary: Vocabulary) -> np.ndarray:
        """For each habit and word, the log of its form's share of such occurrences over all forms' share."""
        places = pc.index_in(vocabulary.folded.take(vocabulary.bare), self.forms).fill_null(len(self.forms))
        tallies = np.pad(self.tallies.astype(float), ((0, 0), (0, 1)))
        totals, hits = tallies[0], tallies[1:]
        usual = hits.sum(axis=1, keepdims=True) / max(totals.sum(), 1)
        shares = (hits + _PRIOR_OCCURRENCES * usual) / (totals + _PRIOR_OCCURRENCES)
        return np.log((shares + _SHARE_FLOOR) / (usual + _SHARE_FLOOR))[:, to_numpy(places)]


class NounPhrases:
    def __init__(
        self,
        vocabulary: Vocabulary,
        habits: Habits | None = None,
        clues: Clues | None = None,
        spelling: Spelling | None = None,
    ) -> None:
        """By the corpus's own habits, the clues of `noun` and the main language, unless others are given."""
        clues, spelling = clues or noun_clues(), spelling or vocabulary.spelling
        by_class = spelling.language in clues.word_classes
        self._vocabulary, self._clues = vocabulary, clues
        self._traits = traits_of_words(vocabulary, spelling, by_class)
        self._clitics = traits_of_clitics(vocabulary, spelling, by_class) if spelling.elides else None
        self._odds_of_words = np.zeros((len(ROLES), len(self._traits)), np.float32)
        if clues.habits:
            weights = np.array([habit.weights for habit in clues.habits])
            strengths = (habits or self.tally_habits()).of_words(vocabulary)
            self._odds_of_words[:] = (weights[:, :, None] * strengths[:, None]).sum(axis=0)

    def company(self, passage: Passage) -> Company:
        word = self._traits[passage.words]
        if self._clues.ask_for(T.RECURS | T.PAIR_RECURS):
            word |= self._recurrence(passage, word & int(T.CONTENT) != 0)
        before, after = np.roll(word, 1), np.roll(word, -1)
        if self._clitics is not None:
            elided = np.flatnonzero(self._vocabulary.bare[passage.words] != passage.words)
            before[elided] = after[elided - 1] = self._clitics[passage.words[elided]]
        is_break = passage.gaps == BREAK
        before[is_break[:-1]] = after[is_break[1:]] = T.PUNCTUATION
        return Company(before, word, after)

    def _recurrence(self, passage: Passage, is_content: np.ndarray) -> np.ndarray:
        """The traits that each position has from the rest of its document."""
        units = self._vocabulary.unit_of[passage.words]
        documents = np.repeat(np.arange(len(passage.starts) - 1), np.diff(passage.starts))
        words, _ = pd.factorize(documents << 32 | units)
        follows = np.flatnonzero(passage.gaps[:-1] != BREAK)
        follows = follows[is_content[follows] & is_content[follows - 1]]
        pairs, _ = pd.factorize(words[follows - 1] << 32 | words[follows])
        traits = ((np.bincount(words)[words] > 1) & is_content) * np.int32(T.RECURS)
        traits[follows[np.bincount(pairs)[pairs] > 1]] |= T.PAIR_RECURS
        return traits

    def tally_habits(self) -> Habits:
        """Those of this corpus. They are all that the clues know beyond the document in hand."""
        vocabulary, habits = self._vocabulary, self._clues.habits
        names, form_of = distinct(vocabulary.folded.take(vocabulary.bare))

        def forms_by_habit(documents: range) -> list[np.ndarray]:
            passage = vocabulary.passage(documents)
            company = self.company(passage)
            content = np.flatnonzero(company.word & int(T.CONTENT))
            forms = form_of[passage.words[content]]
            company = company.at(content)
            return [forms, *(forms.compress(company.fits(habit)) for habit in habits)]

        tallies = np.zeros((len(habits) + 1, len(names)))
        for found in in_threads(forms_by_habit, vocabulary.stream.batches):
            for tally, forms in zip(tallies, found, strict=True):
                np.add.at(tally, forms, 1.0)
        return Habits(names, tallies)

    def _chances(self, passage: Passage, company: Company) -> np.ndarray:
        """For each role and position, the chance that the word there has it."""
        # Few positions differ in anything that the clues ask, so each kind is worked out once.
        kinds, samples = company.kinds(passage.words if self._clues.habits else company.word)
        company, odds = company.at(samples), self._odds_of_words.take(passage.words[samples], axis=1)
        for clue in self._clues.clues:
            fits = company.fits(clue)
            for row, weight in zip(odds, clue.weights, strict=True):
                row += fits * np.float32(weight)
        odds[[role not in self._clues.roles for role in ROLES]] = np.inf
        return (1 / (1 + np.exp(-odds, dtype=float))).take(kinds, axis=1)

    def likeness(self, passage: Passage, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """From 0 to 1, for the runs of words with these starts and sizes."""
        company = self.company(passage)
        outside, can_end, can_start, joins = self._chances(passage, company)
        is_content = company.word & int(T.CONTENT) != 0
        inside = np.where(company.word & int(T.LINK), self._clues.link_inside, self._clues.function_inside)
        inside = np.where(is_content, 1 - outside, inside)
        opens = np.where(company.before & int(T.CONTENT), np.roll(outside, 1), 1) * is_content * can_start
        closes = np.where(company.after & int(T.CONTENT), np.roll(outside, -1), 1) * is_content * can_end
        likeness = opens[starts] * closes[starts + sizes - 1] * inside[starts]
        goes_on = inside * joins
        for n in range(1, sizes.max(initial=0)):
            likeness *= np.where(n < sizes, goes_on.take(starts + n, mode="clip"), 1)
        return likeness


@remembered(1)
def _shapes_by_language(vocabulary: Vocabulary) -> list[NounPhrases]:
    return [
        NounPhrases(vocabulary, clues=shape_clues(spelling.language), spelling=spelling)
        for spelling in vocabulary.spellings
    ]


def keyphrase_shapes(
    vocabulary: Vocabulary, passage: Passage, starts: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    """The likeness of runs of words by the clues of `shape`, each in its document's language."""
    languages = vocabulary.languages[passage.words[starts]]
    shapes = np.zeros(len(starts))
    for language, model in enumerate(_shapes_by_language(vocabulary)):
        if len(own := np.flatnonzero(languages == language)):
            shapes[own] = model.likeness(passage, starts[own], sizes[own])
    return shapes


@remembered(1)
def capitals(vocabulary: Vocabulary) -> np.ndarray:
    """Whether each word is written as a name is, after any clitic: with a capital, and not all in them."""
    return matching(vocabulary.words, r"^\p{Lu}.*\p{Ll}")[vocabulary.bare]
