"""The quality of the formula's lists, quickly enough to follow a drag."""

from __future__ import annotations

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.ranking.listing import ListOptions
from wordheft.scoring.cells import Cells
from wordheft.scoring.early_subjects import settled
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.climbing import Setting
from wordheft.tuning.matching import Matches
from wordheft.tuning.pool import CandidatePool
from wordheft.tuning.quality import Quality

# A pool gives every document as many slots as the longest has terms.
MOST_SLOTS = 100_000
FEWEST_SAMPLED = 10


@memoised(1)
def quick_sample(counts: Counts, matches: Matches) -> Matches:
    """The matches themselves if they are few. A further marked document displaces hardly any other."""
    turns = np.random.default_rng(0).permutation(len(counts.documents))
    documents = matches.documents[np.argsort(turns[matches.documents])]
    widths = np.maximum.accumulate(np.diff(counts.matrix.indptr)[documents])
    size = max(int((widths * np.arange(1, len(documents) + 1) <= MOST_SLOTS).sum()), FEWEST_SAMPLED)
    return matches if size >= len(documents) else matches.among(documents[:size])


# Each frame asks for the baseline too.
@memoised(2)
def quick_quality(
    counts: Counts, weighting: Weighting, matches: Matches, k: int, listing: ListOptions
) -> Quality:
    pool = _pool(counts, tuple(matches.documents.tolist()), listing)
    return pool.quality(matches, Setting(settled(weighting, counts), listing), k)


@memoised(1)
def _pool(counts: Counts, documents: tuple[int, ...], listing: ListOptions) -> CandidatePool:
    """Of all their cells, so that it holds under any weighting, and outlives further decisions on them."""
    cells = Cells.of_documents(counts, np.array(documents))
    return CandidatePool(counts, np.array(documents), cells.places, listing)
