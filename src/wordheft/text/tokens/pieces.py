"""Split a corpus at white space, on its bytes, and number the distinct pieces.

A piece keeps the white space that follows it. The pieces of a document therefore add up to exactly its
text, which gives line breaks and character offsets for free, and Arrow can hash them where they lie.
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import (
    TEXT,
    THREADS,
    GrowingArray,
    batches,
    distinct,
    in_threads,
    joined_ranges,
    offsets_of,
    strings,
    tallied,
    to_numpy,
    utf8,
)
from wordheft.memory import check_room, load_less
from wordheft.progress import Progress
from wordheft.text.word_rules import BLANKS, MAX_INDENT

# A block is scanned at once and fits the processor's cache. A batch of blocks shares one hash table.
BLOCK_BYTES = 1_000_000
BATCH_BYTES = 13_000_000
IDS_AT_ONCE = 250_000
BATCH_PIECES = 200_000
# For large arrays that are soon dropped. Arrow's own allocator would hold on to their memory.
_BRIEFLY = pa.system_memory_pool()

_HYPHENS = [hyphen.encode() for hyphen in "-\xad\x1e\x1f\u2010\u2011\ufffe"]
_MAY_END_HYPHEN, _IS_LINE_BREAK, _IS_INDENT, _IS_BLANK = (
    np.isin(np.arange(256), list(members))
    for members in ([hyphen[-1] for hyphen in _HYPHENS], b"\n\r", b" \t", BLANKS.encode())
)
# Pieces also end after these, which keeps them short in scripts that are written without spaces.
_NO_BREAK_SPACE = "\xa0".encode()
_FULL_STOPS_AND_COMMAS = [sign.encode() for sign in "。、，"]
_SURE_END = re.compile(rb"[^\0- ] (?=[^\0- ])|[.0-9A-Za-z]\r?\n(?=[^\0- ])|\xe3\x80\x82(?=[^\0- ])")


class Renumbered(NamedTuple):
    ids: np.ndarray
    starts: np.ndarray  # of each document in `ids`, or -1


@dataclass(frozen=True, eq=False)
class Pieces:
    texts: pa.Array
    frequency: np.ndarray
    ids: np.ndarray  # the whole corpus, as indices into `texts`
    starts: np.ndarray  # of each document in `ids`, and the end of the last
    # Some documents may have other ids than those in `ids`, which spares a copy of all the rest. `of` knows.
    renumbered: Renumbered | None = None

    @cached_property
    def n_characters(self) -> np.ndarray:
        return to_numpy(pc.utf8_length(self.texts)).astype(np.int32)

    @cached_property
    def batches(self) -> list[range]:
        return batches(self.starts, BATCH_PIECES)

    def of(self, documents: range | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The piece ids of these documents, and where each document starts among them."""
        rows = slice(documents.start, documents.stop) if isinstance(documents, range) else documents
        firsts = self.starts[:-1][rows]
        sizes = self.starts[1:][rows] - firsts
        starts = offsets_of(sizes)
        if isinstance(documents, range):
            ids = self.ids[self.starts[documents.start] : self.starts[documents.stop]]
        else:
            ids = self.ids[joined_ranges(firsts, sizes)]
        if self.renumbered and len(own := np.flatnonzero(self.renumbered.starts[rows] >= 0)):
            ids, own_places = ids.copy(), joined_ranges(self.renumbered.starts[rows][own], sizes[own])
            ids[joined_ranges(starts[own], sizes[own])] = self.renumbered.ids[own_places]
        return ids, starts

    def select(self, rows: np.ndarray) -> Pieces:
        """Those of some documents, under the same numbers."""
        sizes, is_chosen = np.diff(self.starts), np.zeros(len(self.starts) - 1, bool)
        is_chosen[rows] = True

        def ids_of(is_wanted: np.ndarray) -> np.ndarray:
            each = ((self.of(batch)[0], slice(batch.start, batch.stop)) for batch in self.batches)
            return np.concatenate([ids[np.repeat(is_wanted[own], sizes[own])] for ids, own in each])

        ids = ids_of(is_chosen)
        if 2 * len(ids) <= len(self.ids):
            frequency = tallied(ids, len(self.texts))
        else:
            frequency = self.frequency - tallied(ids_of(~is_chosen), len(self.texts))
        return Pieces(self.texts, frequency, ids, offsets_of(sizes[rows]))


@dataclass(frozen=True)
class _Block:
    documents: range
    n_bytes: int
    first_byte: int = 0  # other than 0 only within a long document


