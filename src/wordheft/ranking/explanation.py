"""Why a word scores what it does."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.quantities import QUANTITIES
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.order import tie_margin
from wordheft.scoring.cells import Cells
from wordheft.scoring.expression import Node, WorkedStep, evaluate, names_in, walk
from wordheft.scoring.formula import formula_of
from wordheft.scoring.scores import Scored, finite
from wordheft.scoring.weighting import Weighting
from wordheft.wording import listed, readable


@dataclass(frozen=True)
class WorkedScore:
    """One score as arithmetic: the parts of the tree that scored it, and the numbers that went in."""

    quantities: dict[str, float]
    lines: tuple[WorkedStep, ...]

    def value(self, node: Node) -> float:
        return float(finite(evaluate(node, self.quantities), ()))

    @property
    def score(self) -> float:
        return self.value(self.lines[-1])


def cell_of(counts: Counts, document: int, term: int) -> Cells | None:
    cells = Cells.of_document(counts, document)
    place = np.flatnonzero(cells.terms == term)
    return cells.chosen(place) if len(place) else None


def worked_score(cell: Cells, weighting: Weighting) -> WorkedScore:
    scored = Scored(cell, weighting)
    tree = WorkedStep("score", scored.formula.score)
    quantities = {name: float(np.ravel(scored[name])[0]) for name in sorted(names_in(tree) | {"count", "df"})}
    return WorkedScore(
        quantities, tuple(dict.fromkeys(part for part in walk(tree) if isinstance(part, WorkedStep)))
    )


def why_above(document_view: DocumentView, weighting: Weighting, one: Cells, other: Cells) -> str:
    """A sentence on why one word ranks above or below another in the same document."""
    is_decided = np.isin(np.r_[one.where, other.where], document_view.own_decisions.cells).any()
    return "By the formula alone, " * bool(is_decided) + _by_formula(weighting, one, other)


def _by_formula(weighting: Weighting, one: Cells, other: Cells) -> str:
    names = [f"“{term_names(one.counts).shown(cell.terms)[0]}”" for cell in (one, other)]
    mine, theirs = worked_score(one, weighting), worked_score(other, weighting)
    a, b = mine.quantities, theirs.quantities
    if not mine.score and not theirs.score:
        return f"{names[0]} and {names[1]} both score 0, so neither is a keyword."
    if not mine.score or not theirs.score:
        nought, keyword = reversed(names) if mine.score else names
        score = readable(mine.score or theirs.score)
        return f"{nought} scores 0, so it is not a keyword; {keyword} scores {score}."
    # As in the ranking, ties are judged before the norm.
    plain = [each.value(formula_of(weighting).before_norm) for each in (mine, theirs)]
    if abs(plain[0] - plain[1]) <= tie_margin(np.array(max(plain))):
        above = (-a["count"], one.terms[0]) < (-b["count"], other.terms[0])
        rule = "the higher count goes first" if a["count"] != b["count"] else "alphabetical order decides"
        return f"{_placed(names, above)} only by a tie-break: both score {readable(mine.score)}, and {rule}."

    above = plain[0] > plain[1]
    helping: list[str] = []
    against: list[str] = []
    for name, quantity in QUANTITIES.items():
        if name not in a or not quantity.comparisons:
            continue
        # What the score would be if this one quantity were the other word's.
        swapped = WorkedScore(a | {name: b[name]}, mine.lines).score
        reverse = WorkedScore(b | {name: a[name]}, mine.lines).score
        effect = (mine.score - swapped) or (reverse - theirs.score)
        if effect:
            (helping if (effect > 0) == above else against).append(
                _difference(quantity.comparisons, a[name], b[name])
            )
    sentence = f"{_placed(names, above)}, {readable(mine.score)} to {readable(theirs.score)}"
    if helping:
        sentence += f", because it {listed(helping)}"
    return sentence + (f", although it {listed(against)}." if against else ".")


def _placed(names: list[str], above: bool) -> str:
    return f"{names[0]} ranks {'above' if above else 'below'} {names[1]}"


def _difference(comparisons: tuple[str, str], mine: float, theirs: float) -> str:
    more, less = comparisons
    return f"{more if mine > theirs else less} ({readable(mine, 3)} against {readable(theirs, 3)})"
