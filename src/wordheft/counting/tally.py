"""Count single words without visiting them: (document × piece) · (piece × term)."""

import numpy as np
from scipy import sparse

from wordheft.counting.arrays import in_threads, offsets_of
from wordheft.counting.terms import UNIT, Terms
from wordheft.counting.vocabulary import Vocabulary
from wordheft.progress import Progress


def count_words(vocabulary: Vocabulary, progress: Progress) -> tuple[sparse.csr_matrix, Terms]:
    stream, lexicon = vocabulary.stream, vocabulary.stream.lexicon
    units = np.flatnonzero(vocabulary.is_content)
    entry_units = vocabulary.unit_of[lexicon.entry_words]
    counted = vocabulary.is_content[entry_units]
    columns = offsets_of(vocabulary.is_content)[entry_units[counted]]
    piece_terms = _ones(columns, offsets_of(counted)[lexicon.starts], len(units))

    def count_batch(documents: range) -> sparse.csr_matrix:
        counts = _ones(*stream.pieces.of(documents), len(lexicon.sizes)) @ piece_terms
        counts.sort_indices()
        return counts

    parts = []
    for part in in_threads(count_batch, stream.batches):
        parts.append(part)
        progress(len(parts) / len(stream.batches), "Counting words")
    terms = Terms(units.astype(UNIT)[:, None], vocabulary.commonest_word[units][:, None])
    return sparse.vstack(parts, format="csr"), terms


def _ones(columns: np.ndarray, row_starts: np.ndarray, width: int) -> sparse.csr_matrix:
    """A column may come twice in a row: the product adds the two up."""
    ones = np.ones(len(columns), np.int32)
    return sparse.csr_matrix((ones, columns, row_starts), shape=(len(row_starts) - 1, width))
