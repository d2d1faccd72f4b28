"""Ranked cells as a table, built with little memory besides its own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray

from wordheft.counts.lookup.term_names import term_names
from wordheft.memory import return_freed_memory
from wordheft.scoring.cells import BLOCK_CELLS, Cells
from wordheft.scoring.scores import Scored

_NUMBER_COLUMNS = {"score": float, "count": int, "df": int, "tf": float, "idf": float}


def numbered_words(cells: Cells, names: Mapping[int, str]) -> tuple[list[str], np.ndarray]:
    """Texts, and each cell's number among them. A term is written out once, however many lists it is on."""
    counts, places = cells.counts, cells.places
    encoded = pc.dictionary_encode(counts.matrix.indices.take(places))
    texts, numbers = term_names(counts).shown(encoded.dictionary), np.array(encoded.indices)
    named = np.flatnonzero(np.isin(places, list(names))) if names else numbers[:0]
    numbers[named] = len(texts) + np.arange(len(named))
    return texts + [names[cell] for cell in places[named].tolist()], numbers


def keyword_table(scored: Scored, rank: np.ndarray, names: Mapping[int, str]) -> pd.DataFrame:
    """`names` are what the user calls some of the cells."""
    cells, starts = scored.cells, range(0, len(rank), BLOCK_CELLS)
    terms, documents = _text_column(*numbered_words(cells, names)), _document_column(cells)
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


def _document_column(cells: Cells) -> ExtensionArray:
    rows = np.searchsorted(cells.counts.matrix.indptr, cells.places, side="right") - 1
    first, last = (rows.min(), rows.max()) if len(rows) else (0, 0)
    rows -= first
    return _text_column(cells.counts.documents[first : last + 1], rows)


def _text_column(texts: Sequence[str], numbers: np.ndarray) -> ExtensionArray:
    return pd.array(texts, dtype="str").take(numbers)
