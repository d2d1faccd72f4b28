"""Why a word scores what it does, or why it is not listed."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from wordheft.analysis.order import tie_margin
from wordheft.analysis.ranking import hidden_terms
from wordheft.analysis.shifts import DocumentView
from wordheft.counting import Counts, Fate, Lookup
from wordheft.counting.quantities import QUANTITIES
from wordheft.weighting.cells import Cells
from wordheft.weighting.expression import Node, Step, evaluate, names_in, walk
from wordheft.weighting.formula import formula_of
from wordheft.weighting.scoring import Scored, finite
from wordheft.weighting.settings import Weighting
from wordheft.wording import figure, listed, plural


@dataclass(frozen=True)
class Working:
    """One score as arithmetic: the parts of the tree that scored it, and the numbers that went in."""

    quantities: dict[str, float]
    lines: tuple[Step, ...]

    def value(self, node: Node) -> float:
        return float(finite(evaluate(node, self.quantities), ()))

    @property
    def score(self) -> float:
        return self.value(self.lines[-1])


def cell_of(counts: Counts, document: int, term: int) -> Cells | None:
    cells = Cells.of_document(counts, document)
    place = np.flatnonzero(cells.terms == term)
    return cells.chosen(place) if len(place) else None


def working(cell: Cells, weighting: Weighting) -> Working:
    scored = Scored(cell, weighting)
    tree = Step("score", scored.formula.score)
    quantities = {name: float(np.ravel(scored[name])[0]) for name in sorted(names_in(tree) | {"count", "df"})}
    return Working(quantities, tuple(dict.fromkeys(part for part in walk(tree) if isinstance(part, Step))))


def why_above(document_view: DocumentView, weighting: Weighting, one: Cells, other: Cells) -> str:
    """A sentence on why one word ranks above or below another in the same document."""
    names = [f"“{document_view.counts.spellings(cell.terms)[0]}”" for cell in (one, other)]
    mine, theirs = working(one, weighting), working(other, weighting)
    a, b = mine.quantities, theirs.quantities
    if not mine.score and not theirs.score:
        return f"{names[0]} and {names[1]} both score 0, so neither is a keyword."
    if not mine.score or not theirs.score:
        nought, keyword = reversed(names) if mine.score else names
        score = figure(mine.score or theirs.score)
        return f"{nought} scores 0, so it is not a keyword; {keyword} scores {score}."
    # As in the ranking, ties are judged before the norm.
    plain = [each.value(formula_of(weighting).before_norm) for each in (mine, theirs)]
    if abs(plain[0] - plain[1]) <= tie_margin(np.array(max(plain))):
        above = (-a["count"], one.terms[0]) < (-b["count"], other.terms[0])
        rule = "the higher count goes first" if a["count"] != b["count"] else "alphabetical order decides"
        return f"{_placed(names, above)} only by a tie-break: both score {figure(mine.score)}, and {rule}."

    above = plain[0] > plain[1]
    helping: list[str] = []
    against: list[str] = []
    for name, quantity in QUANTITIES.items():
        if name not in a or not quantity.comparisons:
            continue
        # What the score would be if this one quantity were the other word's.
        swapped = Working(a | {name: b[name]}, mine.lines).score
        reverse = Working(b | {name: a[name]}, mine.lines).score
        effect = (mine.score - swapped) or (reverse - theirs.score)
        if effect:
            (helping if (effect > 0) == above else against).append(
                _difference(quantity.comparisons, a[name], b[name])
            )
    sentence = f"{_placed(names, above)}, {figure(mine.score)} to {figure(theirs.score)}"
    if helping:
        sentence += f", because it {listed(helping)}"
    return sentence + (f", although it {listed(against)}." if against else ".")


def _placed(names: list[str], above: bool) -> str:
    return f"{names[0]} ranks {'above' if above else 'below'} {names[1]}"


def _difference(comparisons: tuple[str, str], mine: float, theirs: float) -> str:
    more, less = comparisons
    return f"{more if mine > theirs else less} ({figure(mine, 3)} against {figure(theirs, 3)})"


def why_not_counted(counts: Counts, found: Lookup) -> str:
    """Completes “<word> …” for a word that is no term of the corpus."""
    options = counts.options
    return {
        Fate.NEVER_OCCURS: "never occurs in this corpus",
        Fate.STOP_WORD: "is taken out by the stop list, so it is not counted",
        Fate.NUMBER: "is a number, and numbers are not being counted",
        Fate.TOO_SHORT: "is a single letter, and those are not counted",
        Fate.TOO_RARE: f"is in too few documents for the minimum df of {options.min_df:g}",
        Fate.TOO_COMMON: f"is in too many documents for the maximum df of {options.max_df or 0:g}",
        Fate.PHRASE_TOO_LONG: f"is a phrase, and terms are set to {plural(options.phrases, 'word')} at most",
        Fate.NOT_A_WORD: "holds nothing that counts as a word",
    }[found.fate]


def left_out_sentence(counts: Counts, left_out: list[Lookup]) -> str:
    reasons = [f"“{found.typed}” {why_not_counted(counts, found)}" for found in left_out]
    return f"Left out of the search: {'; '.join(reasons)}." if reasons else ""


def standing(document_view: DocumentView, weighting: Weighting, found: Lookup) -> str:
    """Where a typed word stands in a document's list or, if it is not there, why not."""
    counts, word = document_view.counts, f"“{found.typed}”"
    if found.term is None:
        return f"{word} {why_not_counted(counts, found)}."
    merged = ""
    if found.fate == Fate.MERGED:
        merged = f"{word} is merged with the other forms of its stem. "
        word = f"As “{counts.spellings(np.array([found.term]))[0]}” it"
    return f"{merged}{word} {_standing_of_term(document_view, weighting, found.term)}."


def _standing_of_term(document_view: DocumentView, weighting: Weighting, term: int) -> str:
    counts = document_view.counts
    cell = cell_of(counts, document_view.document, term)
    if cell is None:
        return f"does not occur in this document, but does in {plural(int(counts.df[term]), 'other')}"
    if term in hidden_terms(counts, document_view.listing.hidden):
        return "is hidden, which keeps it off the lists and changes no score"
    scored = Scored(cell, weighting)
    if not scored.before_norm[0]:
        # The idf is to blame only if the word would score with another.
        otherwise = Scored(cell, weighting.changed(idf="none")).before_norm[0]
        if scored.part(scored.formula.idf)[0] or not otherwise:
            return "scores 0 under this formula, so it is not a keyword"
        spread = f"{int(scored['df'][0]):,} of {plural(counts.statistics.n_docs, 'document')}"
        return f"is in {spread}, so its idf is 0 and it is not a keyword, however often it occurs"
    rank = int(document_view.ranks(weighting, cell.terms)[0])
    if not rank:
        return "only repeats part of a better-ranked phrase, so it is dropped"
    return f"is at rank {rank:,}" + (
        " in this document" if rank <= document_view.top else f", below the top {document_view.top}"
    )
