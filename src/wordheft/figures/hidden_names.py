"""The names that a page's lists would hold if names were not hidden, each with a way back."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from wordheft.counts.lookup.term_names import term_names
from wordheft.figures import markup
from wordheft.groups.contrast import GroupRanking
from wordheft.groups.whole_set import SetRanking
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import Ranking
from wordheft.ranking.ties import MOST_NAMED

AnyRanking = Ranking | GroupRanking | SetRanking
# As many as fit on a line, so that a list below stands still during a drag.
_AT_ONCE = 10


def _hidden_from(ranking: AnyRanking, listing: ListOptions) -> list[str]:
    if isinstance(ranking, Ranking):
        counts, terms, ties = ranking.cells.counts, ranking.cells.terms, list(ranking.ties.values())
    else:
        counts, terms, ties = ranking.counts, ranking.terms, [ranking.tie] if ranking.tie else []
    terms = np.concatenate([terms, *(tie.terms[:MOST_NAMED] for tie in ties)])
    return term_names(counts).shown(terms[is_hidden(counts, listing)[terms]])


def hidden_names(with_names: Iterable[AnyRanking], listing: ListOptions) -> str:
    names = list(dict.fromkeys(name for ranking in with_names for name in _hidden_from(ranking, listing)))
    if not names:
        return '<div class="wh-names">Hidden names: none would be listed here.</div>'
    chips = [markup.way_back(name, "keep_name") for name in names]
    shown, more = " ".join(chips[:_AT_ONCE]), " ".join(chips[_AT_ONCE:])
    fold = more and f"<details><summary>and {len(chips) - _AT_ONCE:,} more</summary>{more}</details>"
    return f'<div class="wh-names">Hidden names: {shown} {fold}</div>'
