"""Word options as the nearest analyser that an engine has without plugins, and where the two part ways."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from wordheft.text.languages.catalogue import ELISIONS, ENDINGS, LANGUAGES
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.units.stop_entries import has_wildcard
from wordheft.text.word_options import WordOptions
from wordheft.text.word_rules import cut_words
from wordheft.wording import listed, plural

NAME = "wordheft"
# The Snowball stemmers that Lucene 10 has.
_STEMMED = "ar hy eu ca da nl en et fi fr de el hi hu id ga it lt ne no pt ro ru sr es sv ta tr yi"
_OTHER_VERSION = (
    "The engine's Snowball stemmer may be of another version, which stems a few words differently."
)
# Snowball 3 gave the name “dutch” to another algorithm, and Lucene 10 has the earlier one.
_OTHER_STEMS = {
    "nl": "The engine stems Dutch by another algorithm, so about 40% of common words get another stem "
    "and its ranking differs from wordheft's."
}
_UNSPACED_TOKENISERS = {"zh": "standard", "ja": "standard", "th": "thai"}
_PART = r"[\p{L}\p{Nl}\p{Nd}][\p{L}\p{Nl}\p{Nd}\p{M}]*+"
_PATTERNS = {
    "words": rf"{_PART}(?:(?:[-'_]|(?<=\d)[.,](?=\d)){_PART})*+",
    "sklearn": r"[\p{L}\p{N}_]{2,}",
}
_ADDRESS = r"(?i)(?:(?:https?|ftp)://|\bwww\.)\S+|(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)+"
# Any other option that is not at its default is reported as having no counterpart.
_CARRIED_OVER = {
    *("stop_words", "extra_stop_words", "kept_words", "language"),
    *("keep_case", "stem", "lemmas", "keep_numbers", "tokens"),
    # It changes only how a term is shown.
    "renames",
}


def analysis(normaliser: Normaliser) -> dict[str, Any]:
    """The index's `analysis` settings, with an analyser called `NAME`."""
    options = normaliser.options
    filters = {f"{NAME}_{name}": settings for name, settings in _filters(normaliser)}
    char_filters = {}
    if options.tokens == "words":
        char_filters = {
            f"{NAME}_apostrophes": _replacing("[’‘ʼ´]", "'"),
            f"{NAME}_addresses": _replacing(_ADDRESS, " "),
        }
    tokeniser: dict[str, Any] = {"type": "pattern", "pattern": _PATTERNS[options.tokens], "group": 0}
    if options.tokens == "words" and normaliser.language in _UNSPACED_TOKENISERS:
        tokeniser = {"type": _UNSPACED_TOKENISERS[normaliser.language]}
    analyser = {
        "type": "custom",
        "char_filter": list(char_filters),
        "tokenizer": NAME,
        "filter": list(filters),
    }
    return {
        "char_filter": char_filters,
        "tokenizer": {NAME: tokeniser},
        "filter": filters,
        "analyzer": {NAME: analyser},
    }


def _replacing(pattern: str, replacement: str = "") -> dict[str, Any]:
    return {"type": "pattern_replace", "pattern": pattern, "replacement": replacement}


def _filters(normaliser: Normaliser) -> Iterator[tuple[str, dict[str, Any]]]:
    options, language = normaliser.options, normaliser.language
    if not options.keep_case:
        is_turkish = language == "tr" and options.tokens == "words"
        yield "lowercase", {"type": "lowercase"} | ({"language": "turkish"} if is_turkish else {})
    if options.tokens == "words":
        if clitic := ELISIONS.get(str(language)) or ENDINGS.get(language):
            yield "clitics", _replacing(f"(?i){clitic.pattern}")
        if not options.keep_numbers:
            yield "numbers", _replacing(r"^\p{Nd}[\p{Nd}\p{P}]*$")
        yield "letters", _replacing(r"^[\p{L}&&[^\p{IsHan}\p{IsHiragana}\p{IsKatakana}\p{IsHangul}]]$")
        yield "emptied", {"type": "length", "min": 1}
    if stop_words := _stop_words(normaliser):
        yield "stop_words", {"type": "stop", "stopwords": stop_words, "ignore_case": options.keep_case}
    if _is_stemmed(normaliser):
        yield "stems", {"type": "snowball", "language": LANGUAGES[str(language)]}


def _is_stemmed(normaliser: Normaliser) -> bool:
    return (normaliser.options.stem or normaliser.options.lemmas) and normaliser.language in _STEMMED.split()


def _is_one_word(entry: str, normaliser: Normaliser) -> bool:
    # An engine takes an entry such as _english_ for the name of one of its own lists.
    return cut_words(entry, normaliser.options.tokens) == [entry] and not re.fullmatch("_.*_", entry)


def _stop_words(normaliser: Normaliser) -> list[str]:
    return sorted(
        entry
        for entry in normaliser.stop_words | normaliser.stop_list
        if _is_one_word(entry, normaliser) and not has_wildcard(entry)
    )


def differences(normaliser: Normaliser) -> Iterator[str]:
    options, default = normaliser.options, WordOptions()
    lacking = [
        field.name
        for field in fields(WordOptions)
        if field.name not in _CARRIED_OVER and getattr(options, field.name) != getattr(default, field.name)
    ]
    if lacking:
        yield (
            f"The analyser cannot express the word option{'s' * (len(lacking) > 1)} {listed(lacking)}, "
            "so the engine counts other terms than wordheft does."
        )
    if entries := [
        entry.listed for entry in normaliser.own_entries if entry.has_wildcard or len(entry.words) > 1
    ]:
        yield (
            f"An engine's stop list holds only whole, single words, so it lacks "
            f"{plural(len(entries), 'entry', 'entries')} of yours, such as “{entries[0]}”."
        )
    if normaliser.has_roots and normaliser.own_entries:
        yield "In the engine, a stop word of your own stops only that very form of the word."
    if (options.stem or options.lemmas) and not _is_stemmed(normaliser):
        yield "An engine has no Snowball stemmer for this language, so word forms stay apart."
    elif options.lemmas:
        yield "An engine has no dictionary of lemmas, so stems take their place."
    elif options.stem:
        yield _OTHER_STEMS.get(str(normaliser.language), _OTHER_VERSION)
    if options.tokens == "words" and normaliser.language in _UNSPACED_TOKENISERS:
        yield (
            f"The engine cuts {LANGUAGES[normaliser.language]} differently; "
            "the icu_tokenizer of its analysis-icu plugin comes closer."
        )
    elif options.tokens == "words":
        yield (
            "The analyser has wordheft's main rules for words, but not the finer ones, such as those for "
            "abbreviations, spelling variants, acronyms that look like stop words, and words broken across "
            "lines."
        )
