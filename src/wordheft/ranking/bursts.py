"""Keywords with no corpus: the words that cluster."""

from __future__ import annotations

import numpy as np
import pandas as pd

from wordheft.counts.counting import check_counts
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.ranking import Ranking, check_top, rank_corpus, rank_document
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored
from wordheft.scoring.weighting import Weighting

# Below 0 a word is spread more evenly than by chance, which makes it no keyword.
BY_BURST = Weighting(formula="max(burst, 0)")
NO_BURSTS = "No word clusters: that takes at least four occurrences, bunched together. Try a longer text."


def burst_table(ranking: Ranking) -> pd.DataFrame:
    return ranking.table()[["document", "rank", "term", "score", "count"]]


def bursts(counts: Counts, top: int | None = 20, document: str | None = None) -> pd.DataFrame:
    """List the words that cluster most strongly in each document (Carpena et al. 2009).

    No other document has a say, so this works for a single text.

    Parameters
    ----------
    counts : Counts
        From `count` or `select`.
    top : int or None, default 20
        The length of each list; None lists all.
    document : str, optional
        The name of the one document to list.

    Returns
    -------
    DataFrame
        Columns document, rank, term, score and count.

    Examples
    --------
    >>> text = "tide road " * 20 + "ferry " * 5 + "tide road " * 20 + "ferry"
    >>> wordheft.bursts(wordheft.count(wordheft.Corpus.from_texts([text])), top=1)["term"].tolist()
    ['ferry']
    """
    check_counts(counts)
    check_top(top)
    if document is None:
        return burst_table(rank_corpus(counts, BY_BURST, top))
    return burst_table(rank_document(counts, BY_BURST, counts.corpus.index(document), top))


def burst_against_score(document_view: DocumentView, weighting: Weighting) -> pd.DataFrame:
    """The top words by either measure. `missed` marks those that cluster but are not top keywords."""
    cells = Cells.of_document(document_view.counts, document_view.document)
    clustered = document_view.ranking(BY_BURST).above_tie.cells.terms
    terms = np.union1d(clustered, document_view.ranking(weighting).above_tie.cells.terms)
    scored = Scored(cells.chosen(np.searchsorted(cells.terms, terms)), weighting)
    return pd.DataFrame(
        {
            "word": term_names(document_view.counts).shown(terms),
            "score": scored.scores,
            "burst": scored["burst"],
            "count": scored["count"],
            "df": scored["df"],
            "missed": ~document_view.standing(weighting, terms).is_top,
        }
    )
