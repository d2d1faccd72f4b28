"""Documents ranked for a query, and how they moved from the baseline to the current weighting."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wordheft.counts.counting import check_counts
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import TypedTerm, query_terms
from wordheft.counts.lookup.wildcards import check_not_too_wide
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
        It is cut into terms as the documents were. A wildcard such as "ferr*" stands for the terms it fits.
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
    for word in cut.left_out:
        check_not_too_wide(counts, word.typed)
    warn_of_faults(Scored(cut.cells, weighting).faults())
    return hit_table(counts, best_hits(cut, weighting, top))


def hit_table(counts: Counts, hits: SearchHits) -> pd.DataFrame:
    names = pd.array([counts.documents[index] for index in hits.documents], dtype="str")
    return pd.DataFrame({"rank": np.arange(1, len(names) + 1), "document": names, "score": hits.scores})


@dataclass(frozen=True)
class HitShift:
    """A rank of 0 is a document that is no hit."""

    document: int
    rank: int
    baseline_rank: int
    score: float
    # What each of the query's terms adds to the score.
    parts: np.ndarray
    # The place among the query's terms of the one that did most to move it.
    cause: int | None


def hit_shifts(
    query: Query, weighting: Weighting, baseline: Weighting, top: int, also: Collection[int] = ()
) -> list[HitShift]:
    """The top hits under either weighting and the documents in `also`, in the current order."""
    now, before = (_Standing(query, best_hits(query, each, None)) for each in (weighting, baseline))
    shown = {*now.hits.documents[:top].tolist(), *before.hits.documents[:top].tolist(), *also}
    return [
        HitShift(
            document,
            int(now.ranks[document]),
            int(before.ranks[document]),
            float(now.parts[now.ranks[document]].sum()),
            now.parts[now.ranks[document]],
            _cause(document, now, before),
        )
        for document in sorted(
            shown, key=lambda at: (now.ranks[at] or np.inf, before.ranks[at] or np.inf, at)
        )
    ]


class _Standing:
    def __init__(self, query: Query, hits: SearchHits) -> None:
        self.hits = hits
        self.ranks = np.zeros(len(query.cells.counts.documents), int)
        self.ranks[hits.documents] = np.arange(1, len(hits.documents) + 1)
        # By rank, so that rank 0 has no parts.
        self.parts = np.vstack([np.zeros(len(query.terms)), hits.parts])
        self.places = np.where(self.ranks, self.ranks, np.inf)

    def lead(self, document: int, variants: np.ndarray) -> np.ndarray:
        """For each term, how far the document is ahead of its rivals, as a share of their scores together."""
        own, theirs = self.parts[self.ranks[document]], self.parts[self.ranks[variants]]
        size = np.abs(own).sum() + np.abs(theirs).sum(axis=1, keepdims=True)
        return np.divide(own - theirs, size, out=np.zeros_like(theirs), where=size > 0).sum(axis=0)


def _cause(document: int, now: _Standing, before: _Standing) -> int | None:
    """The term that most changed the document's lead over those with which it changed places.

    Scores under two weightings have different scales, so a term's own rise would tell nothing.
    """
    if now.ranks[document] == before.ranks[document]:
        return None
    higher, lower = (now, before) if now.places[document] < before.places[document] else (before, now)
    variants = np.flatnonzero(
        (lower.places < lower.places[document]) & (higher.places > higher.places[document])
    )
    if not len(variants):
        # It became a hit, or ceased to be one, without passing any other.
        return int(np.abs(higher.parts[higher.ranks[document]]).argmax())
    return int((higher.lead(document, variants) - lower.lead(document, variants)).argmax())
