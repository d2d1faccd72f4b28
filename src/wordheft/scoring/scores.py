"""Counts and a weighting become scores, with a word on whatever a formula or a reference could not give."""

from __future__ import annotations

import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from wordheft.arrays import per_row
from wordheft.counts.counting import without_copies
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.memo import memoised
from wordheft.memory import check_room, load_less
from wordheft.references.before_filter import BEFORE_FILTER
from wordheft.references.saved import SavedReference, df_column
from wordheft.scoring.arguments import as_counts, as_weighting
from wordheft.scoring.cells import Cells, in_blocks
from wordheft.scoring.early_subjects import settled
from wordheft.scoring.expression import ONE, Apply, Node, WorkedStep, evaluate, names_in
from wordheft.scoring.formula import Formula, formula_of
from wordheft.scoring.typeset import as_text
from wordheft.scoring.variants import NORM_QUANTITIES
from wordheft.scoring.weighting import Weighting
from wordheft.wording import listed

_NAMED_IN_A_FAULT = 5
_BYTES_A_SCORE = 12
# Scores that fit a float may have a norm that does not. A power of two shrinks both without rounding.
_SHRUNK = 2.0**-64


def finite(values: Any, shape: Any) -> np.ndarray:
    """The values in that shape, with 0 for whatever could not be computed."""
    values = np.broadcast_to(values, shape)
    computed = np.isfinite(values)
    return values if computed.all() else np.where(computed, values, 0.0)


@dataclass(frozen=True, eq=False)
class Scored:
    """Cells under a weighting. Indexed by the name of a quantity, it is what formulas are evaluated on."""

    cells: Cells
    weighting: Weighting

    def __post_init__(self) -> None:
        object.__setattr__(self, "weighting", settled(self.weighting, self.cells.counts))

    @cached_property
    def formula(self) -> Formula:
        return formula_of(self.weighting)

    def __getitem__(self, name: str) -> Any:
        if name in NORM_QUANTITIES:
            return self._size(name, 1.0)
        return self.cells.quantity(name, self.weighting.df_threshold)

    def _size(self, name: str, scale: float) -> Any:
        cells = self.cells
        if name == "mean_L2":
            pivot = pivot_of(cells.counts, self.weighting, scale)
            return self._size("L2", scale) if pivot is None else pivot
        if cells.document is not None:
            whole = (
                self
                if isinstance(cells.where, slice)
                else score_document(cells.counts, self.weighting, cells.document)
            )
            return vector_sizes(name, whole.before_norm, np.array([0, len(whole.cells)]), scale)[0]
        if isinstance(cells.where, slice):
            bounds = cells.bounds()
            return np.repeat(vector_sizes(name, self.before_norm, bounds, scale), np.diff(bounds))
        return cells.spread(_corpus_sizes(cells.counts, self.weighting, name, scale))

    def part(self, node: Node) -> np.ndarray:
        return finite(evaluate(node, self), len(self.cells))

    @cached_property
    def before_norm(self) -> np.ndarray:
        self.cells.measure(names_in(self.formula.before_norm))
        return self.part(self.formula.before_norm)

    @cached_property
    def scores(self) -> np.ndarray:
        if self.formula.divisor == ONE:
            return self.before_norm
        scores, divisor = self.before_norm, evaluate(self.formula.divisor, self)
        if not np.isfinite(divisor).all():
            sizes = {name: self._size(name, _SHRUNK) for name in names_in(self.formula.divisor)}
            scores, divisor = scores * _SHRUNK, evaluate(self.formula.divisor, sizes)
        with np.errstate(all="ignore"):
            return finite(scores / divisor, len(self.cells))

    def faults(self) -> list[str]:
        """A sentence for each way in which the scores are not quite what the weighting says."""
        return lacking_in_reference(self.cells.counts, self.weighting) + self._formula_faults()

    def _formula_faults(self) -> list[str]:
        """Each way in which a typed formula failed, with the words that it hit."""
        if not self.weighting.formula:
            return []
        tree = self.formula.before_norm
        sentences, suspects = [], [(tree, self.fails(tree))]
        # From the top down, since a failure that min or max absorbs is no fault.
        while suspects:
            node, hit = suspects.pop()
            if isinstance(node, WorkedStep):
                suspects.append((node.body, hit))
            elif isinstance(node, Apply) and hit.any():
                for operand in node.operands:
                    inherited = hit & self.fails(operand)
                    suspects.append((operand, inherited))
                    hit = hit & ~inherited
                if hit.any():
                    sentences.append(self._fault(node, hit))
        return sentences

    def fails(self, node: Node) -> np.ndarray:
        return np.broadcast_to(~np.isfinite(evaluate(node, self)), len(self.cells))

    def _fault(self, node: Apply, hit: np.ndarray) -> str:
        at = int(hit.argmax())
        left, right = (self.part(node.operands[side])[at] for side in (0, -1))
        if (node.operation == "/" and right == 0) or (node.operation == "^" and left == 0):
            cause = "division by zero"
        elif node.operation in ("ln", "log2", "log10"):
            cause = "the logarithm of zero or less"
        elif node.operation == "sqrt" or (node.operation == "^" and left < 0 and right % 1):
            cause = "the root of a negative number"
        else:
            cause = "overflow (a number too large to hold)"
        uses = np.bincount(self.cells.terms[hit], weights=self.cells.count[hit])
        terms = np.flatnonzero(uses)
        commonest = terms[np.argsort(-uses[terms], kind="stable")[:_NAMED_IN_A_FAULT]]
        words = [f"“{word}”" for word in term_names(self.cells.counts).shown(commonest)]
        if len(terms) > len(words):
            words.append(f"{len(terms) - len(words):,} more")
        return f"The formula runs into {cause} for {listed(words)}; there it scores 0."


