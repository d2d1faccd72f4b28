"""How much an occurrence is worded like a keyphrase, which is a whole noun phrase.

Weighted traits, measures and stems add up to odds for each word, one for each of `ROLES`. A whole noun phrase
has its words inside and joined, its neighbours outside, a first word that can start it and a last word that
can end it.
"""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from wordheft.arrays import strings
from wordheft.memo import memoised
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_classes.measures import Measures, chance
from wordheft.text.word_classes.tables import PLACES, ROLES, table_of
from wordheft.text.word_classes.traits import Context, traits_of_clitics, traits_of_words
from wordheft.text.word_classes.traits import Trait as T
from wordheft.text.word_rules import BREAK

# Only English and French have labelled keyphrases to fit on. German and Dutch write phrases as one word.
_MODEL_NAMES = {"en": "en", "fr": "fr", "de": "compounds", "nl": "compounds"}


class Feature(NamedTuple):
    """Log odds for each role, which count where a word and its neighbours each have one of their traits."""

    traits: tuple[int, ...]  # for each of PLACES; 0 asks for nothing
    weights: tuple[float, ...]  # for each of ROLES


class MeasureWeights(NamedTuple):
    """Log odds for each role, for each unit of one of the `Measures`."""

    place: str
    measure: str
    weights: tuple[float, ...]


class ShapeModel(NamedTuple):
    features: tuple[Feature, ...]
    measures: tuple[MeasureWeights, ...]
    # Log odds for each role, of the stems that are common in the labelled sets.
    stems: dict[str, list[float]]


@cache
def _model_of(language: str | None) -> ShapeModel:
    name = _MODEL_NAMES.get(str(language), "tables" if table_of(language) else "other")
    file = files(__package__) / "shape_models" / f"shape-{name}.toml"
    tables = tomllib.loads(file.read_text(encoding="utf-8"))
    measures = (MeasureWeights(row["of"], row["measure"], _weights_in(row)) for row in tables["measures"])
    return ShapeModel(tuple(map(feature_of, tables["features"])), tuple(measures), tables.get("stems", {}))


def _weights_in(row: dict[str, Any]) -> tuple[float, ...]:
    return tuple(row.get(role, 0) for role in ROLES)


def feature_of(row: dict[str, Any]) -> Feature:
    traits = (sum(T[name.upper()] for name in row.get(place, "").split()) for place in PLACES)
    return Feature(tuple(traits), _weights_in(row))


class NounPhrases:
    """A model, applied to the words of a corpus as one language reads them."""

    def __init__(self, vocabulary: Vocabulary, normaliser: Normaliser, model: ShapeModel) -> None:
        self._vocabulary, self.language, self._model = vocabulary, normaliser.language, model
        self.traits = traits_of_words(vocabulary, normaliser)
        self._stems = strings(model.stems)
        self._stem_odds = np.array([*model.stems.values(), [0] * len(ROLES)], np.float32).T
        self._clitics = traits_of_clitics(vocabulary, normaliser) if normaliser.elides else None

    def context(self, tokens: Tokens) -> Context:
        word = self.traits[tokens.words]
        before, after = np.roll(word, 1), np.roll(word, -1)
        if self._clitics is not None:
            elided = np.flatnonzero(self._vocabulary.bare[tokens.words] != tokens.words)
            before[elided] = after[elided - 1] = self._clitics[tokens.words[elided]]
        is_break = tokens.gaps == BREAK
        before[is_break[:-1]] = after[is_break[1:]] = T.PUNCTUATION
        return Context(before, word, after)

    def _odds(self, tokens: Tokens, context: Context) -> np.ndarray:
        """For each role and position."""
        # Few positions differ in their traits, so each kind is worked out once.
        kinds, samples = context.kinds()
        of_kinds, odds = context.at(samples), np.zeros((len(ROLES), len(samples)), np.float32)
        for feature in self._model.features:
            _add_weighted(odds, of_kinds.fit(feature.traits), feature.weights)
        odds, measures = odds.take(kinds, axis=1), Measures(self._vocabulary, tokens, context, self.language)
        for place, name, weights in self._model.measures:
            _add_weighted(odds, measures.at(place, name), weights)
        if len(self._stems):
            odds += self._stem_odds.take(measures.stem_numbers(self._stems), axis=1)
        return odds

    def likeness(self, tokens: Tokens, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """From 0 to 1, for the runs of words with these starts and sizes."""
        context = self.context(tokens)
        outside, can_end, can_start, joins = chance(self._odds(tokens, context))
        follows_content, is_content, precedes_content = context.have(T.CONTENT)
        inside = np.where(is_content, 1 - outside, 1)
        opens = np.where(follows_content, np.roll(outside, 1), 1) * is_content * can_start
        closes = np.where(precedes_content, np.roll(outside, -1), 1) * is_content * can_end
        likeness = opens[starts] * closes[starts + sizes - 1] * inside[starts]
        goes_on = inside * joins
        for n in range(1, sizes.max(initial=0)):
            likeness *= np.where(n < sizes, goes_on.take(starts + n, mode="clip"), 1)
        return likeness


def _add_weighted(odds: np.ndarray, values: np.ndarray, weights: tuple[float, ...]) -> None:
    """A matrix product would round differently for a document alone than among others."""
    for row, weight in zip(odds, weights, strict=True):
        if weight:
            row += values * np.float32(weight)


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
            # A few rows in another language must not have all the rest read in it too.
            text, own_starts = tokens.around(starts[own]) if language else (tokens, starts[own])
            shapes[own] = phrases.likeness(text, own_starts, sizes[own])
    return shapes


@memoised(1)
def written_as_names(vocabulary: Vocabulary) -> np.ndarray:
    """Whether each word, after any clitic, has a capital, is not all in them, and is no title or number.

    In German every noun has a capital, so there it tells nothing.
    """
    found = vocabulary.is_capitalised[vocabulary.bare]
    for language, phrases in enumerate(_shapes_by_language(vocabulary)):
        is_doubtful = (phrases.traits & int(T.ADDRESS | T.NUMERAL) != 0) | (phrases.language == "de")
        found &= ~(is_doubtful & (vocabulary.languages == language))
    return found
