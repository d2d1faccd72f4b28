"""One word's count and score in every document."""

from __future__ import annotations

import numpy as np
import pandas as pd

from wordheft.counting import Counts
from wordheft.memo import remembered
from wordheft.weighting.cells import Cells
from wordheft.weighting.scoring import Scored
from wordheft.weighting.settings import Weighting

MOST_BARS = 80


@remembered(2)
def _documents(counts: Counts, column: str | None) -> pd.DataFrame:
    table = pd.DataFrame({"document": counts.documents})
    if column is None:
        return table
    values = counts.corpus.metadata[column]
    numbers = pd.to_numeric(values.where(values != ""), errors="coerce")
    is_numeric = (numbers.notna() | (values == "")).all()
    order = (numbers if is_numeric else values.str.lower()).sort_values(kind="stable").index
    return table.assign(value=values.where(values != "", "(blank)")).loc[order]


def spread(counts: Counts, weighting: Weighting, term: int, column: str | None) -> pd.DataFrame:
    """A row for each document, indexed by its place in the corpus; in that order, or by a column."""
    cells = Cells.of_terms(counts, np.array([term]))
    count, score = np.zeros(len(counts.documents), dtype=int), np.zeros(len(counts.documents))
    count[cells.documents], score[cells.documents] = cells.count, Scored(cells, weighting).scores
    table = _documents(counts, column)
    return table.assign(count=count[table.index], score=score[table.index])


def as_bars(table: pd.DataFrame) -> pd.DataFrame:
    """A bar for each document or, where they are too many, the mean for each value or run of documents."""
    labels = table["value"] if "value" in table else table["document"]
    if len(table) <= MOST_BARS:
        labels = labels + " · " + table["document"] if "value" in table else labels
        return table[["count", "score"]].assign(label=labels)
    if "value" in table and labels.nunique() <= MOST_BARS:
        return table.groupby(labels.rename("label"), sort=False)[["count", "score"]].mean().reset_index()
    runs = np.arange(len(table)) * MOST_BARS // len(table)
    starts = np.searchsorted(runs, np.arange(MOST_BARS))
    ends = np.append(starts[1:], len(table))
    names = [f"{start + 1}–{end}" for start, end in zip(starts, ends, strict=True)]
    if "value" in table:
        names = [f"{name}: {labels.iloc[start]} …" for name, start in zip(names, starts, strict=True)]
    return table.groupby(runs)[["count", "score"]].mean().assign(label=names)
