"""How much an occurrence looks like a whole noun phrase.

Clues add up to two odds for each word: that it stands outside any noun phrase, and that it can end one.
A whole noun phrase has its words inside, its neighbours outside, and a last word that can end it.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from wordheft.counting.arrays import distinct, in_threads
from wordheft.counting.rules import BREAK
from wordheft.counting.stream import Passage
from wordheft.counting.traits import Trait as T
from wordheft.counting.traits import traits_of_words
from wordheft.counting.vocabulary import Vocabulary


class Clue(NamedTuple):
    """Log odds that count where a word and its neighbours each have one of the traits named for them."""

    outside: float
    ends: float
    before: int = 0
    word: int = 0
    after: int = 0


# Fitted on the train splits of two English keyphrase sets, and rounded; see docs/tuning.md.
_CLUES = (
    Clue(1.1, -0.3, word=T.VERB),
    Clue(2.1, 0, word=T.VAGUE),
    Clue(0.6, -1.5, word=T.ADVERB),
    Clue(-0.2, 0.2, word=T.NOUN),
    Clue(0, 0.8, word=T.GERUND),
    Clue(-0.2, -0.5, word=T.PARTICIPLE),
    Clue(1.2, 0, word=T.POSSESSIVE),
    Clue(-0.3, 0, word=T.HYPHENATED),
    Clue(0.5, 0.2, word=T.ACRONYM),
    Clue(-0.7, 0, word=T.CAPITAL, before=T.CONTENT | T.FUNCTION),
    Clue(1.5, 0, word=T.PARTICIPLE, after=T.FUNCTION | T.PUNCTUATION),
    Clue(0.5, 0.2, word=T.PLURAL, after=T.CONTENT),
    Clue(0.9, 0, word=T.GERUND, before=T.LINK | T.PREPOSITION, after=T.CONTENT),
    Clue(-0.7, 0, before=T.CONTENT),
    Clue(-0.5, 0, before=T.PUNCTUATION),
    Clue(1.1, 0.4, before=T.PLURAL),
    Clue(-0.8, -0.3, before=T.ADJECTIVE | T.VAGUE),
    Clue(0.5, -0.9, before=T.ADVERB),
    Clue(-0.7, 0.2, before=T.LINK | T.PREPOSITION | T.CONJUNCTION),
    Clue(0.4, 0, before=T.SUBJECT),
    Clue(0.3, 1.2, before=T.INFINITIVE),
    Clue(-0.5, 0, after=T.CONTENT),
    Clue(-0.3, 0, after=T.PUNCTUATION | T.CONJUNCTION),
    Clue(0.5, 0, after=T.DETERMINER),
    Clue(0, -0.4, after=T.LINK),
)
# These count by how much more often than other words a word has such neighbours, across the corpus.
_HABITS = (
    Clue(-0.5, 0.2, before=T.CONTENT),
    Clue(-0.3, -0.2, before=T.DETERMINER | T.LINK),
    Clue(-0.5, 0, after=T.CONTENT),
    Clue(0.4, 0.2, after=T.DETERMINER),
    Clue(0, 0.2, after=T.PUNCTUATION | T.LINK | T.AUXILIARY),
)
# A word's habits start from this many average occurrences, and no share counts as less than the floor.
_PRIOR_OCCURRENCES = 2
_SHARE_FLOOR = 0.02
# The chance that a noun phrase holds a function word: the "of" of "rule of law", or another.
_LINK_INSIDE, _FUNCTION_INSIDE = 0.3, 0.1


class _Company(NamedTuple):
    before: np.ndarray
    word: np.ndarray
    after: np.ndarray

    def fits(self, clue: Clue) -> np.ndarray:
        named = zip(self, (clue.before, clue.word, clue.after), strict=True)
        return reduce(np.logical_and, (traits & int(wanted) != 0 for traits, wanted in named if wanted))


class NounPhrases:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._traits = vocabulary, traits_of_words(vocabulary)
        forms, self._form_of = distinct(vocabulary.folded.take(vocabulary.bare))
        weights = np.array([(habit.outside, habit.ends) for habit in _HABITS])
        odds = (weights[:, :, None] * self._habits(len(forms))[:, None]).sum(axis=0)
        self._odds_of_words = odds.astype(np.float32).take(self._form_of, axis=1)

    def _company(self, passage: Passage) -> _Company:
        vocabulary, word = self._vocabulary, self._traits[passage.words]
        before, after = np.roll(word, 1), np.roll(word, -1)
        if vocabulary.spelling.elides:
            elided = np.flatnonzero(vocabulary.bare[passage.words] != passage.words)
            before[elided] = after[elided - 1] = T.FUNCTION
        is_break = passage.gaps == BREAK
        before[is_break[:-1]] = after[is_break[1:]] = T.PUNCTUATION
        return _Company(before, word, after)

    def _forms_by_habit(self, documents: range) -> list[np.ndarray]:
        """The forms of all content words, and then of those that fit each habit."""
        passage = self._vocabulary.passage(documents)
        company = self._company(passage)
        content = np.flatnonzero(company.word & int(T.CONTENT))
        forms = self._form_of[passage.words[content]]
        company = _Company(*(traits[content] for traits in company))
        return [forms, *(forms.compress(company.fits(habit)) for habit in _HABITS)]

    def _habits(self, n_forms: int) -> np.ndarray:
        """For each habit and form, the log of the form's share of such occurrences over all forms' share."""
        tallies = np.zeros((len(_HABITS) + 1, n_forms))
        for found in in_threads(self._forms_by_habit, self._vocabulary.stream.batches):
            for tally, forms in zip(tallies, found, strict=True):
                np.add.at(tally, forms, 1.0)
        totals, hits = tallies[0], tallies[1:]
        usual = hits.sum(axis=1, keepdims=True) / max(totals.sum(), 1)
        shares = (hits + _PRIOR_OCCURRENCES * usual) / (totals + _PRIOR_OCCURRENCES)
        return np.log((shares + _SHARE_FLOOR) / (usual + _SHARE_FLOOR))

    def likeness(self, passage: Passage, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """From 0 to 1, for the runs of words with these starts and sizes."""
        company, odds = self._company(passage), self._odds_of_words.take(passage.words, axis=1)
        for clue in _CLUES:
            fits = company.fits(clue)
            for row, weight in zip(odds, (clue.outside, clue.ends), strict=True):
                row += fits * np.float32(weight)
        outside, ends = 1 / (1 + np.exp(-odds, dtype=float))
        is_content = company.word & int(T.CONTENT) != 0
        inside = np.where(company.word & int(T.LINK), _LINK_INSIDE, _FUNCTION_INSIDE)
        inside = np.where(is_content, 1 - outside, inside)
        opens = np.where(company.before & int(T.CONTENT), np.roll(outside, 1), 1) * is_content
        closes = np.where(company.after & int(T.CONTENT), np.roll(outside, -1), 1) * is_content * ends
        likeness = opens[starts] * closes[starts + sizes - 1]
        for n in range(sizes.max(initial=0)):
            likeness *= np.where(n < sizes, inside.take(starts + n, mode="clip"), 1)
        return likeness
