"""From a corpus to the counts of its words and phrases.

Four names carry the way there:

- A *piece* is what stands between blanks, such as `(Ferries,`. Only the distinct ones are ever cut.
- A *word* is a word as it is written: `Ferries`.
- A *unit* is all the words that count as one, such as `Ferries`, `ferry` and `ferry's`. They share a key:
  the word itself in lower case, its stem or dictionary form, or the name of a merge made by hand.
- A *term* is a column of the counts: a unit, or a phrase of several, that no filter has taken out.

The folders follow that way: `leave_out` and `cutting` give the words, `units` groups them, and the files
here count them as terms. `measures`, `references` and `finding` then work on the counts.
"""

from wordheft.counting.counts import Counts, count, count_with
from wordheft.counting.cutting.rules import cut_words
from wordheft.counting.finding.absence import Absence, Cause, cure, why_missing
from wordheft.counting.finding.lookup import Lookup, look_up, near_spellings, query_terms
from wordheft.counting.finding.places import commonest_words, positions, spans
from wordheft.counting.languages import LANGUAGES, has_lemmas, has_stemmer, stop_list
from wordheft.counting.options import WordOptions, parse_stop_list, word_options

__all__ = [
    "LANGUAGES",
    "Absence",
    "Cause",
    "Counts",
    "Lookup",
    "WordOptions",
    "commonest_words",
    "count",
    "count_with",
    "cure",
    "cut_words",
    "has_lemmas",
    "has_stemmer",
    "look_up",
    "near_spellings",
    "parse_stop_list",
    "positions",
    "query_terms",
    "spans",
    "stop_list",
    "why_missing",
    "word_options",
]
