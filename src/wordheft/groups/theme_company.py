"""Which words keep a theme company, judged in short stretches of text.

Whole documents would not do: a speech mentions most subjects, so every word would go with every other.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from wordheft.arrays import count_cells, offsets_of
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import documents_holding, hits_in_batches, tokens_in_batches
from wordheft.groups.theme_shares import wilson_interval
from wordheft.memo import memoised

_STRETCH_WORDS = 24
# A larger corpus is judged by a sample of its documents.
_MOST_WORDS = 2_000_000
# A word's company is taken to include so many unrelated words, so that a few lucky uses do not decide.
_UNRELATED_WORDS = 100


@dataclass(frozen=True, eq=False)
class Stretches:
    counts: Counts
    # The documents that were cut into stretches.
    is_sampled: np.ndarray
    # The first stretch of each document, and the end of the last.
    starts: np.ndarray

    def at(self, documents: np.ndarray, positions: np.ndarray) -> np.ndarray:
        sizes = self.starts[documents + 1] - self.starts[documents]
        return self.starts[documents] + positions * sizes // self.counts.n_words[documents]

    @cached_property
    def holds(self) -> sparse.csr_matrix:
        """A row for each stretch, with a 1 for each term of one word in it."""
        vocabulary, terms = self.counts.vocabulary, self.counts.term_index
        term_of = np.full(len(vocabulary.units), -1, np.int32)
        single = np.flatnonzero(~terms.is_phrase)
        term_of[terms.units[single, 0]] = single
        term_of = term_of[vocabulary.unit_of]
        rows, columns = [], []
        for batch, tokens in tokens_in_batches(vocabulary, np.flatnonzero(self.is_sampled)):
            found = term_of.take(tokens.words)
            places, written = np.flatnonzero(found >= 0), tokens.written or tokens
            documents = np.repeat(np.arange(len(batch)), np.diff(tokens.starts))[places]
            rows.append(self.at(batch[documents], tokens.to_written(places) - written.starts[documents]))
            columns.append(found[places])
        shape = (int(self.starts[-1]), len(terms))
        return (count_cells(np.concatenate(rows), np.concatenate(columns), shape) > 0).astype(np.float32)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.holds.indptr)

    @cached_property
    def uses(self) -> np.ndarray:
        return self.sums(np.ones(len(self.sizes)))

    def sums(self, weights: np.ndarray) -> np.ndarray:
        """For each term, over the stretches that hold it."""
        return np.asarray(self.holds.T @ weights.astype(np.float32), float)

    def with_hits(self, words: tuple[str, ...]) -> np.ndarray:
        has = np.zeros(len(self.sizes), bool)
        holders = np.flatnonzero(documents_holding(self.counts, *words) & self.is_sampled)
        for batch, tokens, firsts, _ in hits_in_batches(self.counts, words, holders):
            documents = tokens.documents_at(firsts)
            has[self.at(batch[documents], firsts - tokens.starts[documents])] = True
        return has


@memoised(1)
def stretches_of(counts: Counts) -> Stretches:
    n_words = counts.n_words
    order = np.random.default_rng(0).permutation(len(n_words))
    is_sampled = np.zeros(len(n_words), bool)
    is_sampled[order[offsets_of(n_words[order])[:-1] < _MOST_WORDS]] = True
    sizes = np.maximum(np.rint(n_words / _STRETCH_WORDS), 1).astype(np.int64)
    return Stretches(counts, is_sampled, offsets_of(sizes * is_sampled))


@dataclass(frozen=True, eq=False)
class Company:
    """For each term."""

    # The logarithm of how much more often than by chance it stands beside the theme, at the least; or 0.
    beside: np.ndarray
    # How far the words around it are those around the theme, where it stands without it: from 0 to about 1.
    # Another word for the same thing seldom stands beside the theme, but has the same company.
    alike: np.ndarray
    n_stretches: int


def company_of(counts: Counts, words: tuple[str, ...], own_terms: list[int]) -> Company:
    stretches = stretches_of(counts)
    has, sizes, uses = stretches.with_hits(words), stretches.sizes, stretches.uses
    together, beside = stretches.sums(has), np.zeros(counts.n_terms)
    together[own_terms] = 0
    near = np.flatnonzero(together >= 2)
    by_chance = sizes[has].sum() / max(sizes.sum(), 1)
    beside[near] = np.log(np.maximum(wilson_interval(together[near], uses[near])[0] / by_chance, 1))
    if not beside.any():
        return Company(beside, beside, int(has.sum()))
    likeness = stretches.holds @ beside.astype(np.float32)
    # For each word of a stretch with the theme, and of one without.
    inside, outside = (likeness[some].sum() / max(sizes[some].sum(), 1) for some in (has, ~has))
    n_around = stretches.sums((sizes - 1) * ~has)
    excess = stretches.sums(likeness * ~has) - beside * (uses - together) - outside * n_around
    alike = excess / (n_around + _UNRELATED_WORDS) / (inside - outside)
    return Company(beside, alike, int(has.sum()))
