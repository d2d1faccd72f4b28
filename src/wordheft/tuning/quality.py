"""Precision, recall and F of a weighting's lists against the marks."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import EVERYTHING, check_top
from wordheft.scoring.weighting import Weighting
from wordheft.tuning.lists import cell_groups, listed_cells
from wordheft.tuning.marks import Marks
from wordheft.tuning.matching import Matches, match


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


def measures(matches: Matches, is_listed: np.ndarray, n_listed: np.ndarray) -> np.ndarray:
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


def measure(
    counts: Counts, weighting: Weighting, matches: Matches, k: int, listing: ListOptions
) -> np.ndarray:
    """`measures` of the lists as the app and the command line show them."""
    listed = listed_cells(cell_groups(counts, matches.documents), weighting, k, listing)
    is_listed = np.zeros(len(matches.rows))
    is_listed[matches.marks[np.isin(matches.places, np.asarray(listed.where))]] = 1
    n_listed = np.bincount(listed.documents, minlength=len(counts.documents))[matches.documents]
    return measures(matches, is_listed, n_listed)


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
    return summary(measure(counts, weighting, matches, k, listing), matches.has_gold, k)
