"""The corpus as an unfiltered stream of words, cut once and kept for as long as the corpus lives."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from wordheft.arrays import in_threads, joined_ranges, offsets_of, to_numpy
from wordheft.corpus.corpus import Corpus
from wordheft.memo import memoised
from wordheft.memory import check_room, load_less, split_it
from wordheft.progress import Progress, part_of
from wordheft.text.languages.catalogue import LANGUAGES
from wordheft.text.languages.detection import likeliest_language
from wordheft.text.tokens.acronyms import with_acronyms
from wordheft.text.tokens.broken_words import BrokenWords, broken_words
from wordheft.text.tokens.document_languages import corpus_sample, other_languages
from wordheft.text.tokens.lexicon import Lexicon, cut_pieces, with_own_numbers
from wordheft.text.tokens.line_breaks import LineBreaks
from wordheft.text.tokens.pieces import Pieces, Renumbered, split_corpus
from wordheft.text.word_rules import BREAK, Cutting, locate

# At the peak: for each word of the documents in hand, and for each distinct piece up to the vocabulary.
_BYTES_A_TOKEN, _BYTES_A_PIECE = 60, 300


@dataclass(frozen=True, eq=False)
class Tokens:
    """The words of some documents."""

    words: np.ndarray
    gaps: np.ndarray  # before each word, and after the last
    starts: np.ndarray  # of each document, and the end of the last
    # Set where words are merged by hand: the tokens before that, and the position of each word there.
    written: Tokens | None = None
    places: np.ndarray | None = None

    def to_written(self, positions: np.ndarray) -> np.ndarray:
        return positions if self.places is None else self.places[positions]

    def from_written(self, positions: np.ndarray) -> np.ndarray:
        return positions if self.places is None else np.searchsorted(self.places, positions, side="right") - 1

    def documents_at(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.starts, positions, side="right") - 1

    def around(self, positions: np.ndarray) -> tuple[Tokens, np.ndarray]:
        """Only the documents that hold these positions, and the positions there."""
        documents = np.unique(self.documents_at(positions))
        sizes = np.diff(self.starts)[documents]
        kept = joined_ranges(self.starts[documents], sizes)
        gaps = np.append(self.gaps[kept], self.gaps[-1])
        return Tokens(self.words[kept], gaps, offsets_of(sizes)), np.searchsorted(kept, positions)


@dataclass(frozen=True, eq=False)
class Stream:
    cutting: Cutting
    pieces: Pieces
    lexicon: Lexicon
    # For each document: 0 for the main language, and from 1 on for the others.
    language_numbers: np.ndarray
    other_languages: tuple[str, ...] = ()
    # Set for a selection: the stream that it was taken from, and its documents' rows there.
    whole: Stream | None = None
    rows: np.ndarray | None = None

    def select(self, rows: np.ndarray) -> Stream:
        """Some documents. Words keep their numbers, so some of the lexicon's no longer occur."""
        pieces, numbers = self.pieces.select(rows), self.language_numbers[rows]
        return replace(self, pieces=pieces, language_numbers=numbers, whole=self, rows=rows)

    @cached_property
    def broken_words(self) -> BrokenWords | None:
        return broken_words(self.pieces, self.lexicon) if self.cutting == "words" else None

    def with_hyphens(self, is_kept: bytes) -> Stream:
        """With a hyphen in some of the broken words. The flags are bytes, to serve as a cache's key."""
        return self._hyphenated(is_kept) or self

    @memoised(2)
    def _hyphenated(self, is_kept: bytes) -> Stream | None:
        if self.broken_words is None or not any(is_kept):
            return None
        lexicon = self.broken_words.with_hyphens(self.lexicon, np.frombuffer(is_kept, bool))
        return replace(self, lexicon=lexicon)

    def by_language(self, main: str | None, progress: Progress) -> Stream:
        """With numbers of their own for the words of documents in other languages."""
        return self._mixed(main, progress=progress) or self

    @memoised(1)
    def _mixed(self, main: str | None, *, progress: Progress) -> Stream | None:
        if not (others := other_languages(self.pieces, self.lexicon, main, progress)):
            return None
        pieces, lexicon, numbers = self.pieces, self.lexicon, np.zeros_like(self.language_numbers)
        all_ids, all_starts = list[np.ndarray](), np.full(len(numbers), -1)
        for number, documents in enumerate(others.values(), 1):
            ids, starts = pieces.of(documents)
            pieces, lexicon = with_own_numbers(pieces, lexicon, ids, language=number)
            numbers[documents], all_starts[documents] = number, sum(map(len, all_ids)) + starts[:-1]
            all_ids.append(ids)
        pieces = replace(pieces, renumbered=Renumbered(np.concatenate(all_ids), all_starts))
        mixed = Stream(self.cutting, pieces, lexicon, numbers, tuple(others))
        vars(mixed)["language"] = self.language
        return mixed

    @cached_property
    def frequency(self) -> np.ndarray:
        """Of each word as written."""
        weights = np.repeat(self.pieces.frequency, self.lexicon.sizes)
        return np.bincount(self.lexicon.piece_words, weights, len(self.lexicon.words)).astype(np.int64)

    def first_places(self) -> np.ndarray:
        """For each word a number that rises with its first occurrence."""
        lexicon, ids = self.lexicon, self.pieces.ids
        if self.whole is None:
            return lexicon.originals
        of_pieces = np.full(len(lexicon.sizes), len(ids), np.int32)
        np.minimum.at(of_pieces, ids, np.arange(len(ids), dtype=np.int32))
        n_inside = len(lexicon.piece_words)
        of_inside = np.repeat(of_pieces.astype(np.int64), lexicon.sizes) * n_inside + np.arange(n_inside)
        places = np.full(len(lexicon.words), of_inside.max() + 1)
        np.minimum.at(places, lexicon.piece_words, of_inside)
        return places

    @cached_property
    def language(self) -> str | None:
        """The main one, as far as it can be told."""
        return self.whole.language if self.whole else likeliest_language(corpus_sample(self.pieces))

    @memoised(len(LANGUAGES))
    def lemmas(self, language: str | None) -> dict[str, str]:
        """Filled by whoever looks them up, so that a change of options does not do it again."""
        return {}

    @property
    def batches(self) -> list[range]:
        return self.pieces.batches

    @cached_property
    def n_words(self) -> np.ndarray:
        if self.whole:
            return self.whole.n_words[self.rows]

        def of_batch(documents: range) -> np.ndarray:
            ids, starts = self.pieces.of(documents)
            return np.diff(offsets_of(self.lexicon.sizes.take(ids))[starts])

        return np.concatenate(list(in_threads(of_batch, self.batches)))

    @cached_property
    def line_breaks(self) -> LineBreaks:
        return self.whole.line_breaks if self.whole else LineBreaks(self.pieces)

    @cached_property
    def _ends_in_abbreviation(self) -> np.ndarray | None:
        is_abbreviation = to_numpy(pc.ends_with(self.lexicon.words, "."))
        return self.lexicon.pieces_holding(is_abbreviation) if is_abbreviation.any() else None

    def pieces_that_are(self, wanted_words: np.ndarray) -> np.ndarray:
        """Whether each distinct piece holds one word, and a wanted one."""
        lexicon = self.lexicon
        return (lexicon.sizes == 1) & wanted_words[np.pad(lexicon.piece_words, (0, 1))[lexicon.starts[:-1]]]

    def words_of(self, document: int, most: int | None = None) -> np.ndarray:
        ids, _ = self.pieces.of(range(document, document + 1))
        if most and self.lexicon.sizes.take(ids[: 2 * most]).sum() >= most:
            ids = ids[: 2 * most]
        places = joined_ranges(self.lexicon.starts.take(ids), self.lexicon.sizes.take(ids))
        return self.lexicon.piece_words.take(places[:most])

    def spans(self, document: int, positions: ArrayLike, n_words: ArrayLike) -> list[tuple[int, int]]:
        """The start and end in the document's text of so many words from each position."""
        ids, _ = self.pieces.of(range(document, document + 1))
        words_before = offsets_of(self.lexicon.sizes[ids])
        characters_before = offsets_of(self.pieces.n_characters[ids])

        @cache
        def words_in(piece: int) -> list[tuple[int, int]]:
            return locate(self.pieces.texts[piece].as_py(), self.cutting)

        def edges(at: np.ndarray, side: int) -> list[int]:
            places = np.searchsorted(words_before, at, side="right") - 1
            table = np.column_stack([characters_before[places], ids[places], at - words_before[places]])
            return [offset + words_in(piece)[nth][side] for offset, piece, nth in table.tolist()]

        firsts = np.asarray(positions, np.intp)
        lasts = np.minimum(firsts + np.asarray(n_words), words_before[-1]) - 1
        return list(zip(edges(firsts, 0), edges(lasts, 1), strict=True))

    def tokens(self, documents: range | np.ndarray, function_pieces: np.ndarray) -> Tokens:
        lexicon = self.lexicon
        ids, starts = self.pieces.of(documents)
        check_room(_BYTES_A_TOKEN * len(ids), "Going through a document of this length", split_it)
        # Or each of the look-ups below would widen them anew.
        ids = ids.astype(np.intp)
        sizes = lexicon.sizes.take(ids)
        offsets = offsets_of(sizes)
        inside = joined_ranges(lexicon.starts.take(ids), sizes)
        gaps = np.append(lexicon.piece_gaps.take(inside), np.uint8(BREAK))
        closed = lexicon.ends_in_break.take(ids) | self.line_breaks.block_ends(ids, starts, function_pieces)
        if self._ends_in_abbreviation is not None:
            # The stop of "U.S." also ends the sentence if a function word with a capital follows.
            last = np.flatnonzero(self._ends_in_abbreviation.take(ids[:-1]))
            closed[last] |= self.line_breaks.starts_sentence(ids[last + 1], function_pieces)
        gaps[offsets.take(np.flatnonzero(closed) + 1)] = gaps[0] = BREAK
        return Tokens(lexicon.piece_words.take(inside), gaps, offsets[starts])


@dataclass
class _Cuts:
    lock: Lock = field(default_factory=Lock)
    streams: dict[Cutting, Stream] = field(default_factory=dict)


_cuts: WeakKeyDictionary[Corpus, _Cuts] = WeakKeyDictionary()


def stream_of(corpus: Corpus, cutting: Cutting, progress: Progress) -> Stream:
    cuts = _cuts.setdefault(corpus, _Cuts())
    with cuts.lock:
        if cutting not in cuts.streams:
            pieces = split_corpus(corpus.texts, part_of(progress, 0, 0.6))
            pa.default_memory_pool().release_unused()
            check_room(_BYTES_A_PIECE * len(pieces.texts), "Counting so many different words", load_less)
            lexicon = cut_pieces(pieces.texts, cutting, part_of(progress, 0.6, 1))
            if cutting == "words":
                pieces, lexicon = with_acronyms(pieces, lexicon)
            cuts.streams[cutting] = Stream(cutting, pieces, lexicon, np.zeros(len(corpus), np.uint8))
        return cuts.streams[cutting]
