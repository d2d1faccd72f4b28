"""The corpus as an unfiltered stream of words, cut once and kept for as long as the corpus lives."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa

from wordheft.counting.arrays import batches, offsets_of, part_of, spread
from wordheft.counting.detection import detect_language
from wordheft.counting.lexicon import Lexicon, cut_pieces
from wordheft.counting.line_breaks import Layout
from wordheft.counting.pieces import Pieces, split_corpus
from wordheft.counting.rules import BREAK, Cutting
from wordheft.progress import Progress
from wordheft.reading.corpus import Corpus

BATCH_PIECES = 200_000


@dataclass(frozen=True, eq=False)
class Passage:
    """The words of a run of documents."""

    words: np.ndarray
    gaps: np.ndarray  # before each word, and after the last
    starts: np.ndarray  # of each document, and the end of the last

    def documents_at(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.starts, positions, side="right") - 1


@dataclass(frozen=True, eq=False)
class Stream:
    cutting: Cutting
    pieces: Pieces
    lexicon: Lexicon
    # Set for a selection: the stream that it was taken from, and its documents' rows there.
    whole: Stream | None = None
    rows: np.ndarray | None = None

    def select(self, rows: np.ndarray) -> Stream:
        """Some documents. Words keep their numbers, so some of the lexicon's no longer occur."""
        return Stream(self.cutting, self.pieces.select(rows), self.lexicon, self, rows)

    @cached_property
    def frequency(self) -> np.ndarray:
        """Of each word as written."""
        weights = np.repeat(self.pieces.frequency, self.lexicon.sizes)
        return np.bincount(self.lexicon.entry_words, weights, len(self.lexicon.words)).astype(np.int64)

    def first_places(self) -> np.ndarray:
        """For each word a number that rises with its first occurrence."""
        lexicon, ids = self.lexicon, self.pieces.ids
        if self.whole is None:
            return np.arange(len(lexicon.words))
        of_pieces = np.full(len(lexicon.sizes), len(ids), np.int32)
        np.minimum.at(of_pieces, ids, np.arange(len(ids), dtype=np.int32))
        n_entries = len(lexicon.entry_words)
        of_entries = np.repeat(of_pieces.astype(np.int64), lexicon.sizes) * n_entries + np.arange(n_entries)
        places = np.full(len(lexicon.words), of_entries.max() + 1)
        np.minimum.at(places, lexicon.entry_words, of_entries)
        return places

    @cached_property
    def language(self) -> str | None:
        return detect_language(self.lexicon.words, self.frequency)

    @cached_property
    def batches(self) -> list[range]:
        return batches(self.pieces.starts, BATCH_PIECES)

    @cached_property
    def n_words(self) -> np.ndarray:
        if self.whole:
            return self.whole.n_words[self.rows]
        parts = map(self.pieces.of, self.batches)
        return np.concatenate([np.diff(offsets_of(self.lexicon.sizes[ids])[starts]) for ids, starts in parts])

    @cached_property
    def _layout(self) -> Layout:
        return self.whole._layout if self.whole else Layout(self.pieces)

    def pieces_that_are(self, wanted_words: np.ndarray) -> np.ndarray:
        """Whether each distinct piece holds one word, and a wanted one."""
        lexicon = self.lexicon
        return (lexicon.sizes == 1) & wanted_words[np.append(lexicon.entry_words, 0)[lexicon.starts[:-1]]]

    def words_of(self, document: int) -> np.ndarray:
        ids, _ = self.pieces.of(range(document, document + 1))
        return self.lexicon.entry_words[spread(self.lexicon.starts.take(ids), self.lexicon.sizes.take(ids))]

    def passage(self, documents: range, function_pieces: np.ndarray) -> Passage:
        lexicon = self.lexicon
        ids, starts = self.pieces.of(documents)
        sizes = lexicon.sizes.take(ids)
        offsets = offsets_of(sizes)
        entries = spread(lexicon.starts.take(ids), sizes)
        gaps = np.append(lexicon.entry_gaps[entries], np.uint8(BREAK))
        closed = lexicon.ends_in_break[ids] | self._layout.block_ends(ids, starts, function_pieces)
        gaps[offsets[1:][closed]] = gaps[0] = BREAK
        return Passage(lexicon.entry_words[entries], gaps, offsets[starts])


@dataclass
class _Cuts:
    lock: Lock = field(default_factory=Lock)
    pieces: Pieces | None = None
    streams: dict[Cutting, Stream] = field(default_factory=dict)


_cuts: WeakKeyDictionary[Corpus, _Cuts] = WeakKeyDictionary()


def stream_of(corpus: Corpus, cutting: Cutting, progress: Progress) -> Stream:
    cuts = _cuts.setdefault(corpus, _Cuts())
    with cuts.lock:
        if cuts.pieces is None:
            cuts.pieces = split_corpus(corpus.texts, part_of(progress, 0, 0.6))
            pa.default_memory_pool().release_unused()
        if cutting not in cuts.streams:
            lexicon = cut_pieces(cuts.pieces.texts, cutting, part_of(progress, 0.6, 1))
            cuts.streams[cutting] = Stream(cutting, cuts.pieces, lexicon)
        return cuts.streams[cutting]
