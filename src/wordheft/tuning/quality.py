"""Precision, recall and F of a weighting's lists against the marks."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import EVERYTHING, check_top, rank_cells
from wordheft.scoring.cells import Cells
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.marks import Marks
from wordheft.tuning.matching import Matches, match

# Up to this many documents are measured one by one, which spares a pass over the whole corpus.
_FEW_DOCUMENTS = 20
# Up to this many cells, that pass takes no time.
SMALL_CORPUS = 200_000


@dataclass(frozen=True)
class Quality:
    """Means over the marked documents, from 0 to 1."""

    precision: float
    recall: float
    f: float
    documents: int
    rule: str = ""


@memoised(2)
def matches_of(counts: Counts, marks: Marks) -> Matches:
    return match(counts, np.array(marks.documents, np.intp), marks.gold, marks.clicks)


def precision_recall_f(matches: Matches, is_listed: np.ndarray, n_listed: np.ndarray) -> np.ndarray:
    """Rows of precision, recall and F for each document, given how far (0 to 1) each mark is listed.

    A document without a good mark has no recall: NaN, and its F is its precision.
    """

    def per_document(values: np.ndarray) -> np.ndarray:
        return np.bincount(matches.rows, values, len(matches.documents))

    def share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
        return part / np.where(whole > 0, whole, 1)

    good, bad = per_document(matches.is_good), per_document(~matches.is_good)
    hits, slips = per_document(is_listed * matches.is_good), per_document(is_listed * ~matches.is_good)
    precision = share(hits, np.where(matches.has_gold, n_listed, hits + slips))
    recall = share(hits, good)
    f = share(2 * precision * recall, precision + recall)
    kept_off = 1 - share(slips, bad)
    return np.where(good > 0, [precision, recall, f], [kept_off, np.full_like(f, np.nan), kept_off])


def list_quality(
    counts: Counts, weighting: Weighting, matches: Matches, k: int, listing: ListOptions
) -> np.ndarray:
    """`measures` of the lists as the app and the command line show them."""
    listed = listed_cells(cell_groups(counts, matches.documents), weighting, k, listing)
    is_listed = np.zeros(len(matches.rows))
    is_listed[matches.marks[np.isin(matches.places, np.asarray(listed.where))]] = 1
    n_listed = np.bincount(listed.documents, minlength=len(counts.documents))[matches.documents]
    return precision_recall_f(matches, is_listed, n_listed)


def summary(table: np.ndarray, has_gold: np.ndarray, k: int) -> Quality:
    precision, recall, f = table
    lacks_good = np.isnan(recall)
    mean_recall = 0.0 if lacks_good.all() else float(recall[~lacks_good].mean())
    rule = _rule(has_gold, bool(lacks_good.any()), k)
    return Quality(float(precision.mean()), mean_recall, float(f.mean()), len(f), rule)


def _rule(has_gold: np.ndarray, has_only_bad: bool, k: int) -> str:
    among_marked = f"the share of good words among the marked ones in the top {k}"
    if has_gold.all():
        precision = f"the share of the top {k} that are good"
    elif has_gold.any():
        precision = f"the share of the top {k} that are good (without gold keywords, {among_marked})"
    else:
        precision = f"{among_marked}, so unmarked words count neither way"
    only_bad = "; a document with only bad marks scores the share of them kept off its list" * has_only_bad
    return (
        f"Precision is {precision}; recall is the share of the good words that reach the top {k}; "
        f"F balances the two, and each is averaged over the marked documents{only_bad}."
    )


def judge(
    counts: Counts, weighting: Weighting, marks: Marks, k: int, listing: ListOptions = EVERYTHING
) -> Quality:
    """How well each marked document's top `k` agrees with its marks."""
    check_top(k)
    if not marks.documents:
        return Quality(0.0, 0.0, 0.0, 0, "Nothing is marked yet.")
    matches = matches_of(counts, marks)
    return summary(list_quality(counts, weighting, matches, k, listing), matches.has_gold, k)


def cell_groups(counts: Counts, documents: np.ndarray) -> list[Cells]:
    """All cells of these documents, in the matrix's order."""
    if len(documents) == len(counts.documents):
        return [Cells.everywhere(counts)]
    if len(documents) <= _FEW_DOCUMENTS and counts.matrix.nnz > SMALL_CORPUS:
        return [Cells.of_document(counts, document) for document in documents.tolist()]
    return [Cells.of_documents(counts, documents)]


def listed_cells(groups: list[Cells], weighting: Weighting, top: int, listing: ListOptions) -> Cells:
    places = [np.asarray(rank_cells(cells, weighting, top, listing).cells.where) for cells in groups]
    return Cells(groups[0].counts, np.concatenate(places))
