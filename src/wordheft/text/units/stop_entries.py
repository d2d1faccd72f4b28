"""What an entry of the user's stop list stands for: a word or a phrase, perhaps with wildcards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import regex

from wordheft.arrays import matching
from wordheft.text.word_rules import SPACE, Cutting, cut, tidy

# The star of "Bürger*innen" is a gender mark, and the sign of "why?" ends a question.
_ANY_LETTERS = regex.compile(r"(?:\*(?!(?<=\p{Ll}\*)(?:[iI]nnen|[iI]n\b)))+")
_ONE_LETTER = regex.compile(r"\?(?=\?*[\w*])")
# Click letters stand in for the wildcards, so that the word rules keep them.
_ANY, _ONE = "ǂǂ", "ǁ"
# One pattern must stay within the memory that RE2 allows.
_PATTERNS_AT_ONCE, _LONGEST_PATTERN = 200, 200


@dataclass(frozen=True)
class StopEntry:
    # What it stands for, and how the list has it. These differ only for a renamed term.
    text: str
    listed: str
    words: list[str]
    gaps: list[int]

    @property
    def has_wildcard(self) -> bool:
        return any(map(has_wildcard, self.words))


def stop_entry(text: str, cutting: Cutting, has_wildcards: bool = True) -> StopEntry:
    typed = " ".join((tidy(text) if cutting == "words" else text).split())
    # A star by itself is left over from a list's layout, and is not meant to remove every word.
    if has_wildcards and any(map(str.isalnum, typed)) and len(typed) <= _LONGEST_PATTERN:
        typed = _ANY_LETTERS.sub(_ANY, _ONE_LETTER.sub(_ONE, typed))
    if has_wildcard(typed) and " " not in typed:
        return StopEntry(text, text, [typed], [SPACE, SPACE])
    return StopEntry(text, text, *cut(typed, cutting))


def has_wildcard(word: str) -> bool:
    return _ANY in word or _ONE in word


def fitting(words: pa.Array, wildcards: Sequence[str]) -> np.ndarray:
    """Whether each word fits any of these words with wildcards, from its start or from a hyphen on."""
    patterns = [
        re.escape(word.encode(errors="replace").decode()).replace(_ANY, ".*").replace(_ONE, ".")
        for word in wildcards
    ]
    fits = np.zeros(len(words), bool)
    for start in range(0, len(patterns), _PATTERNS_AT_ONCE):
        fits |= matching(words, f"(?:^|-)(?:{'|'.join(patterns[start : start + _PATTERNS_AT_ONCE])})$")
    return fits