def vector_sizes(name: str, scores: np.ndarray, bounds: np.ndarray, scale: float = 1.0) -> np.ndarray:
    scores = scores if scale == 1 else scores * scale
    if name == "L2":
        # Squares leave a float's range long before scores do; hypot does not, but is several times slower.
        with suppress(FloatingPointError), np.errstate(over="raise", under="raise"):
            return np.sqrt(per_row(np.add, scores * scores, bounds))
    with np.errstate(over="ignore"):
        return per_row(np.add if name == "L1" else np.hypot, np.abs(scores), bounds)


@memoised(4)
def _corpus_sizes(counts: Counts, weighting: Weighting, name: str, scale: float) -> np.ndarray:
    def of_block(cells: Cells) -> np.ndarray:
        return vector_sizes(name, Scored(cells, weighting).before_norm, cells.bounds(), scale)

    return np.concatenate(in_blocks(counts, of_block))


def own_pivot(counts: Counts, weighting: Weighting, scale: float = 1.0) -> float:
    sizes = _corpus_sizes(counts, weighting, "L2", scale)
    return float((sizes / len(sizes)).sum())


def pivot_of(counts: Counts, weighting: Weighting, scale: float = 1.0) -> float | None:
    """The mean L2, or None where a saved reference does not know it."""
    if counts.reference and counts.reference.stands_alone:
        pivot = counts.reference.pivot(pivot_key(counts, weighting))
        return None if pivot is None else pivot * scale
    judged = without_copies(counts.whole) if counts.reference is BEFORE_FILTER else counts
    return own_pivot(judged, weighting, scale)


def score_document(counts: Counts, weighting: Weighting, document: int) -> Scored:
    return Scored(Cells.of_document(counts, document), weighting)


def corpus_faults(counts: Counts, weighting: Weighting) -> list[str]:
    def failing(cells: Cells) -> Cells:
        scored = Scored(cells, weighting)
        return cells.chosen(np.flatnonzero(scored.fails(scored.formula.before_norm)))

    if not weighting.formula:
        return lacking_in_reference(counts, settled(weighting, counts))
    return Scored(Cells.joined(in_blocks(counts, failing)), weighting).faults()


def warn_of_faults(faults: list[str]) -> None:
    for fault in faults:
        warnings.warn(fault, RuntimeWarning, stacklevel=3)


def corpus_scores(counts: Counts, weighting: Weighting) -> np.ndarray:
    """Of every cell."""
    scores = np.empty(counts.matrix.nnz)
    in_blocks(counts, lambda cells: np.copyto(scores[cells.where], Scored(cells, weighting).scores))
    return scores


def score_matrix(counts: Counts, weighting: Weighting) -> csr_matrix:
    check_room(_BYTES_A_SCORE * counts.matrix.nnz, "The matrix of all scores", load_less)
    return matrix_of(counts, corpus_scores(counts, weighting))


def matrix_of(counts: Counts, scores: np.ndarray) -> csr_matrix:
    """It takes the array of scores for its own."""
    counted = counts.matrix
    matrix = csr_matrix((scores, counted.indices.copy(), counted.indptr.copy()), shape=counted.shape)
    matrix.eliminate_zeros()
    return matrix


def weights(
    counts: Counts, scheme: Weighting | str, *, reference: str | PathLike[str] | None = None
) -> csr_matrix:
    """Score every term in every document.

    Parameters
    ----------
    counts : Counts
        From `count` or `select`.
    scheme : Weighting or str
        A weighting from `preset`, or a preset's name.
    reference : "everyday" or path, optional
        Judge rarity by everyday language or a saved reference, and not by these documents.

    Returns
    -------
    scipy.sparse.csr_matrix
        A row for each of `counts.documents`, and a column for each of `counts.terms`.

    Examples
    --------
    >>> counts = wordheft.count(wordheft.Corpus.from_texts(["ferry ferry quay", "quay"]), language="en")
    >>> wordheft.weights(counts, wordheft.preset(tf="raw", idf="inverse")).toarray().tolist()
    [[4.0, 1.0], [0.0, 1.0]]
    """
    counts, weighting = as_counts(counts, reference), as_weighting(scheme)
    warn_of_faults(corpus_faults(counts, weighting))
    return score_matrix(counts, weighting)


def pivot_key(counts: Counts, weighting: Weighting) -> str:
    """Everything on which the mean L2 of a corpus depends, in the words under which a reference keeps it."""
    options, letters = counts.options, "".join(f"; {name} = {value}" for name, value in weighting.letters)
    return (
        f"{as_text(formula_of(weighting).before_norm)}{letters}; df_threshold = {weighting.df_threshold}; "
        f"min_df = {options.min_df}; max_df = {options.max_df}"
    )


def lacking_in_reference(counts: Counts, weighting: Weighting) -> list[str]:
    reference = counts.reference
    if not isinstance(reference, SavedReference):
        return []
    used, threshold, sentences = names_in(formula_of(weighting).score), weighting.df_threshold, []
    if "df" in used and df_column(threshold) not in reference.table.columns:
        sentences.append(
            f"The table “{reference.name}” has only the plain df, so the df threshold changes nothing; "
            f"give it a column “{df_column(threshold)}”."
        )
    if "avg_length" in used and not reference.knows_length:
        sentences.append(
            f"The table “{reference.name}” gives no mean length, so the mean number of distinct terms "
            "stands in for it; give it a column “count” or “avg_length”."
        )
    if "mean_L2" in used and reference.pivot(pivot_key(counts, weighting)) is None:
        sentences.append(
            f"The reference “{reference.name}” holds no mean L2 for this weighting, so the pivoted norm "
            "acts as l2; save the reference from its documents with this weighting chosen."
        )
    return sentences
