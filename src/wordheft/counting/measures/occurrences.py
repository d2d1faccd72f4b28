"""Where the terms of some documents stand in their text, and what follows from that."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordheft.counting.arrays import offsets_of, runs
from wordheft.counting.cutting.rules import BREAK
from wordheft.counting.cutting.stream import Passage
from wordheft.counting.measures.nouns import NounPhrases, capitals, keyphrase_shapes
from wordheft.counting.phrases import windows
from wordheft.counting.terms import Terms
from wordheft.counting.units.spelling import Kind
from wordheft.counting.units.vocabulary import Vocabulary

# A full name takes the shape of its surname, up to this many times its own, so that "Dear Ann" stays low.
_SHAPE_FROM_SURNAME = 4


class _Found(NamedTuple):
    """Every occurrence, in a run for each cell."""

    passage: Passage
    units: np.ndarray
    starts: np.ndarray
    sizes: np.ndarray
    # Of each run.
    firsts: np.ndarray
    counts: np.ndarray


class Occurrences:
    """Those of a run of documents. Each measure gives a value for every cell of their rows, in order."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        terms: Terms,
        documents: range,
        columns: np.ndarray,
        noun_phrases: Callable[[], NounPhrases],
    ) -> None:
        self._vocabulary, self._terms = vocabulary, terms
        self._documents, self._columns, self._noun_phrases = documents, columns, noun_phrases

    def words(self) -> np.ndarray:
        return self._vocabulary.sizes[self._term_units].sum(axis=0, dtype=np.uint8)

    def stops(self) -> np.ndarray:
        units = self._term_units
        return ((units != 0) & (self._vocabulary.kinds[units] == Kind.STOP_WORD)).sum(axis=0, dtype=np.uint8)

    def first(self) -> np.ndarray:
        found = self._found
        return found.starts[found.firsts] - found.passage.starts[self._document_of_cell]

    def alone(self) -> np.ndarray:
        vocabulary = self._vocabulary
        passage, units, starts, sizes, firsts, counts = self._found
        # An edge is a gap with punctuation in it, or with a word that is not counted on that side.
        is_content = vocabulary.is_content[units]
        opens = (passage.gaps == BREAK) | np.append(True, ~is_content)
        closes = (passage.gaps == BREAK) | np.append(~is_content, True)
        if any(spelling.elides for spelling in vocabulary.spellings):
            has_clitic = vocabulary.bare[passage.words] != passage.words
            elided = np.flatnonzero(has_clitic & vocabulary.elides[passage.words])
            opens[elided] = closes[elided] = True
        return np.add.reduceat(opens[starts] & closes[starts + sizes], firsts, dtype=np.int64) / counts

    def noun(self) -> np.ndarray:
        passage, _, starts, sizes, firsts, counts = self._found
        return np.add.reduceat(self._noun_phrases().likeness(passage, starts, sizes), firsts) / counts

    def shape(self) -> np.ndarray:
        """The root mean square, so that a few clear occurrences are not drowned by many within phrases."""
        passage, _, starts, sizes, firsts, counts = self._found
        likeness = keyphrase_shapes(self._vocabulary, passage, starts, sizes)
        own = np.sqrt(np.add.reduceat(likeness**2, firsts) / counts)
        return np.clip(own[self._surname_cells], own, _SHAPE_FROM_SURNAME * own)

    def surname(self) -> np.ndarray:
        """For a name such as Nelson Mandela, the log tf of the Mandela that it introduces over its own."""
        tf = 1 + np.log(self._found.counts)
        return tf[self._surname_cells] / tf

    def burst(self) -> np.ndarray:
        """The clustering score C of Carpena et al. 2009."""
        passage, _, starts, _, firsts, counts = self._found
        lengths = np.diff(passage.starts)[self._document_of_cell]
        gaps = np.diff(starts, prepend=0)
        gaps[firsts] = 0
        defined = (counts > 3) & (counts < lengths)
        n = counts[defined].astype(float)
        total, squares = (np.add.reduceat(each, firsts)[defined].astype(float) for each in (gaps, gaps**2))
        variation = np.sqrt(np.maximum(squares * (n - 1) - total**2, 0)) / total
        sigma = variation / np.sqrt(1 - n / lengths[defined])
        burst = np.zeros(len(counts))
        burst[defined] = (sigma - (2 * n - 1) / (2 * n + 2)) * np.sqrt(n) * (1 + 2.8 * n**-0.865)
        return burst

    @cached_property
    def _surname_cells(self) -> np.ndarray:
        """For a full name, the cell of the surname that it introduces; for any other term, its own."""
        passage, _, starts, sizes, firsts, counts = self._found
        small_before = offsets_of(~capitals(self._vocabulary)[passage.words])
        is_name = np.add.reduceat(small_before[starts + sizes] - small_before[starts], firsts) == 0
        short, full = (np.flatnonzero(is_name & has) for has in (sizes[firsts] == 1, sizes[firsts] > 1))
        # A headline may use the short name before the text gives it in full, so its second mention will do.
        cell_opening_at = np.full(len(passage.words), -1)
        cell_opening_at[starts[firsts[short]]] = short
        cell_opening_at[starts[firsts[short] + (counts[short] > 1)]] = short
        introduced = cell_opening_at[(starts + sizes - 1)[firsts[full]]]
        cells = np.arange(len(counts))
        cells[full] = np.where(introduced >= 0, introduced, full)
        return cells

    @cached_property
    def _term_units(self) -> np.ndarray:
        return self._terms.units[self._columns].T.astype(np.int32, order="C")

    @cached_property
    def _document_of_cell(self) -> np.ndarray:
        return self._found.passage.documents_at(self._found.starts[self._found.firsts])

    @cached_property
    def _found(self) -> _Found:
        passage = self._vocabulary.passage(self._documents)
        units = self._vocabulary.usable_units(passage)
        in_order = np.sort(self._columns)
        terms = self._terms.take(in_order[runs(in_order)[0]])
        starts, sizes, rows = self._find(passage, units, terms)
        cells = passage.documents_at(starts) * len(terms) + rows
        order = np.argsort(cells, kind="stable")
        return _Found(passage, units, starts[order], sizes[order], *runs(cells[order]))

    def _find(self, passage: Passage, units: np.ndarray, terms: Terms) -> np.ndarray:
        """The start, number of words and row in `terms` of each occurrence; in text order for each term."""
        is_content = self._vocabulary.is_content
        starts = np.flatnonzero(is_content[units])
        following = windows(passage, units, starts, terms.units.shape[1])
        single = np.flatnonzero(~terms.is_phrase)
        row_of_unit = np.full(len(is_content), -1)
        row_of_unit[terms.units[single, 0]] = single
        found = [(starts, np.ones_like(starts), row_of_unit[following[:, 0]])]
        for size in range(2, following.shape[1] + 1):
            whole = np.flatnonzero(is_content[following[:, size - 1]])
            found.append((starts[whole], np.full_like(whole, size), terms.rows_of(following[whole, :size])))
        table = np.concatenate(found, axis=1)
        return table[:, table[2] >= 0]
