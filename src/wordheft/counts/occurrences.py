"""Where the terms of some documents stand in their text, and what follows from that."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordheft.arrays import offsets_of, runs, sorted_once, stable_order
from wordheft.counts.term_starts import has_size, term_sizes
from wordheft.counts.terms import Terms
from wordheft.memory import check_room, split_it
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.negations import TermEdges, term_edges
from wordheft.text.units.normaliser import WordKind
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_classes.shape import keyphrase_shapes, written_as_names
from wordheft.text.word_rules import BREAK

# A full name takes the shape of its surname, up to this many times its own, so that "Poor Ann" stays low.
_SHAPE_FROM_SURNAME = 16
# A text of more words comes back to its subjects, so the longer it is, the less a single mention counts.
_SHORT_TEXT = 200
# At the peak.
_BYTES_A_WORD = 400


class Positions(NamedTuple):
    """Every occurrence, in a run for each cell."""

    tokens: Tokens
    units: np.ndarray
    starts: np.ndarray
    sizes: np.ndarray
    # Of each run.
    firsts: np.ndarray
    counts: np.ndarray


class Occurrences:
    """Those of some documents. Each measure gives a value for every cell of their rows, in order."""

    def __init__(
        self, vocabulary: Vocabulary, terms: Terms, documents: np.ndarray, columns: np.ndarray
    ) -> None:
        self._vocabulary, self._terms = vocabulary, terms
        self._documents, self._columns = documents, columns

    def words(self) -> np.ndarray:
        return self._vocabulary.sizes[self._term_units].sum(axis=0, dtype=np.uint8)

    def stops(self) -> np.ndarray:
        units = self._term_units
        return ((units != 0) & (self._vocabulary.kinds[units] == WordKind.STOP_WORD)).sum(
            axis=0, dtype=np.uint8
        )

    def first(self) -> np.ndarray:
        positions = self.positions
        return positions.starts[positions.firsts] - positions.tokens.starts[self._document_of_cell]

    def alone(self) -> np.ndarray:
        vocabulary = self._vocabulary
        tokens, units, starts, sizes, firsts, counts = self.positions
        # An edge is a gap with punctuation in it, or with a word that is not counted on that side.
        is_content = vocabulary.is_content[units]
        opens = (tokens.gaps == BREAK) | np.append(True, ~is_content)
        closes = (tokens.gaps == BREAK) | np.append(~is_content, True)
        if any(normaliser.elides for normaliser in vocabulary.normalisers):
            has_clitic = vocabulary.bare[tokens.words] != tokens.words
            elided = np.flatnonzero(has_clitic & vocabulary.elides[tokens.words])
            opens[elided] = closes[elided] = True
        return np.add.reduceat(opens[starts] & closes[starts + sizes], firsts, dtype=np.int64) / counts

    def shape(self) -> np.ndarray:
        """The root mean square, so that a few clear occurrences are not drowned by many within phrases."""
        tokens, _, _, _, firsts, counts = self.positions
        likeness = keyphrase_shapes(self._vocabulary, tokens, *self.without_negations())
        own = np.sqrt(np.add.reduceat(likeness**2, firsts) / counts)
        return np.clip(own[self._surname_cells], own, _SHAPE_FROM_SURNAME * own) * self.discounts()

    def discounts(self) -> np.ndarray:
        """Below 1 for what a long text mentions only once."""
        lengths = np.diff(self.positions.tokens.starts)[self._document_of_cell]
        is_repeated = self.positions.counts[self._surname_cells] > 1
        return np.where(is_repeated, 1, np.minimum(1, _SHORT_TEXT / lengths))

    def without_negations(self) -> tuple[np.ndarray, np.ndarray]:
        """Each occurrence's start and size from its first content word to its last."""
        _, units, starts, sizes, _, _ = self.positions
        is_content = self._vocabulary.is_content[units]
        n_before, places = offsets_of(is_content), np.flatnonzero(is_content)
        firsts = places[n_before[starts]]
        return firsts, places[n_before[starts + sizes] - 1] - firsts + 1

    def surname(self) -> np.ndarray:
        """For a name such as Nelson Mandela, the log tf of the Mandela that it introduces over its own."""
        tf = 1 + np.log(self.positions.counts)
        return tf[self._surname_cells] / tf

    def burst(self) -> np.ndarray:
        """The clustering score C of Carpena et al. 2009."""
        tokens, _, starts, _, firsts, counts = self.positions
        lengths = np.diff(tokens.starts)[self._document_of_cell]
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
        tokens, _, starts, sizes, firsts, counts = self.positions
        small_before = offsets_of(~written_as_names(self._vocabulary)[tokens.words])
        is_name = np.add.reduceat(small_before[starts + sizes] - small_before[starts], firsts) == 0
        short, full = (np.flatnonzero(is_name & has) for has in (sizes[firsts] == 1, sizes[firsts] > 1))
        # A headline may use the short name before the text gives it in full, so its second mention will do.
        cell_opening_at = np.full(len(tokens.words), -1)
        cell_opening_at[starts[firsts[short]]] = short
        cell_opening_at[starts[firsts[short] + (counts[short] > 1)]] = short
        introduced = cell_opening_at[(starts + sizes - 1)[firsts[full]]]
        cells = np.arange(len(counts))
        cells[full] = np.where(introduced >= 0, introduced, full)
        return cells

    @cached_property
    def _term_units(self) -> np.ndarray:
        return np.ascontiguousarray(self._terms.units_of(self._columns).T)

    @cached_property
    def _document_of_cell(self) -> np.ndarray:
        return self.positions.tokens.documents_at(self.positions.starts[self.positions.firsts])

    @cached_property
    def positions(self) -> Positions:
        tokens = self._vocabulary.tokens(self._documents)
        check_room(_BYTES_A_WORD * len(tokens.words), "Weighing the phrases of so long a document", split_it)
        edges = term_edges(self._vocabulary, tokens)
        terms = self._terms.take(sorted_once(self._columns))
        starts, sizes, rows = self._find(tokens, edges, terms)
        cells = tokens.documents_at(starts) * len(terms) + rows
        order = stable_order(cells)
        return Positions(tokens, edges.units, starts[order], sizes[order], *runs(cells[order]))

    def _find(self, tokens: Tokens, edges: TermEdges, terms: Terms) -> np.ndarray:
        """The start, number of words and row in `terms` of each occurrence; in text order for each term."""
        sizes, found = term_sizes(tokens, edges, terms.units.shape[1]), []
        single = np.flatnonzero(~terms.is_phrase)
        row_of_unit = np.full(len(self._vocabulary.units), -1, np.int32)
        row_of_unit[terms.units[single, 0]] = single
        for size in range(1, terms.units.shape[1] + 1):
            starts = np.flatnonzero(has_size(sizes, size))
            units = edges.units.take(starts[:, None] + np.arange(size))
            rows = terms.rows_of(units) if size > 1 else row_of_unit.take(units[:, 0])
            found.append((starts, np.full_like(starts, size), rows))
        table = np.concatenate(found, axis=1)
        return table.compress(table[2] >= 0, axis=1)
