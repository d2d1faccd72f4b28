"""A document's keywords, or every document's."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from os import PathLike

import numpy as np
import pandas as pd

from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.memo import memoised
from wordheft.memory import check_room, load_less, return_freed_memory
from wordheft.progress import Progress, silent
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.keyword_table import keyword_table, words_of
from wordheft.ranking.listing import Candidates, ListOptions
from wordheft.ranking.ties import Standing, Tie
from wordheft.scoring.arguments import as_counts, as_weighting
from wordheft.scoring.cells import Cells, document_quantities, in_blocks
from wordheft.scoring.early_subjects import settled
from wordheft.scoring.scores import Scored, corpus_faults, score_document, warn_of_faults
from wordheft.scoring.variants import BEYOND
from wordheft.scoring.weighting import Weighting

EVERYTHING = ListOptions()
# Tops are rounded up to a multiple of this, so that most requests share one shortlist.
_GRAIN = 20
# Documents with fewer terms than this many tops have too little to leave out.
_WORTHWHILE = 25
MANY_CELLS = 500_000
# At the peak, for each row of a table and for the text of each term in it.
_BYTES_A_ROW, _BYTES_A_TERM = 160, 100
# At the peak, for each cell that is ranked with others in one go.
_BYTES_A_CELL = 80


@dataclass(frozen=True, eq=False)
class Ranking:
    """Cells in ranked order, document by document."""

    scored: Scored
    rank: np.ndarray
    tied: np.ndarray
    # Whether it is in a tie that runs past the end of its list, and all the cells of such ties.
    is_folded: np.ndarray
    folded: Cells
    # What the user calls some of the cells, by their places in the count matrix.
    names: Mapping[int, str] = field(default_factory=dict)

    @classmethod
    def joined(cls, parts: Sequence[Ranking]) -> Ranking:
        """Those of successive documents under one weighting."""
        return cls(
            Scored(Cells.joined([part.cells for part in parts]), parts[0].scored.weighting),
            np.concatenate([part.rank for part in parts]),
            np.concatenate([part.tied for part in parts]),
            np.concatenate([part.is_folded for part in parts]),
            Cells(parts[0].cells.counts, np.concatenate([part.folded.places for part in parts])),
            {cell: name for part in parts for cell, name in part.names.items()},
        )

    def __len__(self) -> int:
        return len(self.rank)

    @property
    def cells(self) -> Cells:
        return self.scored.cells

    @cached_property
    def ties(self) -> dict[int, Tie]:
        """By document."""
        listed = np.flatnonzero(self.is_folded)
        documents, firsts, sizes = np.unique(self.cells.documents[listed], True, return_counts=True)
        each = np.split(self.folded.terms, np.searchsorted(self.folded.documents, documents[1:]))
        ranks = self.rank[listed[firsts]]
        return {
            document: Tie(self.cells.counts, terms, rank, size)
            for document, terms, rank, size in zip(
                documents.tolist(), each, ranks.tolist(), sizes.tolist(), strict=False
            )
        }

    @cached_property
    def tie(self) -> Tie | None:
        """Of one document's list."""
        n_places = int(np.count_nonzero(self.is_folded))
        if not n_places:
            return None
        return Tie(self.cells.counts, self.folded.terms, len(self) - n_places + 1, n_places)

    @cached_property
    def above_tie(self) -> Ranking:
        """Only the cells that have a rank of their own."""
        if not len(self.folded):
            return self
        own = np.flatnonzero(~self.is_folded)
        scored, none = Scored(self.cells.chosen(own), self.scored.weighting), self.cells.chosen(own[:0])
        return Ranking(scored, self.rank[own], self.tied[own], self.is_folded[own], none, self.names)

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.cells, self.names)

    def table(self) -> pd.DataFrame:
        return keyword_table(self.scored, self.rank, self.names)


def rank_cells(
    cells: Cells, weighting: Weighting, top: int | None, listing: ListOptions = EVERYTHING
) -> Ranking:
    """The best `top` of each document among these cells, or all of them."""
    best = candidates_among(cells, weighting, listing).ranked(top, listing)
    scored, folded = Scored(cells.chosen(best.places), weighting), cells.chosen(best.folded)
    return Ranking(scored, best.rank.astype(np.int32), best.first < best.last, best.is_folded, folded)


