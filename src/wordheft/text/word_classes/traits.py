"""What a word's spelling tells of its part in a sentence, without a tagger."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable
from enum import IntFlag, auto
from functools import cache, reduce
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from wordheft.arrays import among, in_threads, matching, to_numpy
from wordheft.text.units.normaliser import Normaliser, WordKind
from wordheft.text.units.vocabulary import Vocabulary

# In letters.
_SHORT_WORD, _LONG_WORD = 4, 9


class Trait(IntFlag):
    # Every neighbour is one of these three. Whatever is not counted passes for a function word.
    CONTENT = auto()
    FUNCTION = auto()
    PUNCTUATION = auto()
    # As written.
    CAPITAL = auto()
    ACRONYM = auto()
    HYPHENATED = auto()
    POSSESSIVE = auto()
    SMALL = auto()
    SHORT = auto()
    LONG = auto()
    # From the language's lists. Only those of English and French tell more than vague and generic words.
    DETERMINER = auto()
    LINK = auto()
    PREPOSITION = auto()
    SUBJECT = auto()
    AUXILIARY = auto()
    CONJUNCTION = auto()
    INFINITIVE = auto()
    VERB = auto()
    VAGUE = auto()
    CONTRACTION = auto()
    GENERIC = auto()
    ADDRESS = auto()
    # From the language's patterns.
    PLURAL = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    ADVERB = auto()
    ADJECTIVE = auto()
    NOUN = auto()
    FINITE = auto()
    NUMERAL = auto()


class Context(NamedTuple):
    """The traits of the word at each position, and of its neighbours."""

    before: np.ndarray
    word: np.ndarray
    after: np.ndarray

    def have(self, trait: Trait) -> list[np.ndarray]:
        return [traits & int(trait) != 0 for traits in self]

    def fit(self, asked: tuple[int, ...]) -> np.ndarray:
        """Whether each place has one of the traits that are asked of it, if any are."""
        named = zip(self, asked, strict=True)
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


def traits_of_words(vocabulary: Vocabulary, normaliser: Normaliser) -> np.ndarray:
    """The traits of each word as written."""
    language, elides = normaliser.language, normaliser.elides
    words = vocabulary.words.take(vocabulary.bare) if elides else vocabulary.words
    forms = vocabulary.folded.take(vocabulary.bare)
    # "The" is no part of a noun phrase even when stop words are counted.
    is_content = vocabulary.kinds[vocabulary.unit_of] == WordKind.CONTENT
    is_content &= ~vocabulary.is_function_word
    letters = to_numpy(pc.utf8_length(forms))
    lists, endings = _word_classes(language)
    searches = [(words, pattern) for pattern in (r"^\p{Lu}", r".[\p{Lu}\d]", "-", r"^\P{Lu}+$")]
    searches += [(forms, pattern) for pattern in endings.values()]
    capital, acronym, hyphenated, small, *ends = in_threads(lambda each: matching(*each), searches)
    found = {
        Trait.CONTENT: is_content,
        Trait.FUNCTION: ~is_content,
        Trait.CAPITAL: capital,
        Trait.ACRONYM: acronym,
        Trait.HYPHENATED: hyphenated,
        Trait.POSSESSIVE: (vocabulary.bare != np.arange(len(words))) & (not elides),
        Trait.SMALL: small & is_content,
        Trait.SHORT: (letters <= _SHORT_WORD) & is_content,
        Trait.LONG: (letters >= _LONG_WORD) & is_content,
    }
    found |= {trait: among(forms, members) & ~vocabulary.is_acronym for trait, members in lists.items()}
    found |= {trait: has_it & is_content for trait, has_it in zip(endings, ends, strict=True)}
    return reduce(np.bitwise_or, (has * np.int32(trait) for trait, has in found.items()))


def traits_of_clitics(vocabulary: Vocabulary, normaliser: Normaliser) -> np.ndarray:
    """For each word, the traits of the l' or d' that it starts with, if it has one."""
    clitics = pc.replace_substring_regex(vocabulary.folded, "'.*", "'")
    lists, _ = _word_classes(normaliser.language)
    traits = np.full(len(clitics), Trait.FUNCTION, np.int32)
    for trait, members in lists.items():
        traits[among(clitics, members)] |= trait
    return traits


@cache
def _word_classes(language: str | None) -> tuple[dict[Trait, frozenset[str]], dict[Trait, str]]:
    file = files(__package__) / "word_lists" / f"{language}.toml"
    tables: dict[str, Any] = tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
    patterns = tables.pop("patterns", {})
    endings = {Trait[name.upper()]: "".join(pattern.split()) for name, pattern in patterns.items()}
    lists = {Trait[name.upper()]: frozenset(text.split()) for name, text in tables.items()}
    if forms_of := _VERB_FORMS.get(language or ""):
        lists[Trait.VERB] = frozenset(form for verb in lists[Trait.VERB] for form in forms_of(verb))
    return lists, endings


def _english_forms(verb: str) -> list[str]:
    """Every regular form, and some misspellings that do no harm."""
    bases = (verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb))
    return [verb, f"{verb}s", *(base + ending for base in bases for ending in ("es", "ed", "ing"))]


def _french_forms(verb: str) -> list[str]:
    endings = "e ent ons ez é ée és ées ant ait aient era eront erons" if verb.endswith("er") else ""
    return [verb, *(verb.removesuffix("er") + ending for ending in endings.split())]


_VERB_FORMS: dict[str, Callable[[str], list[str]]] = {"en": _english_forms, "fr": _french_forms}
