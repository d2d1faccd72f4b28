"""The counts of all terms, before any df limit, and the quick way to those of single words."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import reduce
from operator import add

import numpy as np
from scipy import sparse

from wordheft.arrays import count_cells, in_threads, joined_ranges, offsets_of
from wordheft.counts.statistics import df_of
from wordheft.counts.terms import UNIT, SpellingVariants, Terms
from wordheft.memory import check_room, load_less
from wordheft.progress import Progress
from wordheft.text.tokens.pieces import BATCH_PIECES
from wordheft.text.units.vocabulary import Vocabulary

_NO_TERM, _SEVERAL = -1, -2
# In its batch, and again in the whole matrix.
_BYTES_A_CELL = 16


@dataclass(frozen=True, eq=False)
class RawCounts:
    vocabulary: Vocabulary
    matrix: sparse.csr_matrix
    terms: Terms
    df: np.ndarray
    # None for single words, whose spellings the vocabulary knows.
    variants: SpellingVariants | None = None
    # Set for a selection: the counts that it was taken from, and its terms' columns there.
    whole: RawCounts | None = None
    columns: np.ndarray | slice = field(default_factory=lambda: slice(None))

    def select(self, rows: np.ndarray) -> RawCounts:
        """Some rows of a whole corpus's counts, without the terms that they lack."""
        vocabulary, matrix = self.vocabulary.select(rows), self.matrix[rows]
        df = df_of(matrix)
        kept, column_of = np.flatnonzero(df), np.cumsum(df > 0, dtype=matrix.indices.dtype) - 1
        matrix = sparse.csr_matrix(
            (matrix.data, column_of.take(matrix.indices), matrix.indptr), shape=(len(rows), len(kept))
        )
        terms = self.terms.take(kept)
        if self.variants is None:
            terms.spelled[:] = vocabulary.commonest_word[terms.units]
        else:
            is_chosen = np.zeros(self.matrix.shape[0], bool)
            is_chosen[rows] = True
            contested, winners = self.variants.winners(np.repeat(is_chosen, self.vocabulary.n_words))
            terms.spelled[column_of[contested[df[contested] > 0]]] = winners[df[contested] > 0]
        return RawCounts(vocabulary, matrix, terms, df[kept], whole=self, columns=kept)


def count_words(vocabulary: Vocabulary, progress: Progress) -> RawCounts:
    """This needs no punctuation and no line breaks, so it goes straight from pieces to terms."""
    stream, lexicon = vocabulary.stream, vocabulary.stream.lexicon
    units = np.flatnonzero(vocabulary.is_content)
    n_uses = stream.frequency @ vocabulary.is_content[vocabulary.unit_of[: len(lexicon.words)]]
    check_room(_BYTES_A_CELL * int(n_uses), "Counting these words", load_less)
    column_of = np.full(len(vocabulary.units), _NO_TERM, np.int32)
    column_of[units] = np.arange(len(units))
    word_columns = column_of[vocabulary.unit_of][lexicon.piece_words]
    n_counted = np.diff(offsets_of(word_columns != _NO_TERM)[lexicon.starts])
    piece_columns = np.append(word_columns, np.int32(_NO_TERM))[lexicon.starts[:-1]]
    piece_columns[lexicon.sizes > 1] = _SEVERAL
    piece_columns[n_counted == 0] = _NO_TERM

    def count_pieces(ids: np.ndarray, starts: np.ndarray) -> sparse.csr_matrix:
        columns = piece_columns.take(ids)
        kept = np.flatnonzero(columns != _NO_TERM)
        columns = columns.take(kept)
        rows = np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(np.searchsorted(kept, starts)))
        several = np.flatnonzero(columns == _SEVERAL)
        pieces = ids[kept[several]]
        sizes = lexicon.sizes[pieces]
        columns = np.append(columns, word_columns[joined_ranges(lexicon.starts[pieces], sizes)])
        rows = np.append(rows, np.repeat(rows[several], sizes))
        counted = columns >= 0
        return count_cells(rows[counted], columns[counted], (len(starts) - 1, len(units)))

    def count_batch(documents: range) -> sparse.csr_matrix:
        ids, starts = stream.pieces.of(documents)
        # Only a very long document takes more than one step.
        step = 2 * BATCH_PIECES
        firsts = range(0, max(len(ids), 1), step)
        return reduce(add, (count_pieces(ids[n : n + step], (starts - n).clip(0, step)) for n in firsts))

    parts = []
    for part in in_threads(count_batch, stream.batches):
        parts.append(part)
        progress(len(parts) / len(stream.batches), "Counting words")
    terms = Terms(units.astype(UNIT)[:, None], vocabulary.commonest_word[units][:, None])
    matrix = sparse.vstack(parts, format="csr")
    return RawCounts(vocabulary, matrix, terms, df_of(matrix))
