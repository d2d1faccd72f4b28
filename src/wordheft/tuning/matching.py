"""Marks, which are text, become cells of the count matrix, whatever their letter case and inflection."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.memo import memoised
from wordheft.scoring.cells import Cells
from wordheft.text.languages.catalogue import ELISIONS, ENDINGS
from wordheft.text.languages.word_forms import has_stemmer, plain_stems
from wordheft.text.word_rules import cut_words, fold

Stems = tuple[str, ...]
# Keywords, each in its accepted forms.
Gold = tuple[tuple[str, ...], ...]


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
    has_gold: np.ndarray
    # For each mark, whether or not it occurs: its document's place in `documents`, and its kind.
    rows: np.ndarray
    is_good: np.ndarray
    # Pairs of a place in the matrix's data and the mark that it meets.
    places: np.ndarray
    marks: np.ndarray


def match(
    counts: Counts,
    documents: np.ndarray,
    gold: Mapping[int, Gold],
    clicks: Mapping[int, Mapping[str, bool]],
) -> Matches:
    """Gold meets every term with its stems, and a click meets the one term that it is counted under."""
    numbers = documents.tolist()
    forms = (form for at in numbers for keyword in gold.get(at, ()) for form in keyword)
    stems = _known_stems(counts)
    stems |= keyword_stems(set(forms).difference(stems), counts.language, counts.options.tokens)
    rows: list[int] = []
    wanted: dict[tuple[int, Stems], int] = {}
    for row, document in enumerate(numbers):
        for keyword in gold.get(document, ()):
            if new := [key for form in keyword if (key := (document, stems[form])) not in wanted]:
                wanted |= dict.fromkeys(new, len(rows))
                rows.append(row)
    places, marks = _places_of_stems(counts, wanted)
    is_good, met_by_gold = [True] * len(rows), set(places.tolist())
    clicked: dict[int, int] = {}
    for row, document in enumerate(numbers):
        for place, good in _clicked_places(counts, document, clicks.get(document, {})):
            if place not in met_by_gold:
                clicked |= {place: len(rows)} if place >= 0 else {}
                rows.append(row)
                is_good.append(good)
    return Matches(
        documents,
        np.array([document in gold for document in numbers], bool),
        np.array(rows, np.intp),
        np.array(is_good, bool),
        np.concatenate([places, np.array(list(clicked), np.intp)]),
        np.concatenate([marks, np.array(list(clicked.values()), np.intp)]),
    )


@memoised(1)
def _known_stems(counts: Counts) -> dict[str, Stems]:
    """Filled as gold is met, so that a click does not cut it all again."""
    return {}


def _clicked_places(counts: Counts, document: int, clicks: Mapping[str, bool]) -> list[tuple[int, bool]]:
    """Each mark's place, or -1 where the word is no term of the document under these word options."""
    start, stop = counts.matrix.indptr[document : document + 2].tolist()
    terms = counts.matrix.indices[start:stop]
    latest: dict[int | str, tuple[int, bool]] = {}
    for word, good in clicks.items():
        term = TermLookup(counts).find(word, document)
        at = np.flatnonzero(terms == (-1 if term is None else term))
        latest[word if term is None else term] = (start + int(at[0]) if len(at) else -1, good)
    return list(latest.values())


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
    return np.asarray(cells.where)[possible[found >= 0]], np.array(list(wanted.values()))[found[found >= 0]]
