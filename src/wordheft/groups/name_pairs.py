"""Two words of one name, such as “Saddam” and “Hussein”. Without phrases, one stands for both."""

from __future__ import annotations

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import positions
from wordheft.counts.lookup.term_names import term_names
from wordheft.groups.totals import by_term, whole_totals
from wordheft.memo import memoised

# Of the uses of each word. So “States” is an idea of its own, wherever it often lacks its “United”.
_MOSTLY = 2 / 3


def second_names(counts: Counts, terms: np.ndarray) -> np.ndarray:
    """Those of these ranked terms that make one name with a better one."""
    names = terms[[word[:1].isupper() for word in term_names(counts).shown(terms)]] if len(terms) else terms
    totals = whole_totals(counts)
    alike = [(each[:, None] >= _MOSTLY * each) for each in (totals.count[names], totals.documents[names])]
    pairs = names[np.argwhere(np.triu(alike[0] & alike[0].T & alike[1] & alike[1].T, 1))].tolist()
    return np.array([worse for better, worse in pairs if _are_one_name(counts, better, worse)], np.intp)


@memoised(4096)
def _are_one_name(counts: Counts, *pair: int) -> bool:
    """They share their documents, and stand side by side in the one that uses them most."""
    (documents, uses), (other_documents, other_uses) = (by_term(counts, term) for term in pair)
    shared, here, there = np.intersect1d(documents, other_documents, assume_unique=True, return_indices=True)
    together = np.minimum(uses[here], other_uses[there])
    if together.sum() < _MOSTLY * max(uses.sum(), other_uses.sum()):
        return False
    document = int(shared[together.argmax()])
    words = term_names(counts).shown(np.array(pair))
    side_by_side = (len(positions(counts, document, " ".join(order))) for order in (words, words[::-1]))
    return any(times >= _MOSTLY * together.max() for times in side_by_side)
