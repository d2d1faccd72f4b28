"""The term of a typed word, the terms of a query, and terms that are spelled nearly like a word."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import compress, pairwise

import numpy as np
import regex

from wordheft.arrays import letter_pairs, strings
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.denials import are_denials, denials_of
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.lookup.typed import (
    classified,
    cut_typed,
    is_wildcard,
    readings,
    terms_fitting,
    terms_of_words,
    typed_words,
)
from wordheft.text.units.negations import negation_pattern
from wordheft.text.units.normaliser import Normaliser, WordKind
from wordheft.text.word_rules import BREAK, TOUCHING, cut

_NEAR_SPELLINGS = 5
_CANDIDATES = 100
_SIGN = regex.compile(r"[\p{S}%‰§]")
# That a wildcard may stand for in a search or a merge.
MOST_FITTING_TERMS = 100
# The start and stop of some words of a query.
_Span = tuple[int, int]


@dataclass(frozen=True)
class TermLookup:
    """Finds a typed word or phrase among the terms, in any of its forms or by the name that it was given."""

    counts: Counts

    def find(self, text: str, document: int | None = None) -> int | None:
        """The term that it is counted under; in a mixed corpus, in that document. A wildcard has none."""
        return None if self.is_wildcard(text) else next(iter(self.find_all(text, document)), None)

    def find_all(self, text: str, document: int | None = None) -> list[int]:
        """All that it stands for: a wildcard fits many, and two languages may give a word different stems."""
        if self.is_wildcard(text):
            return terms_fitting(self.counts, text)
        terms, names = terms_of_words(self.counts, self.words(text), document), term_names(self.counts)
        return sorted(terms, key=lambda term: names.shown([term]) != [text]) if len(terms) > 1 else terms

    def is_wildcard(self, text: str) -> bool:
        return is_wildcard(self.counts.vocabulary, term_names(self.counts).original(text))

    def words(self, text: str) -> list[str]:
        return typed_words(self.counts, term_names(self.counts).original(text))

    def without_signs(self, text: str) -> str | None:
        """What is sought, if signs are dropped: “100” for “$100”, and “” for an emoji."""
        sought = " ".join(self.words(text))
        is_cut = any(sign not in sought for sign in _SIGN.findall(text))
        return sought if is_cut and not self.is_wildcard(text) else None

    def units(self, text: str, document: int | None = None) -> list[list[int]]:
        """In the document's language, or in each language of the corpus with the main one first."""
        return readings(self.counts.vocabulary, self.words(text), document)


@dataclass(frozen=True)
class TypedTerm:
    typed: str
    term: int | None


def look_up(counts: Counts, text: str, document: int | None = None) -> TypedTerm:
    """Unlike `TermLookup.find`, this does not take the pronoun "who" for WHO."""
    text, term = text.strip(), TermLookup(counts).find(text, document)
    is_meant = term is not None and _may_be_term(counts, TermLookup(counts).words(text), document)
    return TypedTerm(text, term if is_meant else None)


def _may_be_term(counts: Counts, words: list[str], document: int | None = None) -> bool:
    vocabulary = counts.vocabulary
    normalisers = vocabulary.normalisers if document is None else [vocabulary.normaliser_of(document)]

    def fits(normaliser: Normaliser) -> bool:
        found = classified(vocabulary, words, normaliser)
        return all(
            kind == WordKind.CONTENT
            or (len(found) > 1 and re.search(negation_pattern(normaliser), key, re.I))
            for key, kind in (found[0], found[-1])
        )

    return any(map(fits, normalisers))


def query_terms(counts: Counts, query: str) -> list[TypedTerm]:
    """Each word of a query, repeats included, its phrases that are terms, and what its wildcards fit."""
    plain, fitted = term_names(counts).original(query), []
    for piece in plain.split():
        if is_wildcard(counts.vocabulary, piece) and not _is_name_with_star(counts, piece):
            terms = terms_fitting(counts, piece)
            is_usable = 0 < len(terms) <= MOST_FITTING_TERMS
            fitted += [TypedTerm(piece, term) for term in terms] if is_usable else [TypedTerm(piece, None)]
            # The full stop keeps its neighbours from making a phrase.
            plain = re.sub(rf"(?<!\S){re.escape(piece)}(?!\S)", ".", plain, count=1)
    return _plain_query_terms(counts, plain) + fitted


