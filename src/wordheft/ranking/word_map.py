"""A document's words by df and count: which are listed, which come next, and the line between them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.quantities import QUANTITIES, Scope
from wordheft.memo import memoised
from wordheft.ranking.document_view import DocumentView
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.keyword_lists import KeywordLists
from wordheft.ranking.list_line import ListLine, Plane, list_line
from wordheft.ranking.narration import why_empty
from wordheft.ranking.order import tie_margin
from wordheft.scoring.cells import Cells
from wordheft.scoring.expression import evaluate, names_in
from wordheft.scoring.scores import Scored, finite
from wordheft.scoring.weighting import Weighting
from wordheft.wording import listed

# "tied" runs past the end of the list. "hidden" and "repeat" are only those above the line.
Role = Literal["kept", "listed", "tied", "next", "rejected", "hidden", "repeat"]
_RUNNERS_UP = 5
_MOST_NAMED_ON_A_SPOT = 12
# A tie over more spots than this is no longer a place to point at.
_MOST_TIED_SPOTS = 40
# As a share of the gap between two scores: a threshold that all but touches the lower one.
_BARELY = 1e-6


class Spot(NamedTuple):
    """The words that have one df, one count and one role."""

    df: int
    occurrences: int
    role: Role
    # What the list calls the first few, and the word that the first stands for.
    labels: list[str]
    word: str
    n_words: int


@memoised(2)
def plane_of(view: DocumentView, df_threshold: int) -> Plane:
    df, count = np.unique([view.cells.quantity("df", df_threshold), view.cells.count], axis=1)
    return Plane(df.astype(float), count.astype(float), view.counts.statistics.n_docs)


@dataclass(frozen=True, eq=False)
class WordMap:
    """Of a document that has words, and of its list as it is handed in. Words are places among its cells."""

    view: DocumentView
    weighting: Weighting

    @cached_property
    def lists(self) -> KeywordLists:
        return self.view.keywords(self.weighting)

    @cached_property
    def _scored(self) -> Scored:
        return Scored(self.view.cells, self.weighting)

    def _places(self, cells: Cells) -> np.ndarray:
        return np.searchsorted(self.view.cells.terms, cells.terms)

    def _undecided(self, cells: Cells) -> np.ndarray:
        return self._places(cells)[~np.isin(cells.places, self.view.own_decisions.cells)]

    @cached_property
    def _listed(self) -> np.ndarray:
        """By their score, and with ranks of their own."""
        return self._undecided(self.lists.ranking.above_tie.cells)

    @cached_property
    def _tied(self) -> np.ndarray:
        return self._places(self.lists.ranking.folded)

    @cached_property
    def _next(self) -> np.ndarray:
        """Those that a longer list would add, or the tie that it would end in."""
        if len(self._tied) or not len(self._listed):
            return self._listed[:0]
        longer = replace(self.view, top=self.view.top + _RUNNERS_UP).keywords(self.weighting).ranking
        own = self._undecided(longer.above_tie.cells)[len(self._listed) :]
        return own if len(own) else self._places(longer.folded)

    @cached_property
    def threshold(self) -> float | None:
        """What an undecided word must exceed. A norm scales a whole document, and so is left out."""
        scores = self._scored.before_norm
        if len(self._tied):
            tied = scores[self._tied].max()
            return float(tied + tie_margin(tied) / 2)
        if not len(self._listed):
            return None
        last = float(scores[self._listed].min())
        lower = scores[scores < last - tie_margin(np.array(last))]
        below = float(lower.max()) if len(lower) else last - abs(last)
        share = 0.5 if len(self._next) else _BARELY
        return below * (1 - share) + last * share

    @cached_property
    def _other_quantities(self) -> set[Scope]:
        """The scopes of those that differ within a document, apart from count and df."""
        names = names_in(self._scored.formula.before_norm) - {"count", "df"}
        return {QUANTITIES[name].scope for name in names} - {Scope.DOCUMENT, Scope.CORPUS}

    @cached_property
    def line(self) -> ListLine | None:
        scored, threshold = self._scored, self.threshold
        # A word that scores 0 is never listed, even where words that score less are.
        if threshold is None or self._other_quantities or (threshold < 0 and not scored.before_norm.all()):
            return None
        tree = scored.formula.before_norm
        constants = {name: scored[name] for name in names_in(tree)}

        def score(df: np.ndarray, count: np.ndarray) -> np.ndarray:
            values = evaluate(tree, constants | {"df": df, "count": count})
            return finite(values, np.broadcast(df, count).shape)

        plane = plane_of(self.view, self.weighting.df_threshold)
        line = list_line(plane, score, threshold)
        # One that runs along the top from end to end is none.
        return line if line and line.needed.min() < plane.count_ends[1] * (1 - _BARELY) else None

    def why_no_line(self) -> str:
        view, scopes = self.view, self._other_quantities
        if not len(self.lists):
            return why_empty(view, self.weighting)
        if view.is_done:
            why = "this document is done, so it lists only the words that you kept"
        elif self.threshold is None:
            why = "the list holds only words that you kept"
        elif scopes:
            more = {"position" if scope == Scope.POSITION else "wording" for scope in scopes}
            why = f"a score here depends not only on count and df, but on a term's {listed(sorted(more))}"
        elif not len(self._listed):
            why = "no word scores more than those that tie"
        else:
            why = "under this formula, the list is not simply the words with a high enough count for their df"
        return f"There is no line: {why}."

    @cached_property
    def spots(self) -> list[Spot]:
        """Those worth pointing at, the listed ones first."""
        view, first = self.view, self.view.first_cell
        marks = {cell - first: mark for cell, mark in view.decisions.by_cell(view.document).items()}
        own = self._places(self.lists.ranking.above_tie.cells)
        roles: dict[Role, np.ndarray] = {
            "kept": own[~np.isin(own, self._listed)],
            "listed": self._listed,
            "tied": self._tied,
            "next": self._next,
            "rejected": np.array([place for place, mark in marks.items() if not mark.is_good], int),
        }
        if self.line and self.threshold is not None:
            is_passed_over = self._scored.before_norm > self.threshold
            is_passed_over[np.concatenate(list(roles.values()))] = False
            hidden = is_hidden(view.counts, view.listing)[view.cells.terms]
            roles["hidden"] = np.flatnonzero(is_passed_over & hidden)
            roles["repeat"] = np.flatnonzero(is_passed_over & ~hidden)
        labels = {place: mark.label for place, mark in marks.items()}
        taken = {role: places for role, places in roles.items() if len(places)}
        return [spot for role, places in taken.items() for spot in self._spots_of(role, places, labels)]

    def _spots_of(self, role: Role, places: np.ndarray, labels: dict[int, str]) -> list[Spot]:
        cells, chosen = self.view.cells, Scored(self.view.cells.chosen(places), self.weighting)
        together: dict[tuple[int, int], list[int]] = {}
        dfs, counts = chosen["df"].tolist(), chosen["count"].tolist()
        for place, df, count in zip(places.tolist(), dfs, counts, strict=True):
            together.setdefault((df, count), []).append(place)
        if role in ("tied", "next") and len(together) > _MOST_TIED_SPOTS:
            return []
        named = [place for own in together.values() for place in own[:_MOST_NAMED_ON_A_SPOT]]
        words = dict(zip(named, term_names(cells.counts).shown(cells.terms[named]), strict=True))
        return [
            Spot(
                df,
                count,
                role,
                [labels.get(place, words[place]) for place in own[:_MOST_NAMED_ON_A_SPOT]],
                words[own[0]],
                len(own),
            )
            for (df, count), own in together.items()
        ]


@memoised(2)
def word_map(view: DocumentView, weighting: Weighting) -> WordMap:
    """Kept, since every frame of a drag asks for the baseline's."""
    return WordMap(view, weighting)
