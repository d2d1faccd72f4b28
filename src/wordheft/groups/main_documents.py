"""Words that a group owes to two of its documents."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.groups.totals import Totals, by_term

# In a group of three or four, any two documents hold about half, so it takes more than their even share.
_EVEN_SHARES = 2.5


@dataclass(frozen=True)
class MainDocuments:
    """The one or two documents that hold most of a word's uses in a group, by position."""

    documents: tuple[int, ...]
    uses: int
    of: int


def main_documents(counts: Counts, group: Totals, term: int) -> MainDocuments | None:
    """By the real counts, whatever the sliders make of them."""
    count = int(group.count[term])
    needed = count * max(0.5, _EVEN_SHARES / max(group.n_documents, 1))
    # Every further document holds one use at least, which settles it for most words of short rows.
    if group.members is None or count - max(group.documents[term] - 2, 0) <= needed:
        return None
    documents, uses = by_term(counts, term)
    uses = uses * group.members[documents]
    most = np.argsort(-uses, kind="stable")[: min(int(group.documents[term]), 2)]
    held = int(uses[most].sum())
    return MainDocuments(tuple(documents[most].tolist()), held, count) if held > needed else None
