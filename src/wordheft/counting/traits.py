"""What a word's spelling tells of its part in a sentence, without a tagger."""

import re
import tomllib
from enum import IntFlag, auto
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from wordheft.counting.arrays import matching
from wordheft.counting.languages import stop_list
from wordheft.counting.spelling import Kind, among
from wordheft.counting.vocabulary import Vocabulary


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
    # From the language's lists.
    DETERMINER = auto()
    LINK = auto()
    PREPOSITION = auto()
    SUBJECT = auto()
    AUXILIARY = auto()
    CONJUNCTION = auto()
    INFINITIVE = auto()
    VERB = auto()
    VAGUE = auto()
    # From the language's endings.
    PLURAL = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    ADVERB = auto()
    ADJECTIVE = auto()
    NOUN = auto()


def traits_of_words(vocabulary: Vocabulary) -> np.ndarray:
    """The traits of each word as written."""
    language, words = vocabulary.spelling.language, vocabulary.words
    forms = vocabulary.folded.take(vocabulary.bare)
    # "The" is no part of a noun phrase even when stop words are counted.
    is_content = vocabulary.kinds[vocabulary.unit_of] == Kind.CONTENT
    is_content &= ~among(forms, stop_list(language) if language else frozenset())
    found = {
        Trait.CONTENT: is_content,
        Trait.FUNCTION: ~is_content,
        Trait.CAPITAL: matching(words, r"^\p{Lu}"),
        Trait.ACRONYM: matching(words, r".[\p{Lu}\d]"),
        Trait.HYPHENATED: matching(words, "-"),
        Trait.POSSESSIVE: (vocabulary.bare != np.arange(len(words))) & (not vocabulary.spelling.elides),
    }
    lists, endings = _word_classes(language)
    found |= {trait: among(forms, members) for trait, members in lists.items()}
    found |= {trait: matching(forms, pattern) & is_content for trait, pattern in endings.items()}
    return np.bitwise_or.reduce([has * np.int32(trait) for trait, has in found.items()])


@cache
def _word_classes(language: str | None) -> tuple[dict[Trait, frozenset[str]], dict[Trait, str]]:
    file = files(__package__) / "word_classes" / f"{language}.toml"
    tables: dict[str, Any] = tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
    endings = {Trait[name.upper()]: pattern for name, pattern in tables.pop("endings", {}).items()}
    lists = {Trait[name.upper()]: frozenset(text.split()) for name, text in tables.items()}
    if language == "en":
        lists[Trait.VERB] = frozenset(form for verb in lists[Trait.VERB] for form in _english_forms(verb))
    return lists, endings


def _english_forms(verb: str) -> list[str]:
    """Every regular form, and some misspellings that do no harm."""
    bases = (verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb))
    return [verb, f"{verb}s", *(base + ending for base in bases for ending in ("es", "ed", "ing"))]
