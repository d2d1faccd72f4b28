"""Where in the text terms start, and how many words they have there."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordheft.arrays import GrowingArray, batches, in_threads, joined_ranges, offsets_of, stable_order
from wordheft.progress import Progress
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.negations import TermEdges, are_negations, term_edges
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_rules import BREAK, TOUCHING

POSITIONS_AT_ONCE = 200_000
BYTES_A_WORD = 8


def term_sizes(tokens: Tokens, edges: TermEdges, most_words: int) -> np.ndarray:
    """A byte for each position. `has_size` reads from it whether a term of so many words starts there."""
    is_usable = edges.units != 0
    goes_on = is_usable & (tokens.gaps[:-1] != BREAK)
    is_open = edges.can_start & is_usable
    sizes = (is_open & edges.can_end).astype(np.uint8)
    for n in range(1, most_words):
        is_open = is_open[:-1] & goes_on[n:]
        sizes[: len(is_open)] += (is_open & edges.can_end[n:]) * np.uint8(1 << n)
    return sizes


def has_size(sizes: np.ndarray, n_words: int) -> np.ndarray:
    return sizes & (1 << (n_words - 1)) != 0


@dataclass(frozen=True, eq=False)
class TermStarts:
    """The whole corpus in a few bytes a word, with its starts dealt into ranges of first words."""

    words: np.ndarray  # negative where no space comes before one
    document_starts: np.ndarray
    # Batch by batch, and within each by range. A row of `edges` says where each range begins in a batch.
    positions: np.ndarray
    sizes: np.ndarray
    edges: np.ndarray

    @property
    def n_occurrences(self) -> int:
        return int(np.bitwise_count(self.sizes).sum())

    @property
    def range_sizes(self) -> np.ndarray:
        return np.diff(self.edges).sum(axis=0)

    @cached_property
    def count_type(self) -> np.dtype:
        """The smallest that holds any count, since none exceeds its document's length."""
        return np.min_scalar_type(np.diff(self.document_starts).max())

    def of_range(self, number: int) -> tuple[np.ndarray, np.ndarray]:
        """Its positions in order, and their `term_sizes`."""
        firsts, ends = self.edges[:, number], self.edges[:, number + 1]
        own = joined_ranges(firsts, ends - firsts)
        return self.positions.take(own).astype(np.intp), self.sizes.take(own)


def term_starts(vocabulary: Vocabulary, progress: Progress) -> TermStarts:
    range_of_unit, n_ranges = _ranges_of_units(vocabulary)
    document_starts, jobs = offsets_of(vocabulary.n_words), vocabulary.stream.batches
    words = np.empty(document_starts[-1], np.int32)

    def of_batch(documents: range) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        tokens, first = vocabulary.tokens(documents), document_starts[documents.start]
        own = words[first : document_starts[documents.stop]]
        own[:] = tokens.words
        own[tokens.gaps[:-1] == TOUCHING] *= -1
        edges = term_edges(vocabulary, tokens)
        sizes = term_sizes(tokens, edges, vocabulary.normaliser.options.phrases)
        starts = np.flatnonzero(sizes > 0)
        ranges = range_of_unit.take(edges.units.take(starts))
        starts = starts.take(stable_order(ranges))
        return starts + first, sizes.take(starts), np.bincount(ranges, minlength=n_ranges)

    positions, sizes, edges = GrowingArray(np.uint32), GrowingArray(np.uint8), []
    for done, (starts, own_sizes, in_ranges) in enumerate(in_threads(of_batch, jobs), 1):
        edges.append(len(positions) + offsets_of(in_ranges))
        positions.append(starts, done / len(jobs))
        sizes.append(own_sizes, done / len(jobs))
        progress(done / len(jobs), "Finding where phrases end")
    return TermStarts(words, document_starts, positions.finished(), sizes.finished(), np.array(edges))


def _ranges_of_units(vocabulary: Vocabulary) -> tuple[np.ndarray, int]:
    """Runs of units at which about equally many terms start."""
    frequency = np.bincount(vocabulary.unit_of, vocabulary.frequency(), len(vocabulary.units))
    can_start = vocabulary.is_content | are_negations(vocabulary, vocabulary.commonest_word)
    ranges = batches(offsets_of(frequency.astype(np.int64) * can_start), POSITIONS_AT_ONCE)
    numbers = np.arange(len(ranges), dtype=np.min_scalar_type(len(ranges)))
    return np.repeat(numbers, list(map(len, ranges))), len(ranges)
