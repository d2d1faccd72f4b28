"""Every place where a typed word or phrase stands, in all the documents, be it a term or not."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np

from wordheft.counting.arrays import offsets_of
from wordheft.counting.counts import Counts
from wordheft.counting.cutting.rules import locate
from wordheft.counting.cutting.stream import Passage, Stream
from wordheft.counting.finding.typed import matches, pattern_of

NEIGHBOURS = 3


@dataclass(frozen=True, eq=False)
class Hits:
    """In the order of the text."""

    counts: Counts
    documents: np.ndarray
    # For the first and the last word of each hit: the piece that holds it, which of that piece's words
    # it is, and the number of the document's characters before the piece.
    _first: np.ndarray
    _last: np.ndarray
    # The nearest words on each side, nearest first; 0 beyond the end of the document.
    left: np.ndarray
    right: np.ndarray

    def __len__(self) -> int:
        return len(self.documents)

    def spans(self, chosen: np.ndarray) -> list[tuple[int, int]]:
        """Where these hits start and end in the texts of their documents."""
        stream = self.counts._vocabulary.stream

        @cache
        def words_in(piece: int) -> list[tuple[int, int]]:
            return locate(stream.pieces.texts[piece].as_py(), stream.cutting)

        def edges(words: np.ndarray, side: int) -> list[int]:
            return [before + words_in(piece)[nth][side] for piece, nth, before in words[chosen].tolist()]

        return list(zip(edges(self._first, 0), edges(self._last, 1), strict=True))

    def written(self, words: np.ndarray) -> list[str]:
        """The text of numbers from `left` or `right`."""
        return self.counts._vocabulary.words.take(words).to_pylist()


def hits_of(counts: Counts, text: str) -> Hits:
    vocabulary, text = counts._vocabulary, counts.as_counted(text)
    can_occur = any(pattern_of(vocabulary, text, spelling).can_occur for spelling in vocabulary.spellings)
    parts = [tuple(np.empty(shape, np.int32) for shape in (0, (0, 3), (0, 3), *[(0, NEIGHBOURS)] * 2))]
    for batch in vocabulary.stream.batches if can_occur else ():
        passage = vocabulary.passage(batch)
        firsts, sizes = matches(vocabulary, passage, text)
        if len(firsts):
            written = passage.written or passage
            parts.append(_described(vocabulary.stream, batch, written, firsts, firsts + sizes - 1))
    return Hits(counts, *map(np.concatenate, zip(*parts, strict=True)))


def _described(
    stream: Stream, batch: range, passage: Passage, firsts: np.ndarray, lasts: np.ndarray
) -> tuple[np.ndarray, ...]:
    documents = passage.documents_at(firsts)
    ids, document_starts = stream.pieces.of(batch)
    words_before = offsets_of(stream.lexicon.sizes[ids])
    characters_before = offsets_of(stream.pieces.n_characters[ids])

    def in_pieces(at: np.ndarray) -> np.ndarray:
        places = np.searchsorted(words_before, at, side="right") - 1
        before = characters_before[places] - characters_before[document_starts[documents]]
        return np.column_stack([ids[places], at - words_before[places], before])

    def neighbours(at: np.ndarray) -> np.ndarray:
        is_inside = (at >= passage.starts[documents, None]) & (at < passage.starts[documents + 1, None])
        return np.where(is_inside, passage.words.take(at, mode="clip"), 0)

    steps = np.arange(1, NEIGHBOURS + 1)
    left, right = neighbours(firsts[:, None] - steps), neighbours(lasts[:, None] + steps)
    columns = (documents + batch.start, in_pieces(firsts), in_pieces(lasts), left, right)
    return tuple(column.astype(np.int32) for column in columns)