def _is_name_with_star(counts: Counts, piece: str) -> bool:
    """Such as the gene HLA-B*27, which is cut into words in a query as it is in the documents."""
    return bool(re.search(r"\w\*\d", piece)) and not terms_fitting(counts, piece)


def _plain_query_terms(counts: Counts, query: str) -> list[TypedTerm]:
    vocabulary = counts.vocabulary
    words, gaps = cut(query, vocabulary.stream.cutting)

    def looked_up(start: int, stop: int) -> TypedTerm:
        typed = "".join(words[n] if gaps[n] == TOUCHING else f" {words[n]}" for n in range(start, stop))
        terms = terms_of_words(counts, words[start:stop]) if _may_be_term(counts, words[start:stop]) else []
        return TypedTerm(typed.strip(), terms[0] if terms else None)

    # Where each word starts. A phrase that is merged by hand is one word.
    edges = vocabulary.merges.edges(vocabulary.normaliser.classify_typed(words)) if vocabulary.merges else []
    edges = edges or list(range(len(words) + 1))
    lookups = {span: looked_up(*span) for span in pairwise(edges)}
    denied = []
    for n, start in enumerate(edges):
        for last, stop in zip(edges[n:], edges[n + 1 : n + counts.options.phrases + 1], strict=False):
            if last > start and gaps[last] == BREAK:
                break
            if (phrase := lookups.get((start, stop)) or looked_up(start, stop)).term is not None:
                lookups[start, stop] = phrase
            # Whoever looks for hot water also wants to hear that there is none.
            for units in readings(vocabulary, words[start:stop]) if counts.options.phrases > 1 else ():
                denied += [
                    ((start, stop), TypedTerm(phrase.typed, term)) for term in denials_of(counts, units)
                ]
    return _without_reversals(counts, lookups, denied)


def _without_reversals(
    counts: Counts, lookups: dict[_Span, TypedTerm], denied: list[tuple[_Span, TypedTerm]]
) -> list[TypedTerm]:
    """A query for "not clean" asks for neither word by itself. A word that is found denied is not missing."""
    known = {span: each.term for span, each in lookups.items() if each.term is not None}
    denials = list(compress(known, are_denials(counts, np.array(list(known.values()), np.intp))))
    found_denied = {span for span, _ in denied}
    kept = [
        each
        for span, each in lookups.items()
        if span in denials or not any(start <= span[0] and span[1] <= stop for start, stop in denials)
        if span in known or span not in found_denied
    ]
    asked = {each.term for each in kept}
    return kept + list({each.term: each for _, each in denied if each.term not in asked}.values())


def near_spellings(counts: Counts, text: str, is_lacking: bool = True) -> tuple[str, ...]:
    """The terms that one gets by respelling the first word that the corpus lacks, or just the first."""
    vocabulary = counts.vocabulary
    words = cut_typed(vocabulary, text)[0]
    lacking = next((n for n, word in enumerate(words) if not (is_lacking and _occurs(counts, word))), None)
    if lacking is None:
        return ()
    wanted = vocabulary.normaliser.fold(words[lacking])
    # Shared letter pairs pick a few candidates out of all the words, and difflib ranks only those.
    own, others = letter_pairs(strings([wanted])), vocabulary.letter_pairs
    likeness = np.bitwise_count(own & others) / np.bitwise_count(own | others)
    candidates = np.argpartition(-likeness, min(_CANDIDATES, len(likeness) - 1))[:_CANDIDATES]
    folded, written = (each.take(candidates).to_pylist() for each in (vocabulary.folded, vocabulary.words))
    terms = (
        term
        for match in get_close_matches(wanted, set(folded), n=4 * _NEAR_SPELLINGS, cutoff=0.7)
        for word, lowered in zip(written, folded, strict=True)
        if lowered == match
        for term in terms_of_words(counts, [*words[:lacking], word, *words[lacking + 1 :]])
    )
    return tuple(term_names(counts).shown(list(dict.fromkeys(terms))[:_NEAR_SPELLINGS]))


def _occurs(counts: Counts, word: str) -> bool:
    """A selection's vocabulary also knows the words of the documents that it leaves out."""
    vocabulary = counts.vocabulary
    units = [units[0] for units in readings(vocabulary, [word]) if units[0]]
    return bool(vocabulary.frequency()[vocabulary.commonest_word[units]].any())
