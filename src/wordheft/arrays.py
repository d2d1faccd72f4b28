"""Array steps and threading that all folders share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import DTypeLike
from scipy import sparse

from wordheft.progress import report_progress

THREADS = 2
TEXT = pa.large_string()
_MANY_STRINGS, _LOTS = 150_000, 8
MOST_BYTES_COPIED = 150_000_000

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_threads(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """The results in order. NumPy, SciPy and Arrow release the interpreter lock while they work."""
    if len(jobs) < 2:
        yield from map(work, jobs)
        return
    pool = ThreadPoolExecutor(THREADS)
    try:
        try:
            results = pool.map(work, jobs)
        except RuntimeError as error:  # a thread could not be started, for want of room for its stack
            raise MemoryError from error
        for done, result in enumerate(results, 1):
            report_progress(done / len(jobs), "Going through the documents")
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


class GrowingArray:
    """Parts that are only joined at the end would take twice the memory."""

    def __init__(self, kind: DTypeLike, *row_shape: int) -> None:
        self._array, self._size = np.empty((0, *row_shape), kind), 0

    def __len__(self) -> int:
        return self._size

    def append(self, rows: np.ndarray, share_done: float) -> None:
        """The share of all parts that has come, with this one, tells how much room to make."""
        size = self._size + len(rows)
        if size > len(self._array):
            self._make_room(size, round(1.2 * size / share_done))
        self._array[self._size : size], self._size = rows, size

    def finished(self) -> np.ndarray:
        self._resize(self._size)
        return self._array

    def _make_room(self, needed: int, expected: int) -> None:
        """A new array is quickest to fill, but a large one must grow where it is."""
        if self._array.itemsize * np.prod(self._shape(expected)) > MOST_BYTES_COPIED:
            self._resize(needed)
        else:
            filled, self._array = (
                self._array[: self._size],
                np.empty(self._shape(expected), self._array.dtype),
            )
            self._array[: self._size] = filled

    def _resize(self, size: int) -> None:
        self._array.resize(self._shape(size), refcheck=False)

    def _shape(self, size: int) -> tuple[int, ...]:
        return size, *self._array.shape[1:]


def offsets_of(sizes: np.ndarray) -> np.ndarray:
    offsets = np.empty(len(sizes) + 1, np.int64)
    # Summed in place, or NumPy would first make a wider copy of the sizes.
    offsets[0], offsets[1:] = 0, sizes
    return np.cumsum(offsets, out=offsets)


def batches(offsets: np.ndarray, size: int) -> list[range]:
    """Runs of neighbouring items of about `size` in all; an item larger than that stands alone."""
    large = np.flatnonzero(np.diff(offsets) > size)
    filled = np.searchsorted(offsets, np.arange(size, offsets[-1], size))
    edges = np.unique(np.concatenate([[0, len(offsets) - 1], filled, large, large + 1]))
    return [range(start, stop) for start, stop in pairwise(edges.tolist())]


def joined_ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The ranges of these starts and sizes, end to end."""
    offsets = offsets_of(sizes)
    places = np.repeat(starts - offsets[:-1], sizes)
    places += np.arange(len(places))
    return places


def changes(values: np.ndarray) -> np.ndarray:
    """True where a run of equal values starts."""
    changed = np.ones(len(values), bool)
    changed[1:] = values[1:] != values[:-1]
    return changed


def sorted_once(numbers: np.ndarray) -> np.ndarray:
    """Like np.unique, which hashes first and takes many times as long."""
    in_order = np.sort(numbers)
    return in_order[changes(in_order)]


