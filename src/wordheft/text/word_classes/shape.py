"""How much an occurrence is worded like a keyphrase, which is a whole noun phrase.

Weighted features add up to odds for each word, one for each of `ROLES`. A whole noun phrase has its words
inside and joined, its neighbours outside, a first word that can start it and a last word that can end it.
"""

from __future__ import annotations

import tomllib
from functools import cache, reduce
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordheft.arrays import matching
from wordheft.memo import memoised
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_classes.traits import Trait as T
from wordheft.text.word_classes.traits import traits_of_clitics, traits_of_words
from wordheft.text.word_rules import BREAK

# What a feature tells of a word: that it stands outside any noun phrase, or that it can end one, start one,
# or join the word before it in one.
ROLES = ("outside", "ends", "starts", "joins")
PLACES = ("before", "word", "after")
# Spanish builds its noun phrases as French does, and has no labelled set of its own.
_MODEL_FILES = {"en": "shape-en", "fr": "shape-fr", "es": "shape-fr", "de": "shape-de"}


class Feature(NamedTuple):
    """Log odds for each role, which count where a word and its neighbours each have one of their traits."""

    traits: tuple[int, ...]  # for each of PLACES; 0 asks for nothing
    weights: tuple[float, ...]  # for each of ROLES


class ShapeModel(NamedTuple):
    features: tuple[Feature, ...]
    # The languages whose lists and endings the features go by.
    word_classes: tuple[str, ...]

    def asks_for(self, traits: int) -> bool:
        return any(wanted & traits for feature in self.features for wanted in feature.traits)


@cache
def _model_of(language: str | None) -> ShapeModel:
    file = files(__package__) / "shape_models" / f"{_MODEL_FILES.get(language or '', 'shape-other')}.toml"
    tables = tomllib.loads(file.read_text(encoding="utf-8"))
    return ShapeModel(tuple(map(feature_of, tables["features"])), tuple(tables["word_classes"]))


def feature_of(row: dict[str, Any]) -> Feature:
    traits = (sum(T[name.upper()] for name in row.get(place, "").split()) for place in PLACES)
    return Feature(tuple(traits), tuple(row.get(role, 0) for role in ROLES))


class Context(NamedTuple):
    """The traits of the word at each position, and of its neighbours."""

    before: np.ndarray
    word: np.ndarray
    after: np.ndarray

    def fits(self, feature: Feature) -> np.ndarray:
        named = zip(self, feature.traits, strict=True)
        return reduce(np.logical_and, (traits & wanted != 0 for traits, wanted in named if wanted))

    def at(self, positions: np.ndarray) -> Context:
        return Context(*(traits[positions] for traits in self))

    def kinds(self) -> tuple[np.ndarray, np.ndarray]:
        """Each position's number among those with the same traits, and a position of each."""
        neighbours, _ = pd.factorize(self.before.astype(np.int64) << 32 | self.after)
        kinds, keys = pd.factorize(neighbours << 32 | self.word)
        samples = np.empty(len(keys), np.intp)
        samples[kinds] = np.arange(len(kinds))
        return kinds, samples


class NounPhrases:
    """A model, applied to the words of a corpus as one language reads them."""

    def __init__(self, vocabulary: Vocabulary, normaliser: Normaliser, model: ShapeModel) -> None:
        by_class = normaliser.language in model.word_classes
        self._vocabulary, self._model = vocabulary, model
        self._traits = traits_of_words(vocabulary, normaliser, by_class)
        self._clitics = traits_of_clitics(vocabulary, normaliser, by_class) if normaliser.elides else None

    def context(self, tokens: Tokens) -> Context:
        word = self._traits[tokens.words]
        if self._model.asks_for(T.RECURS | T.PAIR_RECURS):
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

    def _chances(self, context: Context) -> np.ndarray:
        """For each role and position, the chance that the word there has it."""
        # Few positions differ in their traits, so each kind is worked out once.
        kinds, samples = context.kinds()
        context, odds = context.at(samples), np.zeros((len(ROLES), len(samples)), np.float32)
        for feature in self._model.features:
            fits = context.fits(feature)
            for row, weight in zip(odds, feature.weights, strict=True):
                row += fits * np.float32(weight)
        return (1 / (1 + np.exp(-odds, dtype=float))).take(kinds, axis=1)

    def likeness(self, tokens: Tokens, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """From 0 to 1, for the runs of words with these starts and sizes."""
        context = self.context(tokens)
        outside, can_end, can_start, joins = self._chances(context)
        is_content = context.word & int(T.CONTENT) != 0
        inside = np.where(is_content, 1 - outside, 1)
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
        NounPhrases(vocabulary, normaliser, _model_of(normaliser.language))
        for normaliser in vocabulary.normalisers
    ]


def keyphrase_shapes(
    vocabulary: Vocabulary, tokens: Tokens, starts: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    """The likeness of runs of words, each in its document's language."""
    languages = vocabulary.languages[tokens.words[starts]]
    shapes = np.zeros(len(starts))
    for language, phrases in enumerate(_shapes_by_language(vocabulary)):
        if len(own := np.flatnonzero(languages == language)):
            shapes[own] = phrases.likeness(tokens, starts[own], sizes[own])
    return shapes


@memoised(1)
def capitals(vocabulary: Vocabulary) -> np.ndarray:
    """Whether each word is written as a name is, after any clitic: with a capital, and not all in them."""
    return matching(vocabulary.words, r"^\p{Lu}.*\p{Ll}")[vocabulary.bare]
