"""Count words and phrases by sorting each position by the words that follow it.

Equal phrases of any length then lie side by side, in the order of their text. Positions are taken a range
of first words at a time, which bounds the memory and leaves nothing to merge.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, repeat

import numpy as np
from scipy import sparse

from wordheft.arrays import batches, changes, count_cells, in_threads, offsets_of, runs, stable_order, tallied
from wordheft.counts.raw_counts import RawCounts
from wordheft.counts.terms import UNIT, SpellingVariants, Terms
from wordheft.progress import Progress
from wordheft.text.tokens.stream import Tokens
from wordheft.text.units.negations import TermEdges, term_edges
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_rules import BREAK, TOUCHING

POSITIONS_AT_ONCE = 200_000
# Each range costs a scan of the corpus, so their number must not grow with it.
_MOST_RANGES = 100


def windows(tokens: Tokens, units: np.ndarray, starts: np.ndarray, width: int) -> np.ndarray:
    """For each start a row of the units from there on, with 0 from the point where a phrase must end."""
    rows = np.empty((len(starts), width), np.int32, order="F")
    # Place by place within each phrase, so that memory is read once and not once for each column.
    places = starts[:, None] + np.arange(width)
    rows[:] = units.take(places, mode="clip")
    is_joined = tokens.gaps.take(places, mode="clip") != BREAK
    for n in range(1, width):
        rows[:, n] *= (rows[:, n - 1] != 0) & is_joined[:, n]
    return rows


def term_ends(edges: TermEdges, starts: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For the `windows` from these starts, whether a term ends at each place."""
    return edges.can_end.take(starts[:, None] + np.arange(rows.shape[1]), mode="clip") & (rows != 0)


def count_phrases(vocabulary: Vocabulary, progress: Progress) -> RawCounts:
    matrices, tables, variants = map(list, zip(*_count_ranges(vocabulary, progress), strict=True))
    terms = Terms(
        np.concatenate([table.units for table in tables], dtype=UNIT),
        np.concatenate([table.spelled for table in tables]),
    )
    all_variants = SpellingVariants.joined(variants, offsets_of(np.array([len(table) for table in tables])))
    tables.clear()
    variants.clear()
    by_term = sparse.vstack(matrices, format="csr")
    return RawCounts(
        vocabulary, by_term.T.tocsr(), terms, np.diff(by_term.indptr).astype(np.int64), all_variants
    )


