"""What the user should know about the languages of a corpus."""

import numpy as np

from wordheft.counting.cutting.document_languages import corpus_sample
from wordheft.counting.languages import LANGUAGES, stop_list
from wordheft.counting.languages.detection import foreign_language
from wordheft.counting.languages.korean import knows_particles
from wordheft.counting.units.spelling import Spelling
from wordheft.counting.units.vocabulary import Vocabulary
from wordheft.wording import listed, plural


def documents_by_language(vocabulary: Vocabulary) -> dict[Spelling, int]:
    """The commonest first."""
    sizes = np.bincount(vocabulary.stream.language_numbers)
    return {vocabulary.spellings[n]: int(sizes[n]) for n in np.argsort(-sizes, kind="stable") if sizes[n]}


def language_notes(vocabulary: Vocabulary) -> list[str]:
    sizes, options = documents_by_language(vocabulary), vocabulary.spelling.options
    merges_forms = options.stem or options.lemmas
    notes = []
    if len(sizes) > 1 and (options.stop_words == "auto" or merges_forms):
        shares = [
            f"{plural(size, 'document') if n == 0 else f'{size:,}'} as "
            + LANGUAGES.get(spelling.language or "", "of no known language")
            for n, (spelling, size) in enumerate(sizes.items())
        ]
        notes.append(
            f"The languages are mixed, so each document gets the word rules of its own: {listed(shares)}. "
            "Choose a language to treat them all alike."
        )
    for spelling in sizes:
        notes += _about(spelling) if spelling.language else _about_unknown(vocabulary, len(sizes) > 1)
    return list(dict.fromkeys(notes))


def _about_unknown(vocabulary: Vocabulary, is_mixed: bool) -> list[str]:
    options = vocabulary.spelling.options
    lacking = {
        "no stop list applies": options.stop_words == "auto",
        "no word forms are merged": options.stem or options.lemmas,
    }
    if not (effects := " and ".join(effect for effect, applies in lacking.items() if applies)):
        return []
    if is_mixed:
        return [f"Where the language could not be told, {effects}."]
    if name := foreign_language(corpus_sample(vocabulary.stream.pieces)):
        return [f"The language could not be told as one on offer (it may be {name}), so {effects}."]
    return [f"The language could not be told, so {effects}; choose it to change that."]


def _about(spelling: Spelling) -> list[str]:
    options, name, notes = spelling.options, LANGUAGES[str(spelling.language)], []
    if options.stem and not spelling.has_roots:
        notes.append(f"There is no stemmer for {name}, so none of its words is stemmed.")
    elif options.lemmas and not spelling.has_lemmas:
        instead = "its words are merged by their stems" if spelling.has_roots else "its word forms stay apart"
        notes.append(f"There is no dictionary for {name}, so {instead}.")
    if spelling.list_language and not stop_list(spelling.list_language):
        notes.append(f"There is no stop list for {LANGUAGES[spelling.list_language]}; you can add your own.")
    if spelling.language == "ko" and options.tokens == "words" and not knows_particles():
        notes.append(
            "Korean particles stay on their words, so one noun counts as several; "
            "to take them off, start with “uv run --extra korean wordheft”, or install mecab-ko with pip."
        )
    return notes
