"""What a wildcard stands for, and wildcards that a corpus calls for."""

from collections import Counter
from itertools import takewhile

import numpy as np
import regex

from wordheft.arrays import matching
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import MOST_FITTING_TERMS, TermLookup
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.lookup.typed import fitted_words
from wordheft.errors import WordheftError
from wordheft.memo import memoised
from wordheft.text.units.stop_entries import has_wildcard, stop_entry
from wordheft.wording import plural, quoted

# Ticket and order numbers, such as INC00123.
_CODE = r"^(\p{L}{1,10}[-_]?)\d{3}"
_FEWEST_CODES, _MOST_SUGGESTED = 10, 3


@memoised(32)
def words_fitting(counts: Counts, entry: str) -> list[str] | None:
    """The corpus's words that a one-word wildcard fits, the commonest first; None for any other entry."""
    vocabulary = counts.vocabulary
    words = stop_entry(entry, counts.options.cutting).words
    if len(words) != 1 or not has_wildcard(words[0]):
        return None
    frequency = vocabulary.frequency()
    found = fitted_words(vocabulary, words[0], vocabulary.normaliser)
    found = found[frequency[found] > 0]
    return list(
        dict.fromkeys(vocabulary.words.take(found[np.argsort(-frequency[found], kind="stable")]).to_pylist())
    )


def wildcard_sentence(counts: Counts, text: str) -> str:
    """For a place that explains the score of one term."""
    names = term_names(counts).shown(TermLookup(counts).find_all(text))
    if len(names) < 2:
        return f"“{text}” fits only the term “{names[0]}”." if names else f"“{text}” fits no counted term."
    return f"“{text}” fits {plural(len(names), 'term')}, each with a score of its own: {quoted(names, 5)}."


def why_unusable(counts: Counts, text: str) -> str:
    """Completes “<wildcard> …”, for one that a search or a merge cannot take."""
    if not (n_terms := len(TermLookup(counts).find_all(text))):
        return "fits no counted term"
    return f"fits {n_terms:,} terms, and at most {MOST_FITTING_TERMS} can be taken, so type more of the word"


def check_not_too_wide(counts: Counts, text: str) -> None:
    if len(TermLookup(counts).find_all(text)) > MOST_FITTING_TERMS:
        raise WordheftError(f"“{text}” {why_unusable(counts, text)}.")


@memoised(1)
def suggested_wildcards(counts: Counts) -> list[str]:
    """One for each large family of codes that is still counted."""
    vocabulary, code = counts.vocabulary, regex.compile(_CODE)
    is_code = matching(vocabulary.folded, _CODE) & vocabulary.is_content[vocabulary.unit_of]
    codes = set(vocabulary.folded.filter(is_code).to_pylist())
    families = Counter(found[1] for found in map(code.match, codes) if found)
    wildcards = []
    for letters, size in families.most_common(_MOST_SUGGESTED):
        members = [each for each in codes if (found := code.match(each)) and found[1] == letters]
        # "inc*" would take "income" too, where "inc0*" does not.
        shared = takewhile(lambda column: len(set(column)) == 1, zip(*members, strict=False))
        for wildcard in (
            (f"{letters}*", "".join(column[0] for column in shared) + "*") if size >= _FEWEST_CODES else ()
        ):
            fitted = words_fitting(counts, wildcard)
            if fitted and all(any(map(str.isdigit, word)) for word in fitted):
                wildcards.append(wildcard)
                break
    return wildcards
