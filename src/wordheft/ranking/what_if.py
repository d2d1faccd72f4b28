"""Imaginary words: how each combination of count and df would fare."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from wordheft.counts.counts import Counts
from wordheft.counts.quantities import QUANTITIES
from wordheft.errors import WordheftError
from wordheft.memo import memoised
from wordheft.ranking.order import shared_ranks, tie_margin
from wordheft.ranking.ranking import rank_document
from wordheft.scoring.arguments import as_weighting
from wordheft.scoring.cells import document_quantities
from wordheft.scoring.expression import Node, evaluate
from wordheft.scoring.formula import formula_of
from wordheft.scoring.scores import finite
from wordheft.scoring.weighting import Weighting

_PLAIN_WORD = {name: row.plain for name, row in QUANTITIES.items() if row.plain is not None}


@dataclass(frozen=True)
class ImaginaryCorpus:
    """An imaginary document in an imaginary corpus, and the grid of words to try in it."""

    n_docs: int = 20
    max_count: int = 4000
    counts: tuple[int, ...] = (10, 20, 30)
    dfs: tuple[int, ...] = (1, 2, 3)
    reference: tuple[int, int] = (20, 2)
    length: float | None = None
    avg_length: float | None = None
    mean_count: float = 10
    max_df: int | None = None

    def __post_init__(self) -> None:
        if not self.counts or not self.dfs or len(self.reference) != 2:
            raise WordheftError("Give at least one count, one df, and a reference of a count and a df.")
        for name, values, limit, limit_name in (
            ("count", (*self.counts, self.reference[0]), self.max_count, "the largest count"),
            ("df", (*self.dfs, self.reference[1]), self.n_docs, "N"),
        ):
            for value in values:
                if not 1 <= value <= limit:
                    raise WordheftError(
                        f"A {name} of {value:,} is impossible here; "
                        f"keep it from 1 to {limit_name} ({limit:,})."
                    )

    def three_by_three(self) -> ImaginaryCorpus:
        """The reference word, between the extremes."""

        def three(values: tuple[int, ...], middle: int) -> tuple[int, ...]:
            return tuple(sorted(list(dict.fromkeys((middle, values[0], values[-1], *values)))[:3]))

        count, df = self.reference
        return replace(self, counts=three(self.counts, count), dfs=three(self.dfs, df))

    def value(self, node: Node, count: Any, df: Any) -> np.ndarray:
        length = self.length or 25 * self.max_count
        quantities = _PLAIN_WORD | {
            "count": count,
            "df": df,
            "n_docs": self.n_docs,
            "max_count": self.max_count,
            "length": length,
            "avg_length": self.avg_length or length,
            "mean_count": self.mean_count,
            "max_df": self.max_df or self.n_docs,
        }
        return finite(evaluate(node, quantities), np.broadcast(count, df).shape)

    def score(self, weighting: Weighting, count: Any, df: Any) -> np.ndarray:
        """Before the norm, which would divide every imaginary word by the same number."""
        return self.value(formula_of(weighting).before_norm, count, df)

    def scores(self, weighting: Weighting) -> np.ndarray:
        return self.score(weighting, np.array(self.counts)[None, :], np.array(self.dfs)[:, None])

    def changes(self, weighting: Weighting) -> np.ndarray | None:
        """Each cell against the reference word; None where that word scores 0."""
        scores, reference = self.scores(weighting), self.score(weighting, *self.reference)
        if reference == 0:
            return None
        gaps = scores - reference
        with np.errstate(over="ignore"):
            return finite(
                np.where(np.abs(gaps) > tie_margin(reference), gaps / abs(reference), 0), gaps.shape
            )

    def ranks(self, weighting: Weighting) -> np.ndarray:
        scores = self.scores(weighting)
        return shared_ranks(scores.ravel()).reshape(scores.shape)


RANK_TABLE = ImaginaryCorpus(counts=(5, 10, 20, 30), dfs=(1, 2, 3, 5, 10))


def imaginary_like(counts: Counts, document: int, df_threshold: int) -> ImaginaryCorpus:
    """A real document's quantities, with a grid around the counts of its keywords."""
    return replace(_imaginary_like(counts, document), max_df=counts.statistics.max_df(df_threshold))


