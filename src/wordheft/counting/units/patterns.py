"""Find given runs of words in a passage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordheft.counting.arrays import among
from wordheft.counting.cutting.rules import BREAK
from wordheft.counting.cutting.stream import Passage


class Pattern(NamedTuple):
    """The words that may stand at each place of a run. It crosses punctuation only where it has some."""

    words: list[np.ndarray]
    gaps: Sequence[int]

    @property
    def can_occur(self) -> bool:
        return bool(self.words) and all(map(len, self.words))

    def starts_in(self, passage: Passage, candidates: np.ndarray | None = None) -> np.ndarray:
        if candidates is None:
            starts = np.flatnonzero(np.isin(passage.words, self.words[0]))
        else:
            starts = candidates[np.isin(passage.words[candidates], self.words[0])]
        starts = starts[starts + len(self.words) <= passage.starts[passage.documents_at(starts) + 1]]
        for n in range(1, len(self.words)):
            starts = starts[np.isin(passage.words[starts + n], self.words[n])]
            if self.gaps[n] != BREAK:
                starts = starts[passage.gaps[starts + n] != BREAK]
        return starts


def starts_of_each(patterns: Sequence[Pattern], passage: Passage) -> Iterator[np.ndarray]:
    """For many patterns, with one pass over the passage."""
    firsts = np.concatenate([np.zeros(0, int), *(pattern.words[0] for pattern in patterns)])
    candidates = np.flatnonzero(np.isin(passage.words, firsts))
    return (pattern.starts_in(passage, candidates) for pattern in patterns)


def words_by_key(keys: pa.Array, wanted: Iterable[str]) -> defaultdict[str, np.ndarray]:
    """The words that have each of the wanted keys, given the key of every word."""
    found = np.flatnonzero(among(keys, frozenset(wanted)))
    lists = defaultdict(list)
    for word, key in zip(found.tolist(), keys.take(found).to_pylist(), strict=True):
        lists[key].append(word)
    return defaultdict(lambda: np.zeros(0, int), {key: np.array(words) for key, words in lists.items()})
