"""A reference as the other side of a contrast."""

from __future__ import annotations

from wordheft.analysis.groups.contrast import Side
from wordheft.analysis.groups.totals import Totals
from wordheft.counting import Counts
from wordheft.memo import remembered


@remembered(1)
def reference_side(counts: Counts) -> Side | None:
    """None without a reference, and for one that knows only each term's df."""
    reference = counts.reference
    usage = reference.usage_of(counts) if reference else None
    if not reference or not usage:
        return None
    elsewhere = usage.count_elsewhere, usage.documents_elsewhere
    totals = Totals(usage.count, usage.documents, counts.statistics.n_docs, usage.n_words, *elsewhere)
    return Side(reference.label(counts), totals)
