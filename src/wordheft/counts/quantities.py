"""Every quantity that a formula can name, declared once. A new quantity is a new row."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np

from wordheft.arrays import per_row
from wordheft.counts.occurrences import Occurrences
from wordheft.counts.statistics import lengths_of


class Scope(Enum):
    """What a quantity's `measure` is given, and what it gives a value for."""

    # Given the count matrix.
    CELL = auto()
    DOCUMENT = auto()
    # Given the `Statistics` and the df threshold.
    TERM = auto()
    CORPUS = auto()
    # Given `Occurrences`, with a value for each cell.
    WORDING = auto()
    POSITION = auto()


@dataclass(frozen=True)
class Quantity:
    name: str
    meaning: str
    scope: Scope
    measure: Callable[..., Any]
    # Complete "it …" for a term that has more, and less, of it than another in the same document.
    comparisons: tuple[str, str] | None = None
    # Its value for an imaginary word: a single one that opens its document, alone and unclustered.
    plain: float | None = None
    symbol: str | None = None


# fmt: off
QUANTITIES = {row.name: row for row in (
    Quantity("count", "how often the word occurs in the document",
             Scope.CELL, lambda matrix: matrix.data, ("occurs more often here", "occurs less often here")),
    Quantity("length", "the sum of the document's counts", Scope.DOCUMENT, lengths_of),
    Quantity("avg_length", "the mean length over the corpus",
             Scope.CORPUS, lambda statistics, _: statistics.avg_length),
    Quantity("max_count", "the count of the document's commonest word",
             Scope.DOCUMENT, lambda matrix: per_row(np.maximum, matrix.data, matrix.indptr)),
    Quantity("mean_count", "the mean count of the document's words",
             Scope.DOCUMENT, lambda matrix: lengths_of(matrix) / np.maximum(np.diff(matrix.indptr), 1)),
    Quantity("n_docs", "the number of documents",
             Scope.CORPUS, lambda statistics, _: statistics.n_docs, symbol="N"),
    Quantity("df", "the number of documents that hold the word",
             Scope.TERM, lambda statistics, threshold: statistics.df(threshold),
             ("is in more documents", "is in fewer documents")),
    Quantity("max_df", "the largest df in the corpus",
             Scope.CORPUS, lambda statistics, threshold: statistics.max_df(threshold)),
    Quantity("first", "the number of words before its first occurrence",
             Scope.POSITION, Occurrences.first, ("first comes later", "first comes earlier"), plain=0),
    Quantity("words", "the number of words in the term: more than 1 for a phrase",
             Scope.WORDING, Occurrences.words, ("has more words", "has fewer words"), plain=1),
    Quantity("stops", "the number of stop words in the term",
             Scope.WORDING, Occurrences.stops, ("holds more stop words", "holds fewer stop words"), plain=0),
    Quantity("alone", "the share of its occurrences with a stop word or punctuation on both sides",
             Scope.POSITION, Occurrences.alone, ("stands alone more often", "stands alone less often"),
             plain=1),
    Quantity("shape", "how much its occurrences are worded like a keyphrase, from 0 to 1",
             Scope.WORDING, Occurrences.shape,
             ("is worded more like a keyphrase", "is worded less like a keyphrase"), plain=1),
    Quantity("surname", "the log tf of a full name's last word over its own, and 1 for other terms",
             Scope.WORDING, Occurrences.surname,
             ("gains more from its last word alone", "gains less from its last word alone"), plain=1),
    Quantity("burst", "how strongly its occurrences cluster in the document",
             Scope.POSITION, Occurrences.burst, ("clusters more", "clusters less"), plain=0),
)}
# fmt: on
FROM_TEXT = {name for name, row in QUANTITIES.items() if row.scope in (Scope.WORDING, Scope.POSITION)}


def symbol(name: str) -> str:
    """How a name is written in a formula."""
    return (name in QUANTITIES and QUANTITIES[name].symbol) or name
