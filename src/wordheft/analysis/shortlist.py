"""The few cells that can reach a document's top under any built-in weighting.

No variant falls as count rises or rises as df rises. So a word is out of the running once `top` words that
beat it in a tie (higher count, or an earlier term) are at least as rare. That holds wherever the sliders are.
"""

import numpy as np

from wordheft.counting import Counts
from wordheft.memo import remembered
from wordheft.weighting.cells import Cells, document_quantities
from wordheft.weighting.settings import Weighting
from wordheft.weighting.variants import BEYOND

# Tops are rounded up to a multiple of this, so that most requests share one shortlist.
_GRAIN = 20
# Documents with fewer terms than this many tops have too little to leave out.
_WORTHWHILE = 25


def shortlist(counts: Counts, weighting: Weighting, top: int) -> Cells:
    top = -(-top // _GRAIN) * _GRAIN
    plain = not weighting.formula and not any(weighting.position(slider) for slider in BEYOND)
    if not plain or counts.matrix.nnz < _WORTHWHILE * top * len(counts.documents):
        return Cells.everywhere(counts)
    return Cells(counts, _unbeaten(counts, weighting.df_threshold, top))


@remembered(4)
def _unbeaten(counts: Counts, df_threshold: int, top: int) -> np.ndarray:
    cells = Cells.everywhere(counts)
    bounds = counts.matrix.indptr.astype(np.int64)
    lengths = np.diff(bounds)
    starts, widest = cells.spread(bounds[:-1]), int(lengths.max())

    # One integer sorts by document, falling count and term, and carries the cell's place with it.
    ceilings = np.cumsum(document_quantities(counts)["max_count"].astype(np.int64))
    within = np.arange(len(cells)) - starts
    order = np.sort((cells.spread(ceilings) - cells.count) * widest + within) % widest + starts

    # Deal each document's cells into `top` lanes: every lane's lowest df so far belongs to another rival.
    rows = -(-lengths // top)
    slots = cells.spread((np.cumsum(rows) - rows) * top) + within
    # Lowering each document's dfs below all earlier ones restarts the running minimum.
    df = cells.quantity("df", df_threshold)[order] - cells.documents * (counts.statistics.n_docs + 1)
    lanes = np.full((rows.sum() + 1, top), np.iinfo(np.int64).max)
    lanes.ravel()[slots + top] = df
    rivals_df = np.minimum.accumulate(lanes, axis=0).max(axis=1)
    return np.sort(order[df < rivals_df[slots // top]])
