"""Ranked cells as a table, built with little memory besides its own."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import chain

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray

from wordheft.arrays import strings, to_numpy
from wordheft.counts.lookup.term_names import term_names
from wordheft.memory import return_freed_memory
from wordheft.scoring.cells import BLOCK_CELLS, Cells
from wordheft.scoring.scores import Scored

_NUMBER_COLUMNS = {"score": float, "count": int, "df": int, "tf": float, "idf": float}


def words_of(cells: Cells, names: Mapping[int, str]) -> list[str]:
    """`names` are what the user calls some of the cells."""
    blocks, numbers = _numbered_words(cells, names)
    return list(map(list(chain.from_iterable(blocks)).__getitem__, numbers.tolist()))


def _numbered_words(cells: Cells, names: Mapping[int, str]) -> tuple[Iterator[list[str]], np.ndarray]:
    """Texts in blocks, and each cell's number among them. A term is written out only once."""
    counts, places = cells.counts, cells.places
    encoded = pc.dictionary_encode(counts.matrix.indices.take(places))
    terms, numbers = to_numpy(encoded.dictionary), np.array(encoded.indices)
    named = np.flatnonzero(np.isin(places, list(names))) if names else numbers[:0]
    numbers[named] = len(terms) + np.arange(len(named))
    blocks = (terms[start : start + BLOCK_CELLS] for start in range(0, len(terms), BLOCK_CELLS))
    given = [names[cell] for cell in places[named].tolist()]
    return chain(map(term_names(counts).shown, blocks), [given]), numbers


def keyword_table(scored: Scored, rank: np.ndarray, names: Mapping[int, str]) -> pd.DataFrame:
    cells, starts = scored.cells, range(0, len(rank), BLOCK_CELLS)
    terms, documents = _term_column(cells, names), _document_column(cells)
    if len(starts) > 1:
        return_freed_memory()
    numbers: dict[str, np.ndarray] = {
        name: np.empty(len(rank), kind) for name, kind in _NUMBER_COLUMNS.items()
    }
    for start in starts:
        rows = slice(start, min(start + BLOCK_CELLS, len(rank)))
        block = Scored(cells.chosen(np.arange(rows.start, rows.stop)), scored.weighting)
        tf, idf = block.part(block.formula.tf), block.part(block.formula.idf)
        values = block.scores, block.cells.count, block["df"], tf, idf
        for column, own in zip(numbers.values(), values, strict=True):
            column[rows] = own
    return pd.DataFrame(
        {"document": documents, "rank": rank.astype(int), "term": terms} | numbers, copy=False
    )


def _term_column(cells: Cells, names: Mapping[int, str]) -> ExtensionArray:
    blocks, numbers = _numbered_words(cells, names)
    return pd.array(pa.concat_arrays(list(map(strings, blocks))).take(numbers), dtype="str")


def _document_column(cells: Cells) -> ExtensionArray:
    rows = np.searchsorted(cells.counts.matrix.indptr, cells.places, side="right") - 1
    first, last = (rows.min(), rows.max()) if len(rows) else (0, 0)
    rows -= first
    return pd.array(strings(cells.counts.documents[first : last + 1]).take(rows), dtype="str")
