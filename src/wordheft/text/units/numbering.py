"""Number the units: one for each key and kind, in the order of their names."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import among, best_and_first, best_in_group, sorted_distinct, stable_order, to_numpy
from wordheft.text.units.normaliser import WordKind


class UnitNaming(NamedTuple):
    """What it takes to name units whose keys are no words."""

    texts: pa.Array  # each word as it would be counted with nothing merged
    frequency: np.ndarray
    reserved: frozenset[str]
    merge_names: list[int]


class UsualSpellings(NamedTuple):
    plain: pa.Array
    written: pa.Array
    is_usual: np.ndarray  # for each word


def usual_spellings(written: pa.Array, plain: pa.Array, frequency: np.ndarray) -> UsualSpellings | None:
    """The commonest variant behind each plain spelling that has any; of equals, the first in the alphabet."""
    if written.equals(plain):
        return None
    varying = pc.unique(plain.filter(pc.not_equal(written, plain)))
    groups = to_numpy(pc.index_in(plain, varying).fill_null(-1))
    words = np.flatnonzero(groups >= 0)
    groups, votes, places = groups[words], np.zeros(len(words)), np.zeros(len(words), np.int64)
    # Only the words that share their plain spelling need a vote.
    if len(voters := np.flatnonzero(np.bincount(groups)[groups] > 1)):
        places[voters] = sorted_distinct(written.take(words[voters]))[1]
        votes[voters] = np.bincount(places[voters], frequency[words[voters]])[places[voters]]
    commonest = best_and_first(groups, votes, places, len(varying))
    is_usual = np.ones(len(written), bool)
    is_usual[words] = votes == votes[commonest][groups]
    return UsualSpellings(varying, written.take(words[commonest]), is_usual)


class Units:
    """Two units have one key where a word is a stop word only in some places, as "who" is beside WHO."""

    def __init__(
        self, keys: pa.Array, kinds: np.ndarray, spelled: UnitNaming | None, usual: UsualSpellings | None
    ) -> None:
        self._sorted_keys, key_ids = sorted_distinct(keys)
        cells = key_ids.astype(np.int64) * len(WordKind) + kinds
        is_used = np.zeros(len(self._sorted_keys) * len(WordKind), bool)
        is_used[cells] = True
        self._cells = np.flatnonzero(is_used)
        # From the order of the keys to that of the names.
        self._numbers = np.arange(len(self._cells), dtype=np.int32)
        self.of_words = (np.cumsum(is_used, dtype=np.int32) - 1)[cells]
        self.kinds = (self._cells % len(WordKind)).astype(np.uint8)
        has_twins = len(self._cells) > len(self._sorted_keys)
        self.keys = self._sorted_keys.take(self._cells // len(WordKind)) if has_twins else self._sorted_keys
        self.names = self.keys
        if spelled or usual:
            names = self._names(keys, kinds, spelled) if spelled else self.keys
            if usual:
                names = pc.coalesce(usual.written.take(pc.index_in(names, usual.plain)), names)
            order = to_numpy(pc.sort_indices(names))
            self._numbers[order] = np.arange(len(order))
            self.names, self.keys, self.kinds = names.take(order), self.keys.take(order), self.kinds[order]
            self.of_words = self._numbers[self.of_words]

    def _names(self, keys: pa.Array, kinds: np.ndarray, spelled: UnitNaming) -> pa.Array:
        """The key, unless that is a word of another unit; then the unit's own commonest word.

        "accidental" has the stem "accident", which has another stem. A name must never mean two things.
        """
        is_own_word = np.zeros(len(self.kinds), bool)
        is_own_word[self.of_words[to_numpy(pc.equal(keys, spelled.texts))]] = True
        is_taken = ~is_own_word
        unwritten = self.keys.filter(is_taken)
        is_taken[~is_own_word] = to_numpy(pc.is_in(unwritten, spelled.texts)) | among(
            unwritten, spelled.reserved
        )
        is_taken[self.of_words[spelled.merge_names]] = True

        voters = np.flatnonzero(pc.is_in(spelled.texts, spelled.texts.filter(is_taken[self.of_words])))
        if not len(voters):
            return self.keys
        texts, text_ids = sorted_distinct(spelled.texts.take(voters))
        votes = np.bincount(text_ids, spelled.frequency[voters])[text_ids]
        votes[np.isin(voters, spelled.merge_names)] = votes.max() + 1
        # Among equals the first in the alphabet wins, so that the order of the documents does not matter.
        in_order = stable_order(text_ids)
        commonest = in_order[best_in_group(self.of_words[voters[in_order]], votes[in_order], len(self.kinds))]
        return pc.if_else(is_taken, texts.take(text_ids[commonest]), self.keys)

    def with_key(self, key: str) -> dict[WordKind, int]:
        first = _index_in(self._sorted_keys, key) * len(WordKind)
        start, stop = np.searchsorted(self._cells, [first, first + len(WordKind)]) if first else (0, 0)
        return {WordKind(self.kinds[unit]): unit for unit in self._numbers[start:stop].tolist()}

    def named(self, name: str) -> int:
        return _index_in(self.names, name)


def _index_in(sorted_strings: pa.Array, wanted: str) -> int:
    index = bisect_left(sorted_strings, wanted, key=lambda string: string.as_py())
    return index if index < len(sorted_strings) and sorted_strings[index].as_py() == wanted else 0
