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

from wordheft.arrays import distinct, in_threads, matching, to_numpy
from wordheft.memo import memoised
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_classes.clues import ROLES, Clue, Clues, noun_clues, shape_clues
from wordheft.text.word_classes.traits import Trait as T
from wordheft.text.word_classes.traits import traits_of_clitics, traits_of_words
from wordheft.text.word_rules import BREAK

# A word's habits start from this many average occurrences, and no share counts as less than the floor.
_PRIOR_OCCURRENCES = 2
_SHARE_FLOOR = 0.02


class Context(NamedTuple):
    """The traits of the word at each position, and of its neighbours."""

    before: np.ndarray
    word: np.ndarray
    after: np.ndarray

    def fits(self, clue: Clue) -> np.ndarray:
        named = zip(self, clue.traits, strict=True)
        return reduce(np.logical_and, (traits & wanted != 0 for traits, wanted in named if wanted))

    def at(self, positions: np.ndarray) -> Context:
        return Context(*(traits[positions] for traits in self))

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
        normaliser: Normaliser | None = None,
    ) -> None:
        """By the corpus's own habits, the clues of `noun` and the main language, unless others are given."""
        clues, normaliser = clues or noun_clues(), normaliser or vocabulary.normaliser
        by_class = normaliser.language in clues.word_classes
        self._vocabulary, self._clues = vocabulary, clues
        self._traits = traits_of_words(vocabulary, normaliser, by_class)
        self._clitics = traits_of_clitics(vocabulary, normaliser, by_class) if normaliser.elides else None
        self._odds_of_words = np.zeros((len(ROLES), len(self._traits)), np.float32)
        if clues.habits:
            weights = np.array([habit.weights for habit in clues.habits])
            strengths = (habits or self.tally_habits()).of_words(vocabulary)
            self._odds_of_words[:] = (weights[:, :, None] * strengths[:, None]).sum(axis=0)

    def context(self, tokens: Tokens) -> Context:
        word = self._traits[tokens.words]
        if self._clues.ask_for(T.RECURS | T.PAIR_RECURS):
            word |= self._recurrence(tokens, word & int(T.CONTENT) != 0)
        before, after = np.roll(word, 1), np.roll(word, -1)
        if self._clitics is not None:
            elided = np.flatnonzero(self._vocabulary.bare[tokens.words] != tokens.words)
            before[elided] = after[elided - 1] = self._clitics[tokens.words[elided]]
        is_break = tokens.gaps == BREAK
        before[is_break[:-1]] = after[is_break[1:]] = T.PUNCTUATION
        return Context(before, word, after)

    def _recurrence(self, tokens: Tokens, is_content: np.ndarray) -> np.ndarray:
        """The traits that each position has from the rest of its document."""
        units = self._vocabulary.unit_of[tokens.words]
        documents = np.repeat(np.arange(len(tokens.starts) - 1), np.diff(tokens.starts))
        words, _ = pd.factorize(documents << 32 | units)
        follows = np.flatnonzero(tokens.gaps[:-1] != BREAK)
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
            tokens = vocabulary.tokens(documents)
            context = self.context(tokens)
            content = np.flatnonzero(context.word & int(T.CONTENT))
            forms = form_of[tokens.words[content]]
            context = context.at(content)
            return [forms, *(forms.compress(context.fits(habit)) for habit in habits)]

        tallies = np.zeros((len(habits) + 1, len(names)))
        for found in in_threads(forms_by_habit, vocabulary.stream.batches):
            for tally, forms in zip(tallies, found, strict=True):
                np.add.at(tally, forms, 1.0)
        return Habits(names, tallies)

    def _chances(self, tokens: Tokens, context: Context) -> np.ndarray:
        """For each role and position, the chance that the word there has it."""
        # Few positions differ in anything that the clues ask, so each kind is worked out once.
        kinds, samples = context.kinds(tokens.words if self._clues.habits else context.word)
        context, odds = context.at(samples), self._odds_of_words.take(tokens.words[samples], axis=1)
        for clue in self._clues.clues:
            fits = context.fits(clue)
            for row, weight in zip(odds, clue.weights, strict=True):
                row += fits * np.float32(weight)
        odds[[role not in self._clues.roles for role in ROLES]] = np.inf
        return (1 / (1 + np.exp(-odds, dtype=float))).take(kinds, axis=1)

    def likeness(self, tokens: Tokens, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """From 0 to 1, for the runs of words with these starts and sizes."""
        context = self.context(tokens)
        outside, can_end, can_start, joins = self._chances(tokens, context)
        is_content = context.word & int(T.CONTENT) != 0
        inside = np.where(context.word & int(T.LINK), self._clues.link_inside, self._clues.function_inside)
        inside = np.where(is_content, 1 - outside, inside)
        opens = np.where(context.before & int(T.CONTENT), np.roll(outside, 1), 1) * is_content * can_start
        closes = np.where(context.after & int(T.CONTENT), np.roll(outside, -1), 1) * is_content * can_end
        likeness = opens[starts] * closes[starts + sizes - 1] * inside[starts]
        goes_on = inside * joins
        for n in range(1, sizes.max(initial=0)):
            likeness *= np.where(n < sizes, goes_on.take(starts + n, mode="clip"), 1)
        return likeness


@memoised(1)
def _shapes_by_language(vocabulary: Vocabulary) -> list[NounPhrases]:
    return [
        NounPhrases(vocabulary, clues=shape_clues(normaliser.language), normaliser=normaliser)
        for normaliser in vocabulary.normalisers
    ]


def keyphrase_shapes(
    vocabulary: Vocabulary, tokens: Tokens, starts: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    """The likeness of runs of words by the clues of `shape`, each in its document's language."""
    languages = vocabulary.languages[tokens.words[starts]]
    shapes = np.zeros(len(starts))
    for language, model in enumerate(_shapes_by_language(vocabulary)):
        if len(own := np.flatnonzero(languages == language)):
            shapes[own] = model.likeness(tokens, starts[own], sizes[own])
    return shapes


@memoised(1)
def capitals(vocabulary: Vocabulary) -> np.ndarray:
    """Whether each word is written as a name is, after any clitic: with a capital, and not all in them."""
    return matching(vocabulary.words, r"^\p{Lu}.*\p{Ll}")[vocabulary.bare]