def split_corpus(texts: pa.ChunkedArray, progress: Progress) -> Pieces:
    blocks = _blocks(texts)
    offsets = offsets_of(np.array([block.n_bytes for block in blocks]))
    n_jobs = THREADS * math.ceil(offsets[-1] / (THREADS * BATCH_BYTES))
    jobs = [blocks[job.start : job.stop] for job in batches(offsets, int(offsets[-1]) // max(n_jobs, 1) + 1)]

    all_ids = GrowingArray(np.int32)
    sizes = np.zeros(len(texts), np.int64)
    dictionaries, edges = [], [0]
    for job, (encoded, n_pieces) in zip(jobs, in_threads(partial(_encode, texts), jobs), strict=True):
        edges.append(edges[-1] + len(encoded))
        for block, of_documents in zip(job, n_pieces, strict=True):
            sizes[block.documents.start : block.documents.stop] += of_documents
        dictionaries.append(encoded.chunk(0).dictionary.cast(TEXT, memory_pool=_BRIEFLY))
        share_done = len(dictionaries) / len(jobs)
        if len(dictionaries) == 1:
            check_room(
                len(jobs) * (4 * len(encoded) + 4 * dictionaries[0].nbytes), "Cutting this text", load_less
            )
        all_ids.append(np.concatenate([to_numpy(chunk.indices) for chunk in encoded.chunks]), share_done)
        progress(share_done, "Cutting the text into words")
    ids = all_ids.finished()
    return Pieces(*_renumber(ids, edges, dictionaries), ids, offsets_of(sizes))


def _renumber(ids: np.ndarray, edges: list[int], dictionaries: list[pa.Array]) -> tuple[pa.Array, np.ndarray]:
    """Give the batches' own numbers one meaning, in place. Returns the pieces and their frequency."""
    pieces, numbers = distinct(pa.concat_arrays([strings(()), *dictionaries], _BRIEFLY))
    shared = np.split(numbers, np.cumsum([len(each) for each in dictionaries]))

    def renumber_batch(job: int) -> np.ndarray:
        frequency = np.zeros(len(shared[job]), np.int64)
        for start in range(edges[job], edges[job + 1], IDS_AT_ONCE):
            place = slice(start, min(start + IDS_AT_ONCE, edges[job + 1]))
            own = ids[place].astype(np.intp)
            frequency += np.bincount(own, minlength=len(frequency))
            # The first batch's numbers are the shared ones already.
            if job:
                ids[place] = shared[job].take(own)
        return frequency

    total = np.zeros(len(pieces), np.int64)
    for job, frequency in enumerate(in_threads(renumber_batch, range(len(dictionaries)))):
        total[shared[job]] += frequency
    return pieces, total


def _blocks(texts: pa.ChunkedArray) -> list[_Block]:
    offsets = offsets_of(pc.binary_length(texts).to_numpy())
    blocks = []
    for documents in batches(offsets, BLOCK_BYTES):
        n_bytes = int(offsets[documents.stop] - offsets[documents.start])
        edges = [0]
        if len(documents) == 1:
            data = _bytes_of(texts, documents)[0].data
            while end := _SURE_END.search(data, edges[-1] + BLOCK_BYTES):
                edges.append(end.end())
        blocks += [_Block(documents, b - a, a) for a, b in pairwise([*edges, n_bytes]) if b > a]
    return blocks


def _bytes_of(texts: pa.ChunkedArray, documents: range) -> tuple[np.ndarray, np.ndarray]:
    chunks = [chunk for chunk in texts.slice(documents.start, len(documents)).chunks if len(chunk)]
    return utf8(chunks[0] if len(chunks) == 1 else pa.concat_arrays(chunks))


def _encode(texts: pa.ChunkedArray, blocks: list[_Block]) -> tuple[pa.ChunkedArray, list[np.ndarray]]:
    """The pieces of these blocks under one numbering, and how many each of their documents has."""
    chunks, n_pieces = [], []
    for block in blocks:
        data, document_starts = _bytes_of(texts, block.documents)
        data = data[block.first_byte : block.first_byte + block.n_bytes]
        document_starts[-1] = block.n_bytes
        starts = _piece_starts(data, document_starts)
        buffers = [None, pa.py_buffer(starts.astype(np.int32)), pa.py_buffer(data)]
        chunks.append(pa.Array.from_buffers(pa.string(), len(starts) - 1, buffers))
        n_pieces.append(np.diff(np.searchsorted(starts, document_starts)))
    return pc.dictionary_encode(pa.chunked_array(chunks)), n_pieces


def _piece_starts(data: np.ndarray, document_starts: np.ndarray) -> np.ndarray:
    blank = data <= ord(" ")
    # One scan finds all the rare bytes that matter: controls and the first byte of a no-break space.
    rare = np.flatnonzero((data < ord(" ")) | (data == _NO_BREAK_SPACE[0]))
    controls = rare[data[rare] < ord(" ")]
    blank[controls] = _IS_BLANK[data[controls]]
    is_start = np.zeros(len(data) + 1, bool)
    np.greater(blank[:-1], blank[1:], out=is_start[1:-1])

    ends = [_ending_with(data, rare + 1, _NO_BREAK_SPACE)]
    if data.max() >= _FULL_STOPS_AND_COMMAS[0][0]:
        ends += [
            _ending_with(data, np.flatnonzero(data == sign[-1]), sign) for sign in _FULL_STOPS_AND_COMMAS
        ]
    after = np.concatenate(ends) + 1
    is_start[after] = ~blank.take(after, mode="clip")

    # A word hyphenated at the end of a line stays in one piece; the word rules decide how to mend it.
    breaks = controls[_IS_LINE_BREAK[data[controls]]]
    line_ends = _skip(data, breaks - 1, -1, _IS_INDENT)
    if len(line_ends := line_ends[_MAY_END_HYPHEN[data[line_ends]]]):
        hyphens = np.concatenate([_ending_with(data, line_ends, hyphen) for hyphen in _HYPHENS])
        is_start[_skip(data, hyphens + 1, 1, _IS_BLANK)] = False
    is_start[document_starts] = True
    return np.flatnonzero(is_start)


def _ending_with(data: np.ndarray, places: np.ndarray, sign: bytes) -> np.ndarray:
    """Those places that hold the last byte of this sign."""
    places = places[places < len(data)]
    for back, byte in enumerate(reversed(sign)):
        places = places[data.take(places - back, mode="clip") == byte]
    return places


def _skip(data: np.ndarray, places: np.ndarray, step: int, is_skipped: np.ndarray) -> np.ndarray:
    """From each place, the nearest byte in that direction that is not skipped, if there is one close by."""
    found = [places[:0]]
    for _ in range(2 * MAX_INDENT + 3):
        places = places[(places >= 0) & (places < len(data))]
        if not len(places):
            break
        skipped = is_skipped[data[places]]
        found.append(places[~skipped])
        places = places[skipped] + step
    return np.concatenate(found)
