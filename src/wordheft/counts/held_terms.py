"""Text that is left out still holds its words, or a word that goes from most documents would look rare."""

from __future__ import annotations

from dataclasses import dataclass, fields

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wordheft.arrays import TEXT, offsets_of
from wordheft.counts.raw_counts import RawCounts
from wordheft.counts.statistics import Held, df_of
from wordheft.memory import check_room, load_less
from wordheft.text.units.vocabulary import Vocabulary

# At the peak.
_BYTES_A_CELL = 40


@dataclass(frozen=True, eq=False, kw_only=True)
class _PartlyLeftOut(RawCounts):
    held: Held

    def select(self, rows: np.ndarray) -> RawCounts:
        selected = super().select(rows)
        return _with_held(selected, self.held.matrix[rows][:, selected.columns])


def _with_held(raw: RawCounts, held: sparse.csr_matrix) -> RawCounts:
    parts = {part.name: getattr(raw, part.name) for part in fields(RawCounts)}
    return _PartlyLeftOut(**parts, held=Held(held, df_of(held)))


def held_in(raw: RawCounts) -> Held:
    return raw.held if isinstance(raw, _PartlyLeftOut) else Held(raw.matrix, raw.df)


def with_held_terms(raw: RawCounts, of_full_text: RawCounts) -> RawCounts:
    """`of_full_text` are the counts of the same documents with nothing left out."""
    check_room(_BYTES_A_CELL * of_full_text.matrix.nnz, "Leaving these passages out", load_less)
    units = pc.index_in(_unit_keys(raw.vocabulary), _unit_keys(of_full_text.vocabulary)).fill_null(-1)
    columns = of_full_text.terms.rows_of(units.to_numpy()[raw.terms.units])
    column_of = np.full(len(of_full_text.terms), -1, np.int32)
    column_of[columns[columns >= 0]] = np.flatnonzero(columns >= 0)
    full = of_full_text.matrix
    indices = column_of.take(full.indices)
    is_known = indices >= 0
    held = sparse.csr_matrix(
        (full.data[is_known], indices[is_known], offsets_of(is_known)[full.indptr]), raw.matrix.shape
    )
    # A word that is broken over a line, or whose language is in doubt, may be read otherwise in each.
    return _with_held(raw, held.maximum(raw.matrix))


def _unit_keys(vocabulary: Vocabulary) -> pa.Array:
    kinds = pa.array(vocabulary.kinds).cast(TEXT)
    return pc.binary_join_element_wise(kinds, vocabulary.keys, pa.scalar(" ", TEXT))
