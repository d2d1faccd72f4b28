"""A document's keywords, or every document's."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from os import PathLike

import numpy as np
import pandas as pd

from wordheft.analysis.listing import Candidates, Listing
from wordheft.analysis.shortlist import shortlist
from wordheft.counting import Counts
from wordheft.errors import WordheftError
from wordheft.memo import remembered
from wordheft.weighting.arguments import as_counts, as_weighting
from wordheft.weighting.cells import Cells
from wordheft.weighting.scoring import Scored, score_corpus, score_document, warn_of_faults
from wordheft.weighting.settings import Weighting

EVERYTHING = Listing()


@dataclass(frozen=True, eq=False)
class Ranking:
    """Cells in ranked order, document by document."""

    scored: Scored
    rank: np.ndarray
    tied: np.ndarray

    def __len__(self) -> int:
        return len(self.rank)

    @property
    def cells(self) -> Cells:
        return self.scored.cells

    @cached_property
    def words(self) -> list[str]:
        return self.cells.counts.spellings(self.cells.terms)

    def table(self) -> pd.DataFrame:
        scored, names = self.scored, self.cells.counts.documents
        return pd.DataFrame(
            {
                "document": pd.array([names[index] for index in self.cells.documents.tolist()], dtype="str"),
                "rank": self.rank,
                "term": pd.array(self.words, dtype="str"),
                "score": scored.scores,
                "count": self.cells.count.astype(np.int64),
                "df": scored["df"].astype(np.int64),
                "tf": scored.part(scored.formula.tf),
                "idf": scored.part(scored.formula.idf),
            }
        )


@remembered(4)
def hidden_terms(counts: Counts, hidden: tuple[str, ...]) -> np.ndarray:
    return np.array([term for word in hidden for term in counts.find_all(word)], dtype=np.int64)


def rank_cells(cells: Cells, weighting: Weighting, top: int | None, listing: Listing = EVERYTHING) -> Ranking:
    """The best `top` of each document among these cells, or all of them."""
    counts = cells.counts
    # A norm cannot reorder a document, so only the winners need it.
    scores = Scored(cells, weighting).before_norm
    unlisted = scores == 0
    if listing.hidden:
        unlisted |= np.isin(cells.terms, hidden_terms(counts, listing.hidden))
    scores = np.where(unlisted, -np.inf, scores)
    candidates = Candidates(counts, cells.terms, scores, cells.count, cells.bounds())
    places, rank, tied = candidates.best(top, listing)
    return Ranking(Scored(cells.chosen(places), weighting), rank, tied)


def rank_document(
    counts: Counts, weighting: Weighting, document: int, top: int | None, listing: Listing = EVERYTHING
) -> Ranking:
    return rank_cells(Cells.of_document(counts, document), weighting, top, listing)


def rank_corpus(
    counts: Counts, weighting: Weighting, top: int | None, listing: Listing = EVERYTHING
) -> Ranking:
    if top is None or listing.thins_phrases:
        return rank_cells(Cells.everywhere(counts), weighting, top, listing)
    return rank_cells(shortlist(counts, weighting, top + len(listing.hidden)), weighting, top, listing)


def ranks_of(
    counts: Counts, weighting: Weighting, document: int, terms: np.ndarray, listing: Listing = EVERYTHING
) -> np.ndarray:
    """The ranks of some of a document's terms, however far down; 0 for one that is not a keyword."""
    places = np.searchsorted(Cells.of_document(counts, document).terms, terms)
    return _all_ranks(counts, weighting, document, listing)[places]


@remembered(64)
def _all_ranks(counts: Counts, weighting: Weighting, document: int, listing: Listing) -> np.ndarray:
    ranking = rank_document(counts, weighting, document, None, listing)
    terms = Cells.of_document(counts, document).terms
    ranks = np.zeros(len(terms), dtype=np.int32)
    ranks[np.searchsorted(terms, ranking.cells.terms)] = ranking.rank
    return ranks


def check_top(top: int | None) -> None:
    if top is not None and (not isinstance(top, Integral) or top < 1):
        raise WordheftError(f"Set top to a whole number of 1 or more, not {top!r}.")


def checked_listing(hidden: Iterable[str], drop_repeats: bool, one_entry: bool) -> Listing:
    words = tuple(hidden) if isinstance(hidden, Iterable) and not isinstance(hidden, str) else (hidden,)
    if not all(isinstance(word, str) for word in words):
        raise WordheftError(f"Give hidden as a list of words, not {hidden!r}.")
    return Listing(tuple(map(str, words)), drop_repeats, one_entry)


def keywords(
    counts: Counts,
    scheme: Weighting | str,
    top: int | None = 20,
    document: str | None = None,
    *,
    hidden: Iterable[str] = (),
    drop_repeats: bool = False,
    one_entry: bool = False,
    reference: str | PathLike[str] | None = None,
) -> pd.DataFrame:
    """The best `top` terms of every document, or of the one named; `top=None` lists them all."""
    counts = as_counts(counts, reference)
    check_top(top)
    scheme = as_weighting(scheme)
    listing = checked_listing(hidden, drop_repeats, one_entry)
    if document is None:
        warn_of_faults(score_corpus(counts, scheme))
        return rank_corpus(counts, scheme, top, listing).table()
    index = counts.corpus.index(document)
    warn_of_faults(score_document(counts, scheme, index))
    return rank_document(counts, scheme, index, top, listing).table()
