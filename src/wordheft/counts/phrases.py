"""Count words and phrases by sorting their occurrences, so that equal ones lie side by side.

They are taken a range of first words at a time, which bounds the memory and leaves nothing to merge.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wordheft.arrays import (
    THREADS,
    GrowingArray,
    changes,
    in_threads,
    joined_ranges,
    offsets_of,
    stable_order,
)
from wordheft.counts.raw_counts import RawCounts
from wordheft.counts.term_starts import BYTES_A_WORD, TermStarts, has_size, term_starts
from wordheft.counts.terms import UNIT, SpellingVariants, Terms
from wordheft.memory import check_room, fits, load_less, return_freed_memory
from wordheft.progress import Progress, part_of
from wordheft.text.units.vocabulary import Vocabulary

# For an occurrence: while its range is counted, and afterwards if it is a term of its own.
_BYTES_AT_WORK, _MOST_BYTES_KEPT = 120, 64
_RANGES_FOR_ONE_TRIED = 16


class _Counted(NamedTuple):
    """Some terms, each with a run of cells: the documents that hold it, and how often."""

    units: np.ndarray
    spelled: np.ndarray
    df: np.ndarray
    documents: np.ndarray
    counts: np.ndarray


def count_phrases(vocabulary: Vocabulary, progress: Progress) -> RawCounts:
    return_freed_memory()
    (units, spelled, df, documents, counts), variants = _count_ranges(vocabulary, progress)
    shape = len(vocabulary.n_words), len(df)
    matrix = sparse.csc_matrix((counts, documents, offsets_of(df)), shape=shape).tocsr()
    del counts, documents
    matrix.data = matrix.data.astype(np.int32)
    return RawCounts(vocabulary, matrix, Terms(units, spelled), df.astype(np.int64), variants)


def _count_ranges(vocabulary: Vocabulary, progress: Progress) -> tuple[_Counted, SpellingVariants]:
    _check_room(BYTES_A_WORD * int(vocabulary.n_words.sum()))
    starts = term_starts(vocabulary, part_of(progress, 0, 0.3))
    count_range, n_ranges = partial(_count_range, vocabulary, starts), len(starts.range_sizes)
    _check_room(_bytes_needed(vocabulary, starts))

    columns: list[GrowingArray] = []
    for done, (counted, variants) in enumerate(in_threads(count_range, range(n_ranges)), 1):
        n_terms = len(columns[0]) if columns else 0
        parts = [*counted, *variants._replace(terms=variants.terms + n_terms)]
        columns = columns or [GrowingArray(part.dtype, *part.shape[1:]) for part in parts]
        for column, part in zip(columns, parts, strict=True):
            column.append(part, done / n_ranges)
        progress(0.3 + 0.65 * done / n_ranges, "Counting phrases")
    arrays, n_own = [column.finished() for column in columns], len(_Counted._fields)
    return _Counted(*arrays[:n_own]), SpellingVariants(*arrays[n_own:])


def _bytes_needed(vocabulary: Vocabulary, starts: TermStarts) -> float:
    """How often phrases repeat is known only by counting. Where it matters, some ranges are tried."""
    sizes, n_occurrences = starts.range_sizes, starts.n_occurrences
    at_work = _BYTES_AT_WORK * n_occurrences * np.sort(sizes)[-THREADS:].sum() / max(sizes.sum(), 1)
    at_most = float(at_work + _MOST_BYTES_KEPT * n_occurrences)
    if fits(at_most) or not fits(at_work):
        return at_most

    def bytes_of(number: int) -> np.ndarray:
        """Those that are kept, and those that it takes to turn the matrix over."""
        counted, variants = _count_range(vocabulary, starts, number)
        kept = sum(part.nbytes for part in (*counted, *variants))
        return np.array([kept, 2 * counted.documents.nbytes + 3 * counted.df.nbytes])

    tried = np.flatnonzero(sizes)[::_RANGES_FOR_ONE_TRIED]
    kept, turning = (
        np.sum(list(in_threads(bytes_of, tried.tolist())), axis=0) * sizes.sum() / sizes[tried].sum()
    )
    # The starts have gone by then.
    return float(kept + max(at_work, turning - starts.words.nbytes - starts.positions.nbytes))


def _check_room(n_bytes: float) -> None:
    check_room(n_bytes, "Counting these phrases", lambda share: f"count single words, or {load_less(share)}")


def _count_range(
    vocabulary: Vocabulary, starts: TermStarts, number: int
) -> tuple[_Counted, SpellingVariants]:
    positions, sizes = starts.of_range(number)
    documents = np.searchsorted(starts.document_starts, positions, side="right").astype(np.int32) - 1
    parts, variants = list[_Counted](), []
    for n_words in range(1, vocabulary.normaliser.options.phrases + 1):
        found = np.flatnonzero(has_size(sizes, n_words))
        counted, own = _count_size(vocabulary, starts, positions.take(found), documents.take(found), n_words)
        variants.append(own._replace(terms=own.terms + sum(len(part.df) for part in parts)))
        parts.append(counted)
    units, spelled, df, documents, counts = map(np.concatenate, zip(*parts, strict=True))
    all_variants = SpellingVariants(*map(np.concatenate, zip(*variants, strict=True)))

    order = order_of_columns(units.T)
    cells = joined_ranges(offsets_of(df).take(order), df.take(order))
    place_of = np.empty(len(order), np.int32)
    place_of[order] = np.arange(len(order))
    return _Counted(
        units.take(order, axis=0).astype(UNIT),
        spelled.take(order, axis=0),
        df.take(order),
        documents.take(cells),
        counts.take(cells).astype(starts.count_type),
    ), all_variants._replace(terms=place_of.take(all_variants.terms))


def _count_size(
    vocabulary: Vocabulary, starts: TermStarts, positions: np.ndarray, documents: np.ndarray, n_words: int
) -> tuple[_Counted, SpellingVariants]:
    """The terms of so many words at these positions. Arrays have a row for each place in the term."""
    signed = np.stack([starts.words[n:].take(positions) for n in range(n_words)])
    words = np.abs(signed)
    units = vocabulary.unit_of.take(words)
    for outer, without_clitic in vocabulary.outer_spellings:
        words[outer] = without_clitic.take(words[outer])
    words[1:] *= np.sign(signed[1:])

    order = order_of_columns(units)
    units, words, documents = units.take(order, axis=1), words.take(order, axis=1), documents.take(order)
    is_new = _differ(units)
    firsts, cells = np.flatnonzero(is_new), np.flatnonzero(is_new | changes(documents))
    terms = np.cumsum(is_new, dtype=np.int32) - 1
    width = vocabulary.normaliser.options.phrases
    spelled = _as_rows(words.take(firsts, axis=1), width)

    is_contested = np.zeros(len(firsts), bool)
    is_contested[terms[_differ(words) & ~is_new]] = True
    at = np.flatnonzero(is_contested.take(terms))
    variants = _variants(vocabulary, terms.take(at), words.take(at, axis=1), positions.take(order.take(at)))
    contested, winners = variants.winners()
    spelled[contested] = winners
    return _Counted(
        _as_rows(units.take(firsts, axis=1), width),
        spelled,
        np.bincount(terms.take(cells)).astype(np.int32),
        documents.take(cells),
        np.diff(cells, append=len(terms)),
    ), variants


def _variants(
    vocabulary: Vocabulary, terms: np.ndarray, words: np.ndarray, positions: np.ndarray
) -> SpellingVariants:
    """From the occurrences of those terms that are written in several ways."""
    keys = np.vstack([terms, words + len(vocabulary.words)])
    order = order_of_columns(keys)
    firsts = np.flatnonzero(_differ(keys.take(order, axis=1)))
    spellings = words.take(order.take(firsts), axis=1)
    return SpellingVariants(
        terms.take(order.take(firsts)),
        _as_rows(spellings, vocabulary.normaliser.options.phrases),
        vocabulary.is_preferred.take(np.abs(spellings)).sum(axis=0, dtype=np.uint8),
        np.diff(firsts, append=len(order)).astype(np.int32),
        positions.take(order).astype(np.uint32),
    )


def _differ(table: np.ndarray) -> np.ndarray:
    """Whether each column differs from the one before."""
    return np.logical_or.reduce([changes(row) for row in table])


def _as_rows(columns: np.ndarray, width: int) -> np.ndarray:
    rows = np.zeros((columns.shape[1], width), np.int32)
    rows[:, : len(columns)] = columns.T
    return rows


def order_of_columns(table: np.ndarray) -> np.ndarray:
    """The stable order of columns of whole numbers from 0 up, found by two rows at a time from the last."""
    order = None
    for n in reversed(range(0, len(table), 2)):
        keys = table[n].astype(np.int64) - table[n].min(initial=np.iinfo(np.int32).max)
        for second in table[n + 1 : n + 2]:
            keys = keys * (int(second.max(initial=0)) + 1) + second
        order = stable_order(keys) if order is None else order.take(stable_order(keys.take(order)))
    assert order is not None
    return order
