"""A filter on counts: by labels and by words, with nothing read or cut again."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from wordheft.corpus.labels.conditions import (
    HOLDS,
    Where,
    conditions,
    documents_meeting,
    filter_summary,
    no_match_error,
    warn_of_unplaced,
)
from wordheft.counts.counting import check_counts, select_rows, without_copies
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import documents_holding
from wordheft.errors import WordheftError


def select(counts: Counts, where: str | Iterable[str]) -> Counts:
    """Keep the documents that meet some conditions, with nothing read or cut again.

    Parameters
    ----------
    counts : Counts
        From `count` or `select`.
    where : str or list of str
        Conditions such as "year >= 1945" or "holds free*". Several = on one label are alternatives;
        all else must hold.

    Returns
    -------
    Counts
        N and df are those of the selection. A warning counts the documents that are left out because
        they have no number or date to compare.

    Examples
    --------
    >>> import pandas as pd
    >>> texts = ["The ferry was late.", "The ferry sank.", "The orchard was bare."]
    >>> corpus = wordheft.read(pd.DataFrame({"text": texts, "year": [1990, 1990, 2000]}))
    >>> wordheft.select(wordheft.count(corpus, language="en"), "year < 2000").terms
    ['ferry', 'late', 'sank']
    """
    check_counts(counts)
    kept = filtered(counts, conditions(where))
    warn_of_unplaced(kept.corpus.filters[len(counts.corpus.filters) :])
    return kept


def filtered(counts: Counts, where: Where) -> Counts:
    if not where:
        return counts
    # The filter may keep a copy and not its original.
    counts = counts.with_copies or counts
    kept = kept_by(counts, where)
    if kept.any():
        chosen = counts.corpus.take(
            np.flatnonzero(kept), filter_summary(counts.corpus, where, int(kept.sum()))
        )
        return without_copies(replace(select_rows(counts, kept), corpus=chosen))
    for _, operator, word in where:
        if operator == HOLDS and not counts.corpus.filters and not documents_holding(counts, word).any():
            raise WordheftError(f"No document holds “{word}”; check its spelling, or try another word.")
    raise no_match_error(counts.corpus, where)


def kept_by(counts: Counts, where: Where) -> np.ndarray:
    kept = documents_meeting(counts.corpus, where)
    for condition in where:
        if condition.is_on_words:
            kept &= documents_holding(counts, condition.value) == (condition.operator == HOLDS)
    return kept
