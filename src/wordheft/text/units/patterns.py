"""Find given runs of words among tokens."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordheft.arrays import among
from wordheft.text.tokens.stream import Tokens
from wordheft.text.word_rules import BREAK


class Pattern(NamedTuple):
    """The words that may stand at each place of a run. It crosses punctuation only where it has some."""

    words: list[np.ndarray]
    gaps: Sequence[int]

    @property
    def can_occur(self) -> bool:
        return bool(self.words) and all(map(len, self.words))

    def starts_in(self, tokens: Tokens, candidates: np.ndarray | None = None) -> np.ndarray:
        if candidates is None:
            starts = _places_of(self.words[0], tokens)
        else:
            starts = candidates[np.isin(tokens.words[candidates], self.words[0])]
        starts = starts[starts + len(self.words) <= tokens.starts[tokens.documents_at(starts) + 1]]
        for n in range(1, len(self.words)):
            starts = starts[np.isin(tokens.words[starts + n], self.words[n])]
            if self.gaps[n] != BREAK:
                starts = starts[tokens.gaps[starts + n] != BREAK]
        return starts


def _places_of(words: np.ndarray, tokens: Tokens) -> np.ndarray:
    """Several times quicker than `np.isin`."""
    is_wanted = np.zeros(words.max(initial=0) + 2, bool)
    is_wanted[words] = True
    return np.flatnonzero(is_wanted.take(tokens.words, mode="clip"))


def starts_of_each(patterns: Sequence[Pattern], tokens: Tokens) -> Iterator[np.ndarray]:
    """For many patterns, with one pass over the tokens."""
    firsts = np.concatenate([np.zeros(0, int), *(pattern.words[0] for pattern in patterns)])
    candidates = _places_of(firsts, tokens)
    return (pattern.starts_in(tokens, candidates) for pattern in patterns)


def words_by_key(keys: pa.Array, wanted: Iterable[str]) -> defaultdict[str, np.ndarray]:
    """The words that have each of the wanted keys, given the key of every word."""
    found = np.flatnonzero(among(keys, frozenset(wanted)))
    lists = defaultdict(list)
    for word, key in zip(found.tolist(), keys.take(found).to_pylist(), strict=True):
        lists[key].append(word)
    return defaultdict(lambda: np.zeros(0, int), {key: np.array(words) for key, words in lists.items()})