def candidates_among(cells: Cells, weighting: Weighting, listing: ListOptions) -> Candidates:
    check_room(_BYTES_A_CELL * len(cells), "Ranking so many words at once", load_less)
    # A norm cannot reorder a document, so only the winners need it.
    scores = Scored(cells, weighting).before_norm
    unlisted = scores == 0
    if listing.hides_words:
        unlisted |= is_hidden(cells.counts, listing)[cells.terms]
    scores = np.where(unlisted, -np.inf, scores)
    return Candidates(cells.counts, cells.terms, scores, cells.count, cells.bounds())


def rank_document(
    counts: Counts, weighting: Weighting, document: int, top: int | None, listing: ListOptions = EVERYTHING
) -> Ranking:
    return rank_cells(Cells.of_document(counts, document), weighting, top, listing)


def rank_corpus(
    counts: Counts, weighting: Weighting, top: int | None, listing: ListOptions = EVERYTHING
) -> Ranking:
    return rank_in_blocks(counts, top, lambda cells: rank_cells(cells, weighting, top, listing))


def rank_in_blocks(
    counts: Counts, top: int | None, rank: Callable[[Cells], Ranking], progress: Progress = silent
) -> Ranking:
    """It is refused at once unless there is room for the lists and for a table of them."""
    lengths = np.diff(counts.matrix.indptr)

    def bytes_for(top: int) -> int:
        n_rows = int(np.minimum(lengths, top).sum())
        return _BYTES_A_ROW * n_rows + _BYTES_A_TERM * min(n_rows, counts.n_terms)

    def way_out(share: float) -> str:
        most = bisect_right(range(1, longest + 1), share * bytes_for(longest), key=bytes_for)
        return f"ask for at most {most:,} for each document" if most else load_less(share)

    longest = int(lengths.max())
    longest = min(top or longest, longest)
    check_room(bytes_for(longest), "Listing all these keywords", way_out)
    ranking = Ranking.joined(in_blocks(counts, rank, progress))
    if takes_long(counts):
        return_freed_memory()
    return ranking


def takes_long(counts: Counts) -> bool:
    """Whether listing every document's keywords may take more than a second or two."""
    return counts.matrix.nnz > MANY_CELLS


def corpus_cells(counts: Counts, weighting: Weighting, top: int | None, listing: ListOptions) -> Cells:
    """Those that must be scored to find every document's `top`, for a corpus that is ranked at every step."""
    if top is None or listing.thins_phrases:
        return Cells.everywhere(counts)
    return shortlist(counts, weighting, top, listing)


@memoised(64)
def standing_in(
    counts: Counts, weighting: Weighting, document: int, top: int, listing: ListOptions
) -> Standing:
    """Of each of a document's cells, however far down."""
    cells = Cells.of_document(counts, document)
    best = candidates_among(cells, weighting, listing).ranked(None, listing)
    return best.standing(best.places, len(cells), top)


def check_top(top: int | None) -> None:
    if top is not None and (not isinstance(top, Integral) or top < 1):
        raise WordheftError(f"Set top to a whole number of 1 or more, not {top!r}.")


def _checked_words(name: str, given: Iterable[str]) -> tuple[str, ...]:
    words = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    if not all(isinstance(word, str) for word in words):
        raise WordheftError(f"Give {name} as a list of words, not {given!r}.")
    return tuple(map(str, words))


def checked_listing(
    hidden: Iterable[str], drop_repeats: bool, one_entry: bool, hide_names: bool, kept_names: Iterable[str]
) -> ListOptions:
    hidden, kept_names = _checked_words("hidden", hidden), _checked_words("kept_names", kept_names)
    return ListOptions(hidden, drop_repeats, one_entry, hide_names, kept_names)


