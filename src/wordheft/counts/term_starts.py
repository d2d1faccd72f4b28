"""Where in the text terms start, and how many words they have there."""

from dataclasses import dataclass

import numpy as np

from wordheft.arrays import GrowingArray, batches, in_threads, joined_ranges, offsets_of
from wordheft.progress import Progress
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.negations import TermEdges, are_negations, term_edges
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_rules import BREAK, TOUCHING

POSITIONS_AT_ONCE = 200_000
BYTES_A_WORD = 8
_TOUCHES = np.uint8(0x80)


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

    words: np.ndarray
    # The `term_sizes`, with a further bit where no space comes before the word.
    sizes: np.ndarray
    document_starts: np.ndarray
    # Batch by batch, and within each by range. A row of `edges` says where each range begins in a batch.
    positions: np.ndarray
    edges: np.ndarray
    n_occurrences: int

    @property
    def range_sizes(self) -> np.ndarray:
        return np.diff(self.edges).sum(axis=0)

    def of_range(self, number: int) -> np.ndarray:
        """Its positions, in order."""
        firsts, ends = self.edges[:, number], self.edges[:, number + 1]
        return self.positions.take(joined_ranges(firsts, ends - firsts)).astype(np.intp)

    def touch(self, positions: np.ndarray) -> np.ndarray:
        return self.sizes.take(positions) >= _TOUCHES


def term_starts(vocabulary: Vocabulary, progress: Progress) -> TermStarts:
    range_of_unit, n_ranges = _ranges_of_units(vocabulary)
    document_starts, jobs = offsets_of(vocabulary.n_words), vocabulary.stream.batches
    words, sizes = np.empty(document_starts[-1], np.int32), np.empty(document_starts[-1], np.uint8)

    def of_batch(documents: range) -> tuple[np.ndarray, np.ndarray, int]:
        tokens = vocabulary.tokens(documents)
        edges = term_edges(vocabulary, tokens)
        own = term_sizes(tokens, edges, vocabulary.normaliser.options.phrases)
        place = slice(document_starts[documents.start], document_starts[documents.stop])
        words[place], sizes[place] = tokens.words, own + (tokens.gaps[:-1] == TOUCHING) * _TOUCHES
        starts = np.flatnonzero(own > 0)
        ranges = range_of_unit.take(edges.units.take(starts))
        in_order = starts.take(np.argsort(ranges, kind="stable")) + place.start
        return in_order, np.bincount(ranges, minlength=n_ranges), int(np.bitwise_count(own).sum())

    positions, edges, n_occurrences = GrowingArray(np.uint32), [], 0
    for starts, in_ranges, n_found in in_threads(of_batch, jobs):
        edges.append(len(positions) + offsets_of(in_ranges))
        positions.append(starts, len(edges) / len(jobs))
        n_occurrences += n_found
        progress(len(edges) / len(jobs), "Finding where phrases end")
    return TermStarts(words, sizes, document_starts, positions.finished(), np.array(edges), n_occurrences)


def _ranges_of_units(vocabulary: Vocabulary) -> tuple[np.ndarray, int]:
    """Runs of units at which about equally many terms start."""
    frequency = np.bincount(vocabulary.unit_of, vocabulary.frequency(), len(vocabulary.units))
    can_start = vocabulary.is_content | are_negations(vocabulary, vocabulary.commonest_word)
    ranges = batches(offsets_of(frequency.astype(np.int64) * can_start), POSITIONS_AT_ONCE)
    numbers = np.arange(len(ranges), dtype=np.min_scalar_type(len(ranges)))
    return np.repeat(numbers, list(map(len, ranges))), len(ranges)