@memoised(16)
def _imaginary_like(counts: Counts, document: int) -> ImaginaryCorpus:
    own = {name: float(values[document]) for name, values in document_quantities(counts).items()}
    n_docs, max_count = counts.statistics.n_docs, max(int(own["max_count"]), 1)
    # From the default weighting, so that the grid holds still while the sliders move.
    usual = rank_document(counts, Weighting(), document, 15).scored
    middle = min(max(int(np.median(usual["count"])) if len(usual.cells) else 2, 2), max_count)
    grid = {min(max(round(middle * factor), 1), max_count) for factor in (0.5, 1, 1.5, 2, 4)}
    far = (5, 10) if n_docs < 60 else (round(n_docs**0.5), n_docs // 2)
    dfs, middle_df = {min(df, n_docs) for df in (1, 2, 3, *far)}, 2 if n_docs > 2 else 1
    # Against a large reference, keywords lie far from the first few values of df.
    if counts.reference and len(usual.cells) and 20 <= (typical := np.median(usual["df"])) <= n_docs / 10:
        middle_df = int(float(f"{typical:.1g}"))
        dfs = {1, middle_df // 10, middle_df, 3 * middle_df, n_docs // 2}
    return ImaginaryCorpus(
        n_docs,
        max_count,
        tuple(sorted(grid)),
        tuple(sorted(dfs)),
        (middle, middle_df),
        length=own["length"],
        avg_length=counts.statistics.avg_length,
        mean_count=max(own["mean_count"], 1),
    )


def _positive(name: str, value: Any) -> Any:
    if not isinstance(value, Real) or not 0 < float(value) < inf:
        raise WordheftError(f"Set {name} to a number above 0, not {value!r}.")
    return value


def _numbers(name: str, given: object) -> Any:
    values = tuple(given) if isinstance(given, Iterable) else None
    if values is None or not all(isinstance(value, Real) for value in values):
        raise WordheftError(f"Give {name} as a list of numbers, such as (20, 2), not {given!r}.")
    return values


def what_if(
    scheme: Weighting | str,
    n_docs: int = 20,
    max_count: int = 4000,
    counts: Sequence[int] = (10, 20, 30),
    dfs: Sequence[int] = (1, 2, 3),
    reference: tuple[int, int] = (20, 2),
    *,
    length: float | None = None,
    avg_length: float | None = None,
    mean_count: float = 10,
    max_df: int | None = None,
) -> pd.DataFrame:
    """Score imaginary words, and compare each with a reference word. No norm is applied.

    Parameters
    ----------
    scheme : Weighting or str
        A weighting from `preset`, or a preset's name.
    n_docs : int, default 20
        The number of documents in the imaginary corpus.
    max_count : int, default 4000
        The count of the imaginary document's commonest word.
    counts, dfs : list of int
        The counts and the document frequencies to try.
    reference : (int, int), default (20, 2)
        The count and df of the reference word.
    length : float, optional
        The document's length; 25 × `max_count` by default.
    avg_length : float, optional
        The corpus's mean length; `length` by default.
    mean_count : float, default 10
        The mean count of the document's words.
    max_df : int, optional
        The largest df in the corpus; `n_docs` by default.

    Returns
    -------
    DataFrame
        (score − reference) / |reference|, with a row for each df and a column for each count.

    Examples
    --------
    >>> wordheft.what_if("classic").loc[2].tolist()
    [-0.5, 0.0, 0.5]
    """
    weighting = as_weighting(scheme)
    optional = {"length": length, "avg_length": avg_length, "mean_count": mean_count, "max_df": max_df}
    imaginary = ImaginaryCorpus(
        _positive("n_docs", n_docs),
        _positive("max_count", max_count),
        _numbers("counts", counts),
        _numbers("dfs", dfs),
        _numbers("reference", reference),
        **{name: _positive(name, value) for name, value in optional.items() if value is not None},
    )
    changes = imaginary.changes(weighting)
    if changes is None:
        raise WordheftError(
            f"The reference word (count {imaginary.reference[0]}, df {imaginary.reference[1]}) scores 0 "
            "under this weighting, so nothing can be measured against it; choose another reference."
        )
    return pd.DataFrame(
        changes, pd.Index(imaginary.dfs, name="df"), pd.Index(imaginary.counts, name="count"), copy=True
    )
