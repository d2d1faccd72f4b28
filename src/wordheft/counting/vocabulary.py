"""Group the words of a stream into the units that are counted.

A *word* is as written (Harbour's), a *form* has lost its clitic and perhaps its case (harbour), and a *unit*
is a form or, with stemming, all the forms of a stem. Number 0 of each is the empty string: no word.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from copy import copy
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.counting.arrays import TEXT, best_and_first, distinct, letter_pairs, sorted_distinct, to_numpy
from wordheft.counting.languages import stop_list
from wordheft.counting.rules import BREAK, SPACE, cut
from wordheft.counting.spelling import Kind, Spelling, among
from wordheft.counting.stream import Passage, Stream

_LONGEST_UNSPACED_WORD = 40


class Vocabulary:
    def __init__(self, stream: Stream, spelling: Spelling) -> None:
        self.stream, self.spelling = stream, spelling
        # `words` also holds the bare spellings that occur only with a clitic.
        self.words, self.bare = _strip_clitics(stream.lexicon.words, spelling)
        self.folded = spelling.fold_all(self.words)
        self.is_lower = to_numpy(pc.equal(self.words, self.folded))
        counted = self.words if spelling.options.keep_case else self.folded
        self.forms, form_of = sorted_distinct(counted.take(self.bare))
        self._frequency = self._bare_frequency()

        form_kinds = spelling.kinds(spelling.fold_all(self.forms) if counted is self.words else self.forms)
        self._stem_units: dict[str, int] = {}
        self.units, self._form_units = self.forms, np.arange(len(self.forms), dtype=np.int32)
        if spelling.is_stemmed:
            self._merge_stems(form_kinds, np.bincount(form_of, self._frequency))
        self.unit_of = self._form_units[form_of]
        self.kinds = np.empty(len(self.units), np.uint8)
        self.kinds[self._form_units] = form_kinds
        self.is_content = self.kinds == Kind.CONTENT
        self.commonest_word = self._commonest_words()

    def select(self, rows: np.ndarray) -> Vocabulary:
        """That of some documents. Units keep their numbers, so some of them no longer occur."""
        selected = copy(self)
        selected.stream = self.stream.select(rows)
        selected._frequency = selected._bare_frequency()
        selected.commonest_word = selected._commonest_words()
        return selected

    def occurs(self, unit: int) -> bool:
        return bool(self._frequency[self.commonest_word[unit]])

    def _bare_frequency(self) -> np.ndarray:
        frequency = self.stream.frequency
        return np.bincount(self.bare[: len(frequency)], frequency, len(self.words))

    def _commonest_words(self) -> np.ndarray:
        """Each unit's commonest spelling. Lower case wins a tie, and then the one that is met first."""
        written, n_written = self.stream.first_places(), len(self.stream.frequency)
        # A spelling that occurs only with a clitic is met after all others.
        places = np.full(len(self.words), np.iinfo(np.int64).max)
        occurring = np.flatnonzero(self.stream.frequency)
        np.minimum.at(places, self.bare[:n_written][occurring], written[occurring] + written.max() + 1)
        places[occurring] = written[occurring]
        merit = 2 * self._frequency + self.is_lower
        return best_and_first(self.unit_of, merit, places, len(self.units)).astype(np.int32)

    def _merge_stems(self, kinds: np.ndarray, frequency: np.ndarray) -> None:
        names = self.forms.to_pylist()
        content = np.flatnonzero(kinds == Kind.CONTENT)
        content = content[np.argsort(-frequency[content], kind="stable")].tolist()
        forms = [names[form] for form in content]
        stems = self.spelling.stems(forms)
        # "accidental" has the stem "accident", which is a word of another stem. So that a name never means
        # two things, such a unit is named by its commonest form instead.
        taken = self.spelling.stop_words.union(names) - {
            f for f, s in zip(forms, stems, strict=True) if f == s
        }
        name_of: dict[str, str] = {}
        for index, form, stem in zip(content, forms, stems, strict=True):
            names[index] = name_of.setdefault(stem, form if stem in taken else stem)
        self.units, self._form_units = sorted_distinct(pa.array(names, TEXT))
        self._stem_units = dict(zip(stems, self._form_units[content].tolist(), strict=True))

    def _known_unit(self, word: str) -> int:
        """The unit of a word that occurs, or that is a unit's name; otherwise 0."""
        for form in (word, self.spelling.form(word)):
            if index := _index_in(self.forms, form):
                return int(self._form_units[index])
            if index := _index_in(self.units, form):
                return index
        return 0

    def unit(self, word: str) -> int:
        """The unit of a typed word, or 0 if the corpus lacks it."""
        unit = self._known_unit(word)
        if unit or not self._stem_units or self.kind(word) != Kind.CONTENT:
            return unit
        return self._stem_units.get(self.spelling.stems([self.spelling.form(word)])[0], 0)

    def kind(self, word: str) -> Kind:
        if unit := self._known_unit(word):
            return Kind(self.kinds[unit])
        return Kind(self.spelling.kinds(pa.array([self.spelling.fold(self.spelling.bare(word))], TEXT))[0])

    def cut_typed(self, text: str) -> tuple[list[str], list[int]]:
        """Typed words and their gaps. A known word stays whole, however the rules would cut it alone."""
        words = text.split()
        if all(map(self._known_unit, words)):
            return words, [SPACE] * (len(words) + 1)
        return cut(text, self.stream.cutting)

    def readings(self, text: str, most: int) -> Iterator[list[str]]:
        """Every way to write a text as so many known words or fewer."""
        if self._known_unit(text):
            yield [text]
        for end in range(1, min(len(text), _LONGEST_UNSPACED_WORD) if most > 1 else 0):
            if self._known_unit(text[:end]):
                yield from ([text[:end], *rest] for rest in self.readings(text[end:].lstrip(), most - 1))

    @cached_property
    def letter_pairs(self) -> np.ndarray:
        return letter_pairs(self.folded)

    @cached_property
    def _function_pieces(self) -> np.ndarray:
        language = self.spelling.language
        return self.stream.pieces_that_are(
            among(self.folded, stop_list(language) if language else frozenset())
        )

    def passage(self, documents: range) -> Passage:
        return self.stream.passage(documents, self._function_pieces)

    @cached_property
    def _stop_phrases(self) -> tuple[np.ndarray, list[tuple[list[int], list[int]]]]:
        """Each word's index among the words of the stop phrases, and the phrases in those indices."""
        index: dict[str, int] = {}
        phrases = [
            ([index.setdefault(self.spelling.bare(word), len(index)) for word in words], gaps)
            for words, gaps in self.spelling.stop_phrases
        ]
        indices = pc.index_in(self.folded.take(self.bare), pa.array(list(index), TEXT)).fill_null(-1)
        return to_numpy(indices), phrases

    def usable_units(self, passage: Passage) -> np.ndarray:
        """The unit at each position, or 0 for a dropped number, a lone letter and a stop phrase."""
        units = self.unit_of[passage.words]
        units[self.kinds[units] > Kind.STOP_WORD] = 0
        if self.spelling.stop_phrases:
            index_of, phrases = self._stop_phrases
            indices = index_of[passage.words]
            candidates = np.flatnonzero(indices >= 0)
            firsts = indices[candidates]
            for wanted, gaps in phrases:
                starts = continuing(passage, indices, candidates[firsts == wanted[0]], wanted, gaps)
                units[starts[:, None] + np.arange(len(wanted))] = 0
        return units


