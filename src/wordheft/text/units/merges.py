"""Words and phrases that the user has asked to count as one, such as "U.S." and "United States".

Each merge has a name, which is a word of the vocabulary that is never written. It takes the place of every
member among the tokens, so that a member of several words becomes one word there.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import TEXT, offsets_of
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.normaliser import Normaliser, WordKind
from wordheft.text.units.patterns import Pattern, starts_of_each, words_by_key
from wordheft.text.word_rules import SPACE, cut

# The key and the kind of each of its words.
Member = tuple[tuple[str, WordKind], ...]


@dataclass
class _Merge:
    name: int
    key: str
    kind: WordKind = WordKind.CONTENT
    texts: tuple[str, ...] = ()
    members: dict[Member, list[int]] = field(default_factory=dict)  # with their gaps


class Merges:
    def __init__(
        self, normalisers: Sequence[Normaliser], keys: pa.Array, kinds: np.ndarray, languages: np.ndarray
    ) -> None:
        """The arrays describe all words, of which the last are the merges' names."""
        groups = normalisers[0].options.merges
        self._merge_of: dict[Member, _Merge] = {}
        # A member holds only in the languages that read it so; or else other documents would have a say.
        self._languages_of: dict[Member, list[int]] = {}
        for name, group in enumerate(groups, len(kinds) - len(groups)):
            self._add(name, group, normalisers)
        self._longest = max(map(len, self._merge_of), default=0)

        # The word that stands for each word, and the name for each run of several.
        self.stand_ins = np.arange(len(kinds), dtype=np.int32)
        self._runs: list[tuple[Pattern, int]] = []
        words_of = words_by_key(keys, (key for member in self._merge_of for key, _ in member))
        in_use: dict[int, _Merge] = {}
        for member, merge in sorted(self._merge_of.items(), key=lambda item: -len(item[0])):
            words = [words_of[key] for key, _ in member]
            words = [each[np.isin(languages[each], self._languages_of[member])] for each in words]
            if len(member) == 1:
                words = [words[0][kinds[words[0]] == member[0][1]]]
                self.stand_ins[words[0]] = merge.name
            if (pattern := Pattern(words, merge.members[member])).can_occur:
                in_use[merge.name] = merge
                self._runs += [(pattern, merge.name)] * (len(member) > 1)
        self._in_use = [in_use[name] for name in sorted(in_use)]

    def _add(self, name: int, group: tuple[str, ...], normalisers: Sequence[Normaliser]) -> None:
        members, is_stopped = {}, False
        for language, normaliser in enumerate(normalisers):
            for text in group:
                words, gaps = _cut_member(text, normaliser)
                if member := tuple(normaliser.classify_typed(words)):
                    members[member] = gaps
                    self._languages_of.setdefault(member, []).append(language)
            is_stopped |= bool(normaliser.entries_stopping(group))
        key = " ".join(key for key, _ in next(iter(members), ()))
        merge = next((self._merge_of[each] for each in members if each in self._merge_of), _Merge(name, key))
        merge.members |= members
        merge.texts += group
        merge.kind = WordKind.STOP_WORD if is_stopped else merge.kind
        self._merge_of = dict.fromkeys(members, merge) | self._merge_of

    @property
    def names(self) -> list[int]:
        return [merge.name for merge in self._in_use]

    @property
    def joins_words(self) -> bool:
        return bool(self._runs)

    def run_openers(self, names: np.ndarray) -> list[np.ndarray]:
        """The words with which a member of several words starts, for the merges of these names."""
        return [pattern.words[0] for pattern, name in self._runs if name in names]

    def applied_to(self, keys: pa.Array, kinds: np.ndarray) -> tuple[pa.Array, np.ndarray]:
        is_name, kinds = np.isin(np.arange(len(kinds)), self.names), kinds.copy()
        keys = pc.replace_with_mask(keys, pa.array(is_name), pa.array([m.key for m in self._in_use], TEXT))
        kinds[is_name] = [merge.kind for merge in self._in_use]
        return keys.take(self.stand_ins), kinds[self.stand_ins]

    def members_with(self, name: str) -> tuple[str, ...]:
        """As they were typed, for the merge of this name."""
        return next((merge.texts for merge in self._in_use if merge.texts[0] == name), ())

    def edges(self, words: list[tuple[str, WordKind]]) -> list[int]:
        """Where each typed word starts once every member is one word, and where the last ends."""
        edges = [0]
        while (at := edges[-1]) < len(words):
            sizes = range(min(self._longest, len(words) - at), 1, -1)
            edges.append(at + next((n for n in sizes if tuple(words[at : at + n]) in self._merge_of), 1))
        return edges

    def in_typed(self, words: list[tuple[str, WordKind]]) -> list[tuple[str, WordKind]]:
        """The keys and kinds of typed words, with each member replaced as it is among the tokens."""
        merged = []
        for start, stop in pairwise(self.edges(words)):
            merge = self._merge_of.get(tuple(words[start:stop]))
            merged.append((merge.key, merge.kind) if merge else words[start])
        return merged

    def in_tokens(self, written: Tokens) -> Tokens:
        """The longer member wins where two overlap."""
        words = self.stand_ins[written.words]
        is_taken, stays = np.zeros(len(words), bool), np.ones(len(words) + 1, bool)
        found = starts_of_each([pattern for pattern, _ in self._runs], written)
        for (pattern, name), starts in zip(self._runs, found, strict=True):
            size = len(pattern.words)
            starts = starts[np.diff(starts, prepend=-size) >= size]
            places = starts[:, None] + np.arange(size)
            places = places[~is_taken[places].any(axis=1)]
            is_taken[places], stays[places[:, 1:]], words[places[:, 0]] = True, False, name
        starts = offsets_of(stays)[written.starts]
        return Tokens(words[stays[:-1]], written.gaps[stays], starts, written, np.flatnonzero(stays))


def _cut_member(text: str, normaliser: Normaliser) -> tuple[list[str], list[int]]:
    """In lower case, a name such as "amazon.com" would be taken for a link, and "ph.d." for two words."""
    words, gaps = cut(text, normaliser.options.cutting)
    if len(words) != 1 and " " not in text and "." in text and len(cut(text.title(), "words")[0]) == 1:
        return [text], [SPACE, SPACE]
    return words, gaps
