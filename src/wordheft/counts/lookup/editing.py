"""Merge and rename by hand: from what the user sees in a list to new word options."""

from dataclasses import replace

from wordheft.counts.counts import Counts
from wordheft.counts.lookup.places import hits_of
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.lookup.typed import readings, terms_of_words, typed_words
from wordheft.counts.lookup.wildcards import check_not_too_wide, wildcard_sentence
from wordheft.errors import WordheftError
from wordheft.text.word_options import WordOptions


def merge_of(counts: Counts, text: str) -> tuple[str, ...]:
    """The merge that a word or phrase is a member of, in whatever form; empty if there is none."""
    if not counts.options.merges:
        return ()
    units = TermLookup(counts).units(text)[0]
    if len(units) != 1 or not units[0]:
        return ()
    is_its = (
        readings(counts.vocabulary, typed_words(counts, group[0]))[0] == units
        for group in counts.options.merges
    )
    return next((group for group, fits in zip(counts.options.merges, is_its, strict=True) if fits), ())


def merged(counts: Counts, text: str, other: str) -> WordOptions:
    """With `other` counted as `text` from now on."""
    if not len(hits_of(counts.whole, other)):
        # Texts that are joined are filtered as they are read, so the others may have it.
        advice = "" if counts.whole.corpus.filters else "; check its spelling"
        raise WordheftError(f"“{other}” never occurs as a word or phrase here{advice}.")
    by_units: dict[tuple[int, ...], tuple[str, ...]] = {}
    for each in (*_spelled_out(counts, text), *_spelled_out(counts, other)):
        units = tuple(unit for reading in TermLookup(counts).units(each) for unit in reading)
        by_units.setdefault(units, merge_of(counts, each) or (_as_written(counts, each),))
    own, *further = by_units.values()
    if not further:
        raise WordheftError(f"“{other}” is counted as “{text}” already.")
    theirs = tuple(member for group in further for member in group)
    others = [group for group in counts.options.merges if group not in by_units.values()]
    # The other word's new name would otherwise pass to the merged term.
    renames = [pair for pair in counts.options.renames if pair[0] not in theirs]
    return replace(counts.options, merges=(*others, own + theirs), renames=tuple(renames))


def _spelled_out(counts: Counts, text: str) -> list[str]:
    """A merge lists its members, so a wildcard gives way to the terms that it fits now."""
    if not TermLookup(counts).is_wildcard(text):
        return [text]
    check_not_too_wide(counts.whole, text)
    if terms := TermLookup(counts.whole).find_all(text):
        return term_names(counts.whole).written(terms)
    raise WordheftError(wildcard_sentence(counts.whole, text))


def renamed(counts: Counts, text: str, name: str) -> WordOptions:
    """With the term of `text` shown by this name, or by its own spelling again if the name is blank."""
    terms, name = TermLookup(counts).find_all(text), " ".join(name.split())
    if set(TermLookup(counts).find_all(name)) - set(terms):
        raise WordheftError(f"“{name}” is a term of its own; merge the two, or choose another name.")
    others = [
        pair
        for pair in counts.options.renames
        if not set(terms_of_words(counts, typed_words(counts, pair[0]))) & set(terms)
    ]
    return replace(counts.options, renames=(*others, *[(_as_written(counts, text), name)] * bool(name)))


def _as_written(counts: Counts, text: str) -> str:
    term = TermLookup(counts).find(text)
    return term_names(counts).original(text) if term is None else term_names(counts).written([term])[0]