def _count_ranges(
    vocabulary: Vocabulary, progress: Progress
) -> Iterator[tuple[sparse.csr_matrix, Terms, SpellingVariants]]:
    tokens, edges = _whole_corpus(vocabulary, progress)
    frequency = tallied(edges.units[edges.can_start], len(vocabulary.units))
    ranges = batches(offsets_of(frequency), max(POSITIONS_AT_ONCE, len(edges.units) // _MOST_RANGES))
    # From 1 on, in the fewest bytes, since all positions are scanned for each. No term begins at a 0.
    numbers = np.arange(1, len(ranges) + 1, dtype=np.min_scalar_type(len(ranges)))
    range_at = np.repeat(numbers, list(map(len, ranges)))[edges.units] * edges.can_start

    def count_range(number: int) -> tuple[sparse.csr_matrix, Terms, SpellingVariants]:
        return _count_from(vocabulary, tokens, edges, np.flatnonzero(range_at == number))

    for done, counted in enumerate(in_threads(count_range, numbers.tolist()), 1):
        progress(0.2 + 0.75 * done / len(ranges), "Counting phrases")
        yield counted


def _whole_corpus(vocabulary: Vocabulary, progress: Progress) -> tuple[Tokens, TermEdges]:
    stream = vocabulary.stream
    starts = offsets_of(vocabulary.n_words)
    words, units = np.empty((2, starts[-1]), np.int32)
    gaps = np.full(starts[-1] + 1, BREAK, np.uint8)
    edges = TermEdges(units, *np.empty((2, starts[-1]), bool))

    def fill(documents: range) -> None:
        part, place = vocabulary.tokens(documents), slice(starts[documents.start], starts[documents.stop])
        words[place], gaps[place] = part.words, part.gaps[:-1]
        for whole, of_part in zip(edges, term_edges(vocabulary, part), strict=True):
            whole[place] = of_part

    for done, _ in enumerate(in_threads(fill, stream.batches), 1):
        progress(0.2 * done / len(stream.batches), "Finding where phrases end")
    return Tokens(words, gaps, starts), edges


def _count_from(
    vocabulary: Vocabulary, tokens: Tokens, edges: TermEdges, starts: np.ndarray
) -> tuple[sparse.csr_matrix, Terms, SpellingVariants]:
    """The terms that begin at these positions, their counts as term × document, and their spellings."""
    width = vocabulary.normaliser.options.phrases
    rows = windows(tokens, edges.units, starts, width)
    is_term = term_ends(edges, starts, rows)
    documents = tokens.documents_at(starts)
    order = order_of_rows(rows, len(vocabulary.units))
    # From here on, a row for each place in a phrase, and a column for each position.
    rows, starts, documents = rows.T.take(order, axis=1), starts[order], documents[order]

    is_term = is_term.T.take(order, axis=1)
    # A negation may keep some occurrences of a run of words from counting, even the first of them.
    are_firsts = np.array(list(accumulate(map(changes, rows), np.logical_or)))
    is_new = np.array([_where_any(*each) for each in zip(are_firsts, is_term, strict=True)])
    last_numbers = np.cumsum(is_new.sum(axis=0, dtype=np.uint8), dtype=np.int64) - 1
    n_terms, n_documents = int(is_new.sum()), len(tokens.starts) - 1
    terms = Terms(np.zeros((n_terms, width), UNIT), np.zeros((n_terms, width), np.int32))
    cells, parts = [], []
    for n in range(width):
        found, new = np.flatnonzero(is_term[n]), np.flatnonzero(is_new[n])
        groups = np.cumsum(is_new[n]).take(found) - 1
        # The new terms at one position are numbered from the shortest to the longest.
        columns = last_numbers[new] - is_new[n + 1 :].take(new, axis=1).sum(axis=0)
        terms.units[columns, : n + 1] = rows[: n + 1].take(new, axis=1).T
        terms.spelled[columns], part = _spellings(vocabulary, tokens, starts[found], n + 1, groups)
        parts.append(replace(part, terms=columns[part.terms]))
        cells.append((columns[groups], documents[found]))
    term_ids, in_documents = np.concatenate(cells, axis=1)
    variants = SpellingVariants.joined(parts, repeat(0))
    contested, winners = variants.winners()
    terms.spelled[contested] = winners
    return count_cells(term_ids, in_documents, (n_terms, n_documents)), terms, variants


def _where_any(is_first: np.ndarray, is_wanted: np.ndarray) -> np.ndarray:
    """The first places of those runs that hold a wanted place."""
    firsts, found = np.flatnonzero(is_first), np.zeros_like(is_first)
    found[firsts] = np.logical_or.reduceat(is_wanted, firsts)
    return found


def order_of_rows(rows: np.ndarray, n_units: int) -> np.ndarray:
    """The stable order of the rows, found by two columns at a time from the last."""
    width, order = rows.shape[1], np.arange(len(rows))
    for n in reversed(range(0, width, 2)):
        pairs = rows[:, n].astype(np.int64) * n_units + rows[:, min(n + 1, width - 1)]
        order = order.take(stable_order(pairs.take(order)))
    return order


def _spellings(
    vocabulary: Vocabulary, tokens: Tokens, starts: np.ndarray, n_words: int, groups: np.ndarray
) -> tuple[np.ndarray, SpellingVariants]:
    """For each group of occurrences one way in which it is written, and all the ways where it has several."""
    places = np.arange(n_words)[:, None] + starts
    words = tokens.words.take(places)
    for outer, without_clitic in vocabulary.outer_spellings:
        words[outer] = without_clitic[words[outer]]
    words[1:][tokens.gaps.take(places[1:]) == TOUCHING] *= -1

    # Should two spellings of one term ever share a hash, the one shown is still one that occurs.
    hashes = np.zeros(len(starts), np.uint32)
    for column in words:
        hashes = hashes * np.uint32(2654435761) + column.view(np.uint32)
    keys = groups << 32 | hashes
    order = np.argsort(keys, kind="stable")
    firsts, votes = runs(keys[order])
    samples = order[firsts]
    spelled = np.zeros((len(samples), vocabulary.normaliser.options.phrases), np.int32)
    spelled[:, :n_words] = words.take(samples, axis=1).T
    group_firsts, n_spellings = runs(groups[samples])
    is_variant = np.repeat(n_spellings > 1, n_spellings)
    variants = SpellingVariants(
        groups[samples[is_variant]],
        spelled[is_variant],
        vocabulary.is_preferred[np.abs(spelled[is_variant, :n_words])].sum(axis=1, dtype=np.uint8),
        np.repeat(np.arange(is_variant.sum(), dtype=np.int32), votes[is_variant]),
        starts[order[np.repeat(is_variant, votes)]].astype(np.uint32),
    )
    return spelled[group_firsts], variants
