"""Documents ranked for a query."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from wordheft.counts.counting import check_counts
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import TypedTerm, query_terms
from wordheft.errors import WordheftError
from wordheft.ranking.order import in_order
from wordheft.ranking.ranking import check_top
from wordheft.scoring.arguments import as_weighting
from wordheft.scoring.cells import Cells
from wordheft.scoring.scores import Scored, warn_of_faults
from wordheft.scoring.weighting import Weighting


@dataclass(frozen=True, eq=False)
class Query:
    cells: Cells
    terms: np.ndarray
    times: np.ndarray
    left_out: list[TypedTerm]


@dataclass(frozen=True)
class SearchHits:
    documents: np.ndarray
    scores: np.ndarray
    # Hits by the query's terms: what each one adds to the score.
    parts: np.ndarray


def cut_query(counts: Counts, text: str) -> Query:
    if not text.strip():
        raise WordheftError("The query is empty; type one or more words to search for.")
    found = query_terms(counts, text)
    known = np.array([word.term for word in found if word.term is not None], dtype=np.int64)
    terms, times = np.unique(known, return_counts=True)
    left_out = list({word.typed: word for word in found if word.term is None}.values())
    return Query(Cells.of_terms(counts, terms), terms, times, left_out)


def best_hits(query: Query, weighting: Weighting, top: int | None) -> SearchHits:
    cells = query.cells
    documents, rows = np.unique(cells.documents, return_inverse=True)
    columns = np.searchsorted(query.terms, cells.terms)
    with np.errstate(over="ignore"):
        gains = np.nan_to_num(Scored(cells, weighting).scores * query.times[columns])
    scores = np.nan_to_num(np.bincount(rows, gains, len(documents)).astype(float))
    same = np.zeros(len(scores), dtype=int)
    order = in_order(scores, same, same)[0]
    order = order[scores[order] != 0][:top]

    place = np.full(len(documents), -1)
    place[order] = np.arange(len(order))
    shown = place[rows] >= 0
    parts = np.zeros((len(order), len(query.terms)))
    parts[place[rows[shown]], columns[shown]] = gains[shown]
    return SearchHits(documents[order], scores[order], parts)


def search(counts: Counts, scheme: Weighting | str, query: str, top: int | None = 10) -> pd.DataFrame:
    """Rank documents by the sum of their weights for a query's terms. With the `bm25` preset, that is BM25.

    Parameters
    ----------
    counts : Counts
        From `count` or `select`.
    scheme : Weighting or str
        A weighting from `preset`, or a preset's name.
    query : str
        It is cut into terms as the documents were.
    top : int or None, default 10
        The most documents to list; None lists all that match.

    Returns
    -------
    DataFrame
        Columns rank, document and score.

    Examples
    --------
    >>> texts = {"a": "The ferry was late, so the ferry left the quay late.", "b": "The quay was bare."}
    >>> counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en")
    >>> wordheft.search(counts, "bm25", "bare quay")["document"].tolist()
    ['b', 'a']
    """
    check_counts(counts)
    check_top(top)
    weighting = as_weighting(scheme)
    if not isinstance(query, str):
        raise WordheftError(f"Give the query as one string, not as {type(query).__name__}.")
    cut = cut_query(counts, query)
    warn_of_faults(Scored(cut.cells, weighting))
    return hit_table(counts, best_hits(cut, weighting, top))


def hit_table(counts: Counts, hits: SearchHits) -> pd.DataFrame:
    names = pd.array([counts.documents[index] for index in hits.documents], dtype="str")
    return pd.DataFrame({"rank": np.arange(1, len(names) + 1), "document": names, "score": hits.scores})
