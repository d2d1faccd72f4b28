"""The term of a typed word, the terms of a query, and terms that are spelled nearly like a word."""

from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from wordheft.counting.arrays import letter_pairs, strings
from wordheft.counting.counts import Counts
from wordheft.counting.cutting.rules import BREAK, TOUCHING, cut
from wordheft.counting.finding.typed import classified, cut_typed, readings
from wordheft.counting.units.spelling import Kind

_NEAR_SPELLINGS = 5
_CANDIDATES = 100


@dataclass(frozen=True)
class Lookup:
    typed: str
    term: int | None


def look_up(counts: Counts, text: str, document: int | None = None) -> Lookup:
    """Unlike `Counts.find`, this does not take the pronoun "who" for WHO."""
    text, term = text.strip(), counts.find(text, document)
    is_meant = term is not None and _is_content(counts, counts._words_of(text), document)
    return Lookup(text, term if is_meant else None)


def _is_content(counts: Counts, words: list[str], document: int | None = None) -> bool:
    vocabulary = counts._vocabulary
    spellings = vocabulary.spellings if document is None else [vocabulary.spelling_of(document)]
    kinds = ([kind for _, kind in classified(vocabulary, words, spelling)] for spelling in spellings)
    return any(each[0] == each[-1] == Kind.CONTENT for each in kinds)


def query_terms(counts: Counts, query: str) -> list[Lookup]:
    """Each word of a query, repeats included, and then those of its phrases that are terms."""
    vocabulary = counts._vocabulary
    words, gaps = cut(counts.as_counted(query), vocabulary.stream.cutting)

    def looked_up(start: int, stop: int) -> Lookup:
        typed = "".join(words[n] if gaps[n] == TOUCHING else f" {words[n]}" for n in range(start, stop))
        terms = counts._terms_of(words[start:stop]) if _is_content(counts, words[start:stop]) else []
        return Lookup(typed.strip(), terms[0] if terms else None)

    # Where each word starts. A phrase that is merged by hand is one word.
    edges = vocabulary.merges.edges(vocabulary.spelling.classify_typed(words)) if vocabulary.merges else []
    edges = edges or list(range(len(words) + 1))
    lookups = [looked_up(edges[n], edges[n + 1]) for n in range(len(edges) - 1)]
    for n, start in enumerate(edges):
        for last, stop in zip(edges[n + 1 :], edges[n + 2 : n + counts.options.phrases + 1], strict=False):
            if gaps[last] == BREAK:
                break
            if (phrase := looked_up(start, stop)).term is not None:
                lookups.append(phrase)
    return lookups


def near_spellings(counts: Counts, text: str, is_lacking: bool = True) -> tuple[str, ...]:
    """The terms that one gets by respelling the first word that the corpus lacks, or just the first."""
    vocabulary = counts._vocabulary
    words = cut_typed(vocabulary, text)[0]
    lacking = next((n for n, word in enumerate(words) if not (is_lacking and _occurs(counts, word))), None)
    if lacking is None:
        return ()
    wanted = vocabulary.spelling.fold(words[lacking])
    # Shared letter pairs pick a few candidates out of all the words, and difflib ranks only those.
    own, others = letter_pairs(strings([wanted])), vocabulary.letter_pairs
    likeness = np.bitwise_count(own & others) / np.bitwise_count(own | others)
    candidates = np.argpartition(-likeness, min(_CANDIDATES, len(likeness) - 1))[:_CANDIDATES]
    folded, written = (each.take(candidates).to_pylist() for each in (vocabulary.folded, vocabulary.words))
    terms = (
        term
        for match in get_close_matches(wanted, set(folded), n=4 * _NEAR_SPELLINGS, cutoff=0.7)
        for word, spelling in zip(written, folded, strict=True)
        if spelling == match
        for term in counts._terms_of([*words[:lacking], word, *words[lacking + 1 :]])
    )
    return tuple(counts.spellings(list(dict.fromkeys(terms))[:_NEAR_SPELLINGS]))


def _occurs(counts: Counts, word: str) -> bool:
    """A selection's vocabulary also knows the words of the documents that it leaves out."""
    vocabulary = counts._vocabulary
    units = [units[0] for units in readings(vocabulary, [word]) if units[0]]
    return bool(vocabulary.frequency()[vocabulary.commonest_word[units]].any())
