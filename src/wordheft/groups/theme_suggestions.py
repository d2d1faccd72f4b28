"""Words of the corpus to add to a theme, or to start another from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from wordheft.arrays import to_numpy
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.kindred_words import kindred_words
from wordheft.counts.lookup.places import documents_holding, holders_of_each
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.lookup.theme import MOST_THEMES, Theme
from wordheft.groups.theme_company import Company, company_of, stretches_of
from wordheft.groups.theme_shares import without_theme
from wordheft.memo import memoised
from wordheft.ranking.hiding import is_hidden
from wordheft.ranking.listing import ListOptions
from wordheft.ranking.ranking import EVERYTHING

MOST_SUGGESTED = 12
# Forms leave room for other words. More are tried than are shown, since some turn out to add nothing.
_MOST_FORMS, _MOST_TRIED = 7, 24
# Of a long theme, only the latest words have their forms sought.
_MOST_VARIED = 20
_LEAST_ALIKE, _LEAST_TIE, _FEWEST_USES = 0.2, 0.2, 4
# A stretch with so many other terms counts in full as talk about something.
_FULL_STRETCH = 10


@dataclass(frozen=True)
class SuggestedWord:
    word: str
    # The documents that hold it and do not have the theme yet or, for a new theme, have none.
    adds: int
    # Whether it is another form or spelling of one of the theme's words.
    is_form: bool = False


@memoised(MOST_THEMES)
def suggested_words(counts: Counts, words: tuple[str, ...]) -> list[SuggestedWord]:
    """Other forms and spellings of a theme's words, and then words that keep it company."""
    parts = {part for word in words for part in (word, *word.split())}
    own = [term for part in parts for term in TermLookup(counts).find_all(part)]
    company = company_of(counts, words, own)
    forms, tied = _forms(counts, words[-_MOST_VARIED:], own, company), _tied(counts, own, company)
    adds = _adding(counts, [*forms, *tied], ~documents_holding(counts, *words))
    first = sorted((word for word in adds if word in forms), key=lambda word: -adds[word])
    others = [word for word in adds if word not in forms]
    shown = first[: max(_MOST_FORMS, MOST_SUGGESTED - len(others))] + others
    return [SuggestedWord(word, adds[word], word in forms) for word in shown[:MOST_SUGGESTED]]


def _forms(counts: Counts, words: tuple[str, ...], own: list[int], company: Company) -> list[str]:
    lookup, kindred = TermLookup(counts), kindred_words(counts)
    terms, phrases = set[int](), list[str]()
    for word in words:
        if lookup.is_wildcard(word):
            singles = kindred.folded.take(np.array(lookup.find_all(word)[:2], int)).to_pylist()
        else:
            parts = list(map(counts.vocabulary.normaliser.fold, lookup.words(word)))
            singles = parts if len(parts) == 1 else []
            phrases += _phrase_forms(counts, parts)
        for single in filter(None, singles):
            # Only its company tells that “baggage” belongs with “bag”, and “bagel” does not.
            near = kindred.starting(single[: max(len(single) - 2, 4)])
            near = near[company.alike[near] > _LEAST_ALIKE]
            terms.update(kindred.forms(single), kindred.compounds(single))
            terms.update(kindred.misspellings(single), near.tolist())
    return _most_widespread(counts, terms.difference(own), _MOST_TRIED) + phrases


def _phrase_forms(counts: Counts, words: list[str]) -> Iterator[str]:
    """“login” as “log in”, and “log in” as “login” and as “logged in”."""
    if len(words) == 1:
        yield from (f"{words[0][:n]} {words[0][n:]}" for n in range(3, min(len(words[0]), 20) - 1))
    elif 1 < len(words) <= 3:
        yield from ("".join(words), "-".join(words))
        for n, word in enumerate(words):
            forms = _most_widespread(counts, kindred_words(counts).forms(word), 4)
            yield from (" ".join([*words[:n], form, *words[n + 1 :]]) for form in forms if form != word)


def _tied(counts: Counts, own: list[int], company: Company) -> list[str]:
    uses = stretches_of(counts).uses
    ties = company.alike * (1 + company.beside)
    ties *= ties > _LEAST_ALIKE
    # Everyday words, such as “said” and “trying”, go with anything.
    ties *= np.clip(kindred_words(counts).rarity - 3, 0.1, 2) / 2
    # A word matters more as it gets commoner, until it would swamp the theme.
    ties *= np.log10(np.clip(uses, 1, 100)) * np.minimum(company.n_stretches / np.maximum(uses, 1), 1)
    ties[own] = 0
    return _best(counts, ties * (uses >= _FEWEST_USES) * (ties > _LEAST_TIE), _MOST_TRIED)


@memoised(4)
def unthemed_words(
    counts: Counts, themes: tuple[Theme, ...], listing: ListOptions = EVERYTHING
) -> list[SuggestedWord]:
    """What the documents without a theme talk about, the most widespread first."""
    lacks, stretches = without_theme(counts, themes), stretches_of(counts)
    is_counted = np.repeat(lacks, np.diff(stretches.starts))
    uses = stretches.sums(is_counted)
    # “Good app” is about nothing, so a word weighs by how much is said around it.
    said = stretches.sums(is_counted * np.minimum(stretches.sizes / _FULL_STRETCH, 1) ** 2)
    scores = uses * (said / np.maximum(uses, 1)) ** 2
    # And by how much commoner it is than in everyday language, though one in every document tells nothing.
    rates = np.maximum(uses, 1) / max(counts.n_words[lacks & stretches.is_sampled].sum(), 1)
    scores *= np.clip(np.log10(rates) + kindred_words(counts).rarity - 0.5, 0.01, 1.2)
    scores *= (1 - counts.df / (len(lacks) + 1)) * ~is_hidden(counts, listing)
    adds = _adding(counts, _best(counts, scores, MOST_SUGGESTED), lacks)
    return [SuggestedWord(word, adds[word]) for word in sorted(adds, key=lambda word: -adds[word])]


def _most_widespread(counts: Counts, terms: Iterable[int], most: int) -> list[str]:
    return term_names(counts).written(sorted(terms, key=lambda term: (-counts.df[term], term))[:most])


def _best(counts: Counts, scores: np.ndarray, most: int) -> list[str]:
    """One form of each word, and none of two Latin letters, such as “ur”."""
    kindred, terms = kindred_words(counts), np.flatnonzero(scores > 0)
    terms = terms[to_numpy(pc.binary_length(kindred.folded.take(terms))) > 2]
    terms = terms[np.argsort(-scores[terms], kind="stable")[: 3 * most]]
    of_stem: dict[str, int] = {}
    for term, stem in zip(terms.tolist(), kindred.stems(kindred.folded.take(terms).to_pylist()), strict=True):
        of_stem.setdefault(stem, term)
    return term_names(counts).written(list(of_stem.values())[:most])


def _adding(counts: Counts, words: list[str], is_new: np.ndarray) -> dict[str, int]:
    """Those of these words that some of the new documents hold, with how many do."""
    adds = (int(is_new[documents].sum()) for documents in holders_of_each(counts, *words))
    return {word: number for word, number in zip(words, adds, strict=True) if number}