def continuing(
    passage: Passage, ids: np.ndarray, starts: np.ndarray, wanted: list[int], gaps: list[int]
) -> np.ndarray:
    """The starts from which `ids` go on as `wanted`, with punctuation only where `gaps` has it too."""
    starts = starts[starts + len(wanted) <= passage.starts[passage.documents_at(starts) + 1]]
    for n in range(1, len(wanted)):
        starts = starts[ids[starts + n] == wanted[n]]
        if gaps[n] != BREAK:
            starts = starts[passage.gaps[starts + n] != BREAK]
    return starts


def _strip_clitics(words: pa.Array, spelling: Spelling) -> tuple[pa.Array, np.ndarray]:
    """The words followed by any new bare spellings, and the bare spelling of each of them."""
    tied = np.flatnonzero(to_numpy(pc.match_substring(words, "'")))
    stripped = pa.array(map(spelling.bare, words.take(tied).to_pylist()), TEXT)
    if stripped == words.take(tied):
        return words, np.arange(len(words), dtype=np.int32)
    extended, ids = distinct(pa.concat_arrays([words, stripped]))
    bare = np.arange(len(extended), dtype=np.int32)
    bare[tied] = ids[len(words) :]
    return extended, bare


def _index_in(sorted_strings: pa.Array, wanted: str) -> int:
    index = bisect_left(sorted_strings, wanted, key=lambda string: string.as_py())
    return index if index < len(sorted_strings) and sorted_strings[index].as_py() == wanted else 0
