"""How a word is spread: over the documents, and as a smooth curve within one."""

from __future__ import annotations

import numpy as np
import pandas as pd

from wordheft.corpus.labels.corpus_labels import label_of
from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored
from wordheft.scoring.weighting import Weighting

MOST_BARS = 80
POINTS = 1000
_BINS = 1000


@memoised(2)
def _documents(counts: Counts, column: str | None) -> pd.DataFrame:
    table = pd.DataFrame({"document": counts.documents})
    if column is None:
        return table
    values = counts.corpus.metadata[column]
    codes = label_of(counts.corpus, column).codes
    order = np.lexsort((codes, codes < 0))
    return table.assign(value=values.where(values != "", "(blank)")).iloc[order]


def across_documents(counts: Counts, weighting: Weighting, term: int, column: str | None) -> pd.DataFrame:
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


def sheather_jones(positions: np.ndarray) -> float | None:
    """The solve-the-equation bandwidth (Sheather and Jones 1991), or None for too few positions."""
    from scipy.optimize import brentq

    n = len(positions)
    if n < 3:
        return None
    lower, upper = np.percentile(positions, [25, 75])
    scale = min(float(np.std(positions, ddof=1)), (upper - lower) / 1.349)
    if scale <= 0:
        return None

    # Pairs are tallied by their distance in bins, so the cost does not grow with n².
    width = np.ptp(positions) * 1.01 / _BINS
    bins = (positions / width).astype(np.int64)
    tally = np.bincount(bins - bins.min()).astype(float)
    pairs = np.correlate(tally, tally, "full")[len(tally) - 1 :]
    pairs[1:] *= 2
    distances = np.arange(len(pairs)) * width

    def roughness(bandwidth: float, derivative: int) -> float:
        u = (distances / bandwidth) ** 2
        hermite = u * u - 6 * u + 3 if derivative == 4 else -(u**3 - 15 * u * u + 45 * u - 15)
        total = pairs @ (np.exp(-u / 2) * hermite)
        return total / (n * (n - 1) * bandwidth ** (derivative + 1) * np.sqrt(2 * np.pi))

    ratio = roughness(1.24 * scale * n ** (-1 / 7), 4) / roughness(1.23 * scale * n ** (-1 / 9), 6)

    def excess(bandwidth: float) -> float:
        pilot = 1.357 * ratio ** (1 / 7) * bandwidth ** (5 / 7)
        return (2 * np.sqrt(np.pi) * n * roughness(pilot, 4)) ** -0.2 - bandwidth

    high = 1.144 * scale * n**-0.2
    low = high / 10
    for _ in range(50):
        if excess(low) * excess(high) <= 0:
            return float(brentq(excess, low, high, rtol=1e-5))
        low, high = low / 1.2, high * 1.2
    return None


def density(positions: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
    """A Gaussian kernel estimate with half the Sheather-Jones bandwidth, from 0 to the document's length."""
    grid = np.linspace(0, length, POINTS)
    if not len(positions):
        return grid, np.zeros(POINTS)
    full = sheather_jones(positions)
    # A curve narrower than the grid would fall between its points.
    bandwidth = max(full / 2 if full else length / 50, length / POINTS)
    kernels = _binned_kernels(positions / grid[1], bandwidth / grid[1])
    return grid, kernels / (len(positions) * bandwidth * np.sqrt(2 * np.pi))


def _binned_kernels(positions: np.ndarray, bandwidth: float) -> np.ndarray:
    """Each position is shared between its two grid points, and the tally is smoothed once."""
    left = np.minimum(positions.astype(int), POINTS - 2)
    share = positions - left
    tally = np.bincount(left, 1 - share, POINTS) + np.bincount(left + 1, share, POINTS)
    return np.convolve(np.exp(-0.5 * (np.arange(1 - POINTS, POINTS) / bandwidth) ** 2), tally, "valid")
