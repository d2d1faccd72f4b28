"""What is known about each language, and how a text's language is told."""

from wordheft.counting.languages.catalogue import (
    ELISIONS,
    ENDINGS,
    LANGUAGES,
    language_code,
    lists_holding,
    stop_list,
)
from wordheft.counting.languages.roots import has_lemmas, has_stemmer, lemmas_of, stems_of

__all__ = [
    "ELISIONS",
    "ENDINGS",
    "LANGUAGES",
    "has_lemmas",
    "has_stemmer",
    "language_code",
    "lemmas_of",
    "lists_holding",
    "stems_of",
    "stop_list",
]