def runs(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The start and size of each run of equal values."""
    starts = np.flatnonzero(changes(values))
    return starts, np.diff(starts, append=len(values))


def stable_order(keys: np.ndarray) -> np.ndarray:
    """Of whole numbers from 0 up. Sorting them with their places attached is far quicker than an argsort."""
    bits, largest = len(keys).bit_length(), int(keys.max(initial=0))
    # NumPy has a radix sort for up to 16 bits.
    if largest < 2**16 or largest.bit_length() + bits > 63:
        return np.argsort(keys.astype(np.min_scalar_type(largest), copy=False), kind="stable")
    placed = keys.astype(np.int64, copy=False) << bits | np.arange(len(keys))
    placed.sort()
    return placed & ((1 << bits) - 1)


def per_row(reduce: np.ufunc, values: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Reduce each row of a compressed matrix; an empty row gives 0."""
    result = np.zeros(len(bounds) - 1)
    filled = np.diff(bounds) > 0
    result[filled] = reduce.reduceat(values, bounds[:-1][filled])
    return result


def tallied(numbers: np.ndarray, size: int) -> np.ndarray:
    """Like bincount, but with no wider copy of the numbers."""
    tally = np.zeros(size, np.int64)
    np.add.at(tally, numbers, 1)
    return tally


def count_cells(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_matrix:
    """How often each pair of row and column comes. Sorting plain numbers is far quicker than SciPy's way."""
    n_rows, n_columns = shape
    number = np.int32 if n_rows * n_columns < 2**31 else np.int64
    cells = rows.astype(number, copy=False) * n_columns + columns.astype(number, copy=False)
    cells.sort()
    firsts, counts = runs(cells)
    cells = cells[firsts]
    row_starts = np.searchsorted(cells, np.arange(n_rows + 1, dtype=number) * n_columns)
    return sparse.csr_matrix((counts.astype(np.int32), cells % n_columns, row_starts), shape=shape)


def best_in_group(groups: np.ndarray, merit: np.ndarray, n_groups: int) -> np.ndarray:
    """For each group, the index of its member of the highest merit; the first one among equals."""
    size = len(groups)
    best = np.zeros(n_groups, np.int64)
    np.maximum.at(best, groups, merit.astype(np.int64) * size + np.arange(size)[::-1])
    return size - 1 - best % max(size, 1)


def best_and_first(groups: np.ndarray, merit: np.ndarray, places: np.ndarray, n_groups: int) -> np.ndarray:
    """The same, but the lowest place wins among equals."""
    best = np.flatnonzero(merit == merit[best_in_group(groups, merit, n_groups)][groups])
    lowest = np.full(n_groups, np.iinfo(np.int64).max)
    np.minimum.at(lowest, groups[best], places[best])
    return best[best_in_group(groups[best], places[best] == lowest[groups[best]], n_groups)]


def to_numpy(array: pa.Array) -> np.ndarray:
    return array.to_numpy(zero_copy_only=False)


def matching(strings: pa.Array, pattern: str) -> np.ndarray:
    def of_part(start: int) -> np.ndarray:
        return to_numpy(pc.match_substring_regex(strings.slice(start, size), pattern))

    size = max(len(strings) // THREADS + 1, _MANY_STRINGS // THREADS)
    return np.concatenate(list(in_threads(of_part, range(0, len(strings) + 1, size))))


def utf8(strings: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The bytes of an array of large strings, and where each string starts in them, with no copy."""
    _, offsets, data = strings.buffers()
    starts = np.frombuffer(offsets, np.int64)[strings.offset : strings.offset + len(strings) + 1]
    return np.frombuffer(data or b"", np.uint8)[starts[0] : starts[-1]], starts - starts[0]


def distinct(strings: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """The distinct strings in order of appearance, and each string's index among them."""
    if len(strings) < _MANY_STRINGS:
        encoded = pc.dictionary_encode(strings)
        return encoded.dictionary, to_numpy(encoded.indices)
    # Equal strings are equally long, so lots drawn by length are hashed apart, in tables that fit the cache.
    lots = (to_numpy(pc.binary_length(strings)) % _LOTS).astype(np.uint8)

    def first_places(lot: int) -> tuple[np.ndarray, np.ndarray]:
        places = np.flatnonzero(lots == lot)
        ids = to_numpy(pc.dictionary_encode(strings.take(places)).indices)
        return places, places[changes(np.maximum.accumulate(ids))][ids]

    firsts = np.empty(len(strings), np.int32)
    for places, of_lot in in_threads(first_places, range(_LOTS)):
        firsts[places] = of_lot
    is_first = firsts == np.arange(len(strings), dtype=np.int32)
    return strings.filter(is_first), (np.cumsum(is_first, dtype=np.int32) - 1)[firsts]


def sorted_distinct(strings: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """The same in code-point order, which is the order of UTF-8 bytes."""
    order = to_numpy(pc.sort_indices(strings))
    in_order = strings.take(order)
    is_new = np.append(True, to_numpy(pc.not_equal(in_order[1:], in_order[:-1])))
    ids = np.empty(len(order), np.int32)
    ids[order] = np.cumsum(is_new) - 1
    return in_order.filter(is_new), ids


def letter_pairs(strings: pa.Array) -> np.ndarray:
    """For each string, 64 bits that stand for the pairs of neighbouring bytes in it, its ends included."""
    data, starts = utf8(pc.binary_join_element_wise(strings, pa.scalar("", TEXT), pa.scalar(" ", TEXT)))
    hashes = (np.roll(data, 1) * np.uint8(37) + data) * np.uint8(157) >> 2
    return np.bitwise_or.reduceat(np.left_shift(1, hashes, dtype=np.uint64), starts[:-1])


def strings(texts: Iterable[str]) -> pa.Array:
    """Typed text may hold half of a surrogate pair, which Arrow would refuse."""
    listed = list(texts)
    try:
        return pa.array(listed, TEXT)
    except UnicodeEncodeError:
        return pa.array([text.encode(errors="replace") for text in listed], TEXT)


def among(words: pa.Array, wanted: Iterable[str]) -> np.ndarray:
    return to_numpy(pc.is_in(words, texts)) if len(texts := strings(wanted)) else np.zeros(len(words), bool)


def bytes_at(texts: pa.Array, places: np.ndarray | int) -> np.ndarray:
    """Each string's byte at this place, or one of a neighbour's if it has none there."""
    data, starts = utf8(texts)
    return data.take(starts[:-1] + places, mode="clip") if len(data) else np.zeros(len(texts), np.uint8)


def holding_byte(texts: pa.Array, byte: int) -> np.ndarray:
    """The indices of the strings that hold it."""
    data, starts = utf8(texts)
    return np.unique(np.searchsorted(starts, np.flatnonzero(data == byte), side="right") - 1)