def keywords(
    counts: Counts,
    scheme: Weighting | str,
    top: int | None = 20,
    document: str | None = None,
    *,
    hidden: Iterable[str] = (),
    drop_repeats: bool = False,
    one_entry: bool = False,
    hide_names: bool = False,
    kept_names: Iterable[str] = (),
    reference: str | PathLike[str] | None = None,
) -> pd.DataFrame:
    """List each document's keywords, by score, then by count, then by the term.

    Parameters
    ----------
    counts : Counts
        From `count` or `select`.
    scheme : Weighting or str
        A weighting from `preset`, or a preset's name.
    top : int or None, default 20
        The length of each list; None lists all. A term that scores 0 is never listed.
    document : str, optional
        The name of the one document to list.
    hidden : list of str
        Terms to leave off the lists. This changes no score.
    drop_repeats : bool, default False
        Leave out a term that only repeats part of a better-ranked phrase.
    one_entry : bool, default False
        List a phrase or a part of it, never both.
    hide_names : bool, default False
        Leave the names of people, places and firms off the lists. This changes no score.
    kept_names : list of str
        Names to list in spite of `hide_names`.
    reference : "everyday" or path, optional
        Judge rarity by everyday language or a saved reference, and not by these documents.

    Returns
    -------
    DataFrame
        Columns document, rank, term, score, count, df, tf and idf.

    Examples
    --------
    >>> texts = {"a": "The ferry was late, so the ferry left the quay late.", "b": "The quay was bare."}
    >>> counts = wordheft.count(wordheft.Corpus.from_texts(texts), language="en")
    >>> wordheft.keywords(counts, "classic", top=2, document="a")["term"].tolist()
    ['ferry', 'late']
    """
    counts = as_counts(counts, reference)
    check_top(top)
    weighting = as_weighting(scheme)
    listing = checked_listing(hidden, drop_repeats, one_entry, hide_names, kept_names)
    if document is None:
        warn_of_faults(corpus_faults(counts, weighting))
        return rank_corpus(counts, weighting, top, listing).table()
    index = counts.corpus.index(document)
    warn_of_faults(score_document(counts, weighting, index).faults())
    return rank_document(counts, weighting, index, top, listing).table()


def shortlist(counts: Counts, weighting: Weighting, top: int, listing: ListOptions = EVERYTHING) -> Cells:
    """The few cells that can reach a document's top, or the place after it, under any built-in weighting."""
    top = -(-top // _GRAIN) * _GRAIN + 1
    weighting = settled(weighting, counts)
    plain = not weighting.formula and not any(weighting.position(slider) for slider in BEYOND)
    if not plain or counts.matrix.nnz < _WORTHWHILE * top * len(counts.documents):
        return Cells.everywhere(counts)
    return Cells(counts, _unbeaten(counts, weighting.df_threshold, top, listing))


@memoised(4)
def _unbeaten(counts: Counts, df_threshold: int, top: int, listing: ListOptions) -> np.ndarray:
    check_room(_BYTES_A_CELL * counts.matrix.nnz, "Comparing the lists of all documents", load_less)
    cells = Cells.everywhere(counts)
    bounds = counts.matrix.indptr.astype(np.int64)
    lengths = np.diff(bounds)
    starts, widest = cells.spread(bounds[:-1]), int(lengths.max())

    # One integer sorts by document, falling count and term, and carries the cell's place with it.
    ceilings = np.cumsum(document_quantities(counts)["max_count"].astype(np.int64))
    within = np.arange(len(cells)) - starts
    order = np.sort((cells.spread(ceilings) - cells.count) * widest + within) % widest + starts

    # Deal each document's cells into `top` lanes: every lane's lowest df so far belongs to another rival.
    rows = -(-lengths // top)
    slots = cells.spread((np.cumsum(rows) - rows) * top) + within
    df, beyond = cells.quantity("df", df_threshold), counts.statistics.n_docs + 1
    if listing.hides_words:
        # A hidden term beats nobody.
        df = np.where(is_hidden(counts, listing)[cells.terms], beyond, df)
    # Lowering each document's dfs below all earlier ones restarts the running minimum.
    df = df[order] - cells.documents * (beyond + 1)
    lanes = np.full((rows.sum() + 1, top), np.iinfo(np.int64).max)
    lanes.ravel()[slots + top] = df
    rivals_df = np.minimum.accumulate(lanes, axis=0).max(axis=1)
    return np.sort(order[df < rivals_df[slots // top]])
