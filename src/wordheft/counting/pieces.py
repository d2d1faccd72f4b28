"""Split a corpus at white space, on its bytes, and number the distinct pieces.

A piece keeps the white space that follows it. The pieces of a document therefore add up to exactly its
text, which gives line breaks and character offsets for free, and Arrow can hash them where they lie.
"""

import re
from array import array
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.counting.arrays import TEXT, THREADS, batches, in_threads, offsets_of, to_numpy, utf8
from wordheft.counting.rules import MAX_INDENT
from wordheft.progress import Progress

BATCH_BYTES = 4_000_000
_SMALLEST_BATCH = 200_000

_HYPHENS = [hyphen.encode() for hyphen in "-\xad\x1e\x1f\u2010\u2011\ufffe"]
# Pieces also end after these, which keeps them short in scripts that are written without spaces.
_WIDE_SEPARATORS = [sign.encode() for sign in "\xa0。、，"]
_SURE_END = re.compile(rb"[^\0- ] (?=[^\0- ])|[.0-9A-Za-z]\r?\n(?=[^\0- ])|\xe3\x80\x82(?=[^\0- ])")


@dataclass(frozen=True, eq=False)
class Pieces:
    texts: pa.Array
    frequency: np.ndarray
    ids: np.ndarray  # the whole corpus, as indices into `texts`
    starts: np.ndarray  # of each document in `ids`, and the end of the last

    @cached_property
    def n_characters(self) -> np.ndarray:
        return to_numpy(pc.utf8_length(self.texts)).astype(np.int32)

    def of(self, documents: range) -> tuple[np.ndarray, np.ndarray]:
        """The piece ids of these documents, and where each document starts among them."""
        starts = self.starts[documents.start : documents.stop + 1]
        return self.ids[starts[0] : starts[-1]], starts - starts[0]


@dataclass(frozen=True)
class _Batch:
    documents: range
    part: slice | None = None  # of the bytes of one long document


def split_corpus(texts: pa.ChunkedArray, progress: Progress) -> Pieces:
    jobs = _plan(texts)
    growing = array("i")
    sizes = np.zeros(len(texts), np.int64)
    dictionaries, frequencies, edges = [], [], [0]
    for batch, (encoded, frequency, n_pieces) in zip(
        jobs, in_threads(lambda batch: _split_batch(texts, batch), jobs), strict=True
    ):
        growing.frombytes(to_numpy(encoded.indices).view(np.uint8).data)
        dictionaries.append(encoded.dictionary)
        frequencies.append(frequency)
        edges.append(len(growing))
        sizes[batch.documents.start : batch.documents.stop] += n_pieces
        progress(len(dictionaries) / len(jobs), "Cutting the text into words")

    merged = pc.dictionary_encode(pa.chunked_array(dictionaries, TEXT)).combine_chunks()
    shared_ids = np.split(to_numpy(merged.indices), np.cumsum([len(each) for each in dictionaries]))
    ids = np.frombuffer(growing, np.int32)
    total = np.zeros(len(merged.dictionary), np.int64)
    for shared, frequency, (start, stop) in zip(shared_ids, frequencies, pairwise(edges), strict=False):
        ids[start:stop] = shared.take(ids[start:stop])
        total[shared] += frequency
    return Pieces(merged.dictionary, total, ids, offsets_of(sizes))


def _plan(texts: pa.ChunkedArray) -> list[_Batch]:
    offsets = offsets_of(pc.binary_length(texts).to_numpy())
    size = min(BATCH_BYTES, max(_SMALLEST_BATCH, int(offsets[-1]) // THREADS + 1))
    jobs = []
    for documents in batches(offsets, size):
        if len(documents) > 1:
            jobs.append(_Batch(documents))
            continue
        data = _bytes_of(texts, documents)[0].data
        start = 0
        while start < len(data):
            end = _SURE_END.search(data, start + size)
            jobs.append(_Batch(documents, slice(start, start := end.end() if end else len(data))))
    return jobs


def _bytes_of(texts: pa.ChunkedArray, documents: range) -> tuple[np.ndarray, np.ndarray]:
    chunks = [chunk for chunk in texts.slice(documents.start, len(documents)).chunks if len(chunk)]
    return utf8(chunks[0] if len(chunks) == 1 else pa.concat_arrays(chunks))


def _split_batch(texts: pa.ChunkedArray, batch: _Batch) -> tuple[pa.DictionaryArray, np.ndarray, np.ndarray]:
    data, document_starts = _bytes_of(texts, batch.documents)
    if batch.part:
        data = data[batch.part]
        document_starts = np.array([0, len(data)])
    starts = _piece_starts(data, document_starts)
    pieces = pa.Array.from_buffers(TEXT, len(starts) - 1, [None, pa.py_buffer(starts), pa.py_buffer(data)])
    encoded = pc.dictionary_encode(pieces)
    frequency = np.bincount(to_numpy(encoded.indices)).astype(np.int32)
    return encoded, frequency, np.diff(np.searchsorted(starts, document_starts))


def _piece_starts(data: np.ndarray, document_starts: np.ndarray) -> np.ndarray:
    blank = data <= ord("\r")
    controls = np.flatnonzero(blank)
    blank |= data == ord(" ")
    is_start = np.zeros(len(data) + 1, bool)
    np.greater(blank[:-1], blank[1:], out=is_start[1:-1])
    for sign in _WIDE_SEPARATORS:
        ends = np.flatnonzero(data[:-1] == sign[-1])
        ends = ends[_ends_with(data, ends, sign)]
        is_start[ends + 1] = ~blank[ends + 1]

    # A word hyphenated at the end of a line stays in one piece; the word rules decide how to mend it.
    line_ends = _past_blanks(blank, controls, -1)
    hyphenated = np.any([_ends_with(data, line_ends, hyphen) for hyphen in _HYPHENS], axis=0)
    is_start[_past_blanks(blank, line_ends[hyphenated] + 1, 1)] = False
    is_start[document_starts] = True
    return np.flatnonzero(is_start)


def _ends_with(data: np.ndarray, ends: np.ndarray, sign: bytes) -> np.ndarray:
    return np.all([data.take(ends - n, mode="clip") == byte for n, byte in enumerate(sign[::-1])], axis=0)


def _past_blanks(blank: np.ndarray, places: np.ndarray, step: int) -> np.ndarray:
    """From each place, the nearest byte in that direction that is not blank, if there is one close by."""
    found = [places[:0]]
    for _ in range(2 * MAX_INDENT + 3):
        places = places[(places >= 0) & (places < len(blank))]
        if not len(places):
            break
        on_blank = blank[places]
        found.append(places[~on_blank])
        places = places[on_blank] + step
    return np.concatenate(found)
