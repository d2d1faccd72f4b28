"""Marks, which are text, become cells of the count matrix, whatever their letter case and inflection."""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wordheft.counts.counts import Counts
from wordheft.memo import memoised
from wordheft.ranking.decisions import Decisions, decisions_in
from wordheft.scoring.cells import Cells
from wordheft.text.languages.catalogue import ELISIONS, ENDINGS
from wordheft.text.languages.word_forms import has_stemmer, plain_stems
from wordheft.text.word_rules import cut_words, fold
from wordheft.tuning.marks import Gold, Marks

Stems = tuple[str, ...]


def word_stems(words: list[str], language: str | None) -> list[str]:
    # A few short texts do not show their language, and English endings are the likeliest.
    language = language or "en"
    clitic = ELISIONS.get(language) or ENDINGS.get(language)
    forms = [fold(word, language) for word in words]
    if clitic:
        forms = [clitic.sub("", form) if "'" in form else form for form in forms]
    return plain_stems(forms, language) if has_stemmer(language) else forms


def keyword_stems(keywords: Iterable[str], language: str | None, tokens: str = "words") -> dict[str, Stems]:
    cut = {text: cut_words(text, "sklearn" if tokens == "sklearn" else "words") for text in set(keywords)}
    words = list({word for each in cut.values() for word in each})
    stem_of = dict(zip(words, word_stems(words, language), strict=True))
    return {text: tuple(stem_of[word] for word in each) or (text,) for text, each in cut.items()}


@dataclass(frozen=True, eq=False)
class Matches:
    documents: np.ndarray
    # Whether all of a document's good keywords are known, so that any other word is a miss.
    is_fully_judged: np.ndarray
    # For each mark: its document's place in `documents`, and its kind.
    rows: np.ndarray
    is_good: np.ndarray
    # Pairs of a place in the matrix's data and the mark that it meets.
    places: np.ndarray
    marks: np.ndarray

    def among(self, documents: Iterable[int]) -> Matches:
        is_here = np.isin(self.documents, list(documents))
        has_mark = is_here[self.rows]
        has_pair = has_mark[self.marks]
        return Matches(
            self.documents[is_here],
            self.is_fully_judged[is_here],
            (np.cumsum(is_here) - 1)[self.rows[has_mark]],
            self.is_good[has_mark],
            self.places[has_pair],
            (np.cumsum(has_mark) - 1)[self.marks[has_pair]],
        )


@memoised(2)
def matches_of(counts: Counts, marks: Marks) -> Matches:
    """Only a document with a good keyword is judged. Any nonsense would keep rejected words off a list."""
    decisions = decisions_in(counts, marks.decided, marks.done)
    owners, places, met = _gold_in(counts, marks.gold)
    stands = ~np.isin(places, [cell for at in decisions.by_document for cell in _rejected(decisions, at)])
    # A gold keyword goes once every term that it meets is rejected.
    stays = np.ones(len(owners), bool)
    stays[met] = False
    stays[met[stands]] = True
    owners, places, met = owners[stays], places[stands], (np.cumsum(stays) - 1)[met[stands]]

    decided = _decided_cells(decisions, set(places.tolist()), marks.gold.keywords)
    pairs = [(cell, mark) for mark, (_, _, cells) in enumerate(decided, len(owners)) for cell in cells]
    more_places, more_met = np.array(pairs, np.intp).reshape(-1, 2).T
    is_good = np.array([True] * len(owners) + [good for _, good, _ in decided], bool)
    owners = np.append(owners, np.array([document for document, _, _ in decided], np.intp))
    documents, rows = np.unique(owners, return_inverse=True)
    is_fully_judged = np.isin(documents, [*marks.gold.keywords, *decisions.done])
    every = Matches(
        documents, is_fully_judged, rows, is_good, np.append(places, more_places), np.append(met, more_met)
    )
    return every.among(owners[is_good])


def _decided_cells(
    decisions: Decisions, gold: set[int], with_gold: Container[int]
) -> list[tuple[int, bool, set[int]]]:
    """Each decision's document, kind and cells. A good keyword without any is one that the formula misses."""
    found: list[tuple[int, bool, set[int]]] = []
    for document, own in decisions.kept.items():
        rejected = _rejected(decisions, document)
        found += [(document, False, {cell}) for cell in sorted(rejected)]
        taken: set[int] = set()
        for each in own:
            # A renamed keyword is right under either name.
            cells = {cell for cell in (each.cell, each.namesake) if cell is not None} - rejected
            # The gold may hold a word that is not counted, and must not miss it twice.
            if cells.isdisjoint(gold) and cells.isdisjoint(taken) and (cells or document not in with_gold):
                found.append((document, True, cells))
                taken |= cells
    return found


def _rejected(decisions: Decisions, document: int) -> set[int]:
    return {cell for cell, mark in decisions.by_cell(document).items() if not mark.is_good}


@memoised(1)
def _gold_in(counts: Counts, gold: Gold) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each keyword's document, and pairs of a cell with its stems and the keyword's number."""
    forms = (form for own in gold.keywords.values() for keyword in own for form in keyword)
    stems = keyword_stems(forms, counts.language, counts.options.tokens)
    owners: list[int] = []
    wanted: dict[tuple[int, Stems], int] = {}
    for document, own in gold.keywords.items():
        for keyword in own:
            if new := [key for form in keyword if (key := (document, stems[form])) not in wanted]:
                wanted |= dict.fromkeys(new, len(owners))
                owners.append(document)
    return np.array(owners, np.intp), *_places_of_stems(counts, wanted)


def _places_of_stems(counts: Counts, wanted: dict[tuple[int, Stems], int]) -> tuple[np.ndarray, np.ndarray]:
    width = counts.options.phrases
    wanted = {key: mark for key, mark in wanted.items() if len(key[1]) <= width}
    if not wanted:
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    number_of = {stem: n for n, stem in enumerate({stem for _, stems in wanted for stem in stems}, 1)}
    keys = [(at, *map(number_of.get, stems), *[0] * (width - len(stems))) for at, stems in wanted]

    cells = Cells.of_documents(counts, np.unique([at for at, _ in wanted]))
    units = counts.term_index.units[cells.terms].astype(np.intp)
    used = np.flatnonzero(np.bincount(units.ravel(), minlength=1)[1:]) + 1
    words = counts.vocabulary.commonest_forms(used)
    number_of_unit = np.zeros(units.max(initial=0) + 1, np.intp)
    number_of_unit[used] = [number_of.get(stem, -1) for stem in word_stems(words, counts.language)]
    numbered = number_of_unit[units]
    possible = np.flatnonzero((numbered >= 0).all(axis=1))
    candidates = pd.MultiIndex.from_arrays([cells.documents[possible], *numbered[possible].T])
    found = pd.MultiIndex.from_tuples(keys).get_indexer(candidates)
    return cells.places[possible[found >= 0]], np.array(list(wanted.values()))[found[found >= 0]]
