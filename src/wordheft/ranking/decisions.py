"""What the user has decided about each document's keywords. It holds under any weighting."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import TermLookup, look_up
from wordheft.counts.lookup.term_names import term_names
from wordheft.memo import memoised
from wordheft.wording import listed, plural

DecisionKind = Literal["kept", "added", "renamed", "rejected"]
_KINDS: tuple[DecisionKind, ...] = ("kept", "rejected", "renamed", "added")


class Mark(NamedTuple):
    """A decision as it is stored: by key and spelling, so that it outlives other files and word options."""

    document: str
    word: str
    is_good: bool
    # What the list is to call it instead.
    name: str = ""
    is_added: bool = False

    @property
    def label(self) -> str:
        return self.name or self.word

    @property
    def kind(self) -> DecisionKind:
        if not self.is_good:
            return "rejected"
        return "renamed" if self.name else "added" if self.is_added else "kept"


class Decision(NamedTuple):
    mark: Mark
    # The word's place in the count matrix. It has none if the document lacks it, or it is not counted.
    cell: int | None
    # That of the word whose name it has taken, which is then not listed a second time.
    namesake: int | None


@memoised(20_000)
def cell_of_word(counts: Counts, document: int, word: str) -> int | None:
    """That of the term which the document lists under this name, or else counts this spelling under."""
    start, end = counts.matrix.indptr[document : document + 2].tolist()
    own, names = counts.matrix.indices[start:end], term_names(counts)
    lookup = TermLookup(counts)
    found = [] if lookup.is_wildcard(word) else lookup.find_all(word, document)
    places = np.flatnonzero(np.isin(own, found))
    # To name all the terms of a long text takes time, and typing a name nearly always leads to its term.
    for candidates in (places, np.arange(len(own))):
        if word in (shown := names.shown(own[candidates])):
            return start + int(candidates[shown.index(word)])
        # The pronoun "who" is not WHO.
        if len(places) and look_up(counts, word, document).term is not None:
            return start + int(places[0])
    return None


def sameness(counts: Counts, document: int, word: str) -> int | str:
    """Equal for all spellings of one keyword."""
    cell = cell_of_word(counts, document, word)
    return word.casefold() if cell is None else cell


def spelling(counts: Counts, document: int, word: str) -> tuple[str, int | str]:
    """Equal for one form of a keyword, in any letter case unless that makes it another term."""
    return word.casefold(), sameness(counts, document, word)


def _resolved(counts: Counts, document: int, marks: Iterable[Mark]) -> tuple[Decision, ...]:
    """Of two marks with one spelling, the later decides."""
    latest = {spelling(counts, document, mark.word): mark for mark in marks}
    return tuple(
        Decision(
            mark,
            cell_of_word(counts, document, mark.word),
            cell_of_word(counts, document, mark.name) if mark.kind == "renamed" else None,
        )
        for mark in latest.values()
    )


def _listed(own: Iterable[Decision]) -> list[Decision]:
    """Other word options may make several into one keyword. It is listed once if any of them is kept."""
    by_term = {each.mark.word if each.cell is None else each.cell: each for each in own if each.mark.is_good}
    return list({each.mark.label: each for each in by_term.values()}.values())


@dataclass(frozen=True, eq=False)
class Decisions:
    """Those that bear on the counted documents, which are known by their positions."""

    by_document: Mapping[int, tuple[Decision, ...]] = field(default_factory=dict)
    # The list of a document that is done holds its kept keywords and no others.
    done: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.by_document or self.done)

    def of(self, document: int) -> tuple[Decision, ...]:
        return self.by_document.get(document, ())

    def by_cell(self, document: int) -> dict[int, Mark]:
        """The one that decides for each."""
        own = (*self.of(document), *self.kept.get(document, ()))
        return {each.cell: each.mark for each in own if each.cell is not None}

    def among(self, documents: Container[int]) -> Decisions:
        own = {at: decisions for at, decisions in self.by_document.items() if at in documents}
        return Decisions(own, frozenset(at for at in self.done if at in documents))

    @cached_property
    def kept(self) -> dict[int, list[Decision]]:
        """By document, those that are listed."""
        return {document: _listed(own) for document, own in self.by_document.items()}

    @cached_property
    def cells(self) -> np.ndarray:
        """All that the formula has no say on, in order."""
        each = (one for own in self.by_document.values() for one in own)
        cells = [at for one in each for at in (one.cell, one.namesake) if at is not None]
        return np.unique(np.array(cells, int))

    @cached_property
    def most_passed_over(self) -> int:
        """How much further down than its top a list may have to reach."""
        each = self.by_document.values()
        return max((sum(one.mark.kind in ("rejected", "renamed") for one in own) for own in each), default=0)

    @cached_property
    def tally(self) -> Counter[DecisionKind]:
        return Counter(each.mark.kind for own in self.by_document.values() for each in own)

    def summary(self) -> str:
        """Such as “19 decisions in 4 documents: 3 kept and 16 rejected”."""
        kinds = listed([f"{self.tally[kind]:,} {kind}" for kind in _KINDS if self.tally[kind]])
        documents = plural(len(self.by_document), "document")
        return f"{plural(self.tally.total(), 'decision')} in {documents}: {kinds}"


NO_DECISIONS = Decisions()


@memoised(2)
def decisions_in(counts: Counts, marks: tuple[Mark, ...], done: tuple[str, ...] = ()) -> Decisions:
    """Marks on documents that are not counted are left aside."""
    if not marks and not done:
        return NO_DECISIONS
    places = counts.corpus.find({*(mark.document for mark in marks), *done})
    own: dict[int, list[Mark]] = {}
    for mark in marks:
        if mark.document in places:
            own.setdefault(places[mark.document], []).append(mark)
    return Decisions(
        {document: _resolved(counts, document, own[document]) for document in sorted(own)},
        frozenset(places[key] for key in done if key in places),
    )
