"""From a corpus to the counts of its words and phrases."""

from wordheft.counting.counts import Counts, count, count_with
from wordheft.counting.languages import LANGUAGES, has_lemmas, has_stemmer, stop_list
from wordheft.counting.lookup import Fate, Lookup, look_up, query_terms
from wordheft.counting.options import WordOptions, parse_stop_list, word_options
from wordheft.counting.places import commonest_words, positions, spans
from wordheft.counting.rules import cut_words

__all__ = [
    "LANGUAGES",
    "Counts",
    "Fate",
    "Lookup",
    "WordOptions",
    "commonest_words",
    "count",
    "count_with",
    "cut_words",
    "has_lemmas",
    "has_stemmer",
    "look_up",
    "parse_stop_list",
    "positions",
    "query_terms",
    "spans",
    "stop_list",
    "word_options",
]
