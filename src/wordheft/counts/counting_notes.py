"""What the user should know about how their corpus was counted."""

from itertools import chain

from wordheft.counts.copies import copies_sentence
from wordheft.counts.counts import Counts
from wordheft.counts.lookup.term_lookup import TermLookup
from wordheft.counts.lookup.term_names import term_names
from wordheft.counts.lookup.typed import is_wildcard
from wordheft.memo import memoised
from wordheft.text.languages.catalogue import LANGUAGES
from wordheft.text.languages.detection import foreign_language
from wordheft.text.languages.word_forms import knows_particles
from wordheft.text.leave_out.kinds import COPIES
from wordheft.text.tokens.document_languages import corpus_sample
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.wording import listed, plural, that_apply


@memoised(1)
def counting_notes(counts: Counts) -> tuple[str, ...]:
    not_renamed = [
        f"“{old}” keeps its name, because “{new}” is that of another term; you could merge the two."
        for old, new in counts.options.renames
        if (old, new) not in term_names(counts).renames and TermLookup(counts).find(old) is not None
    ]
    options = counts.options
    spelled_out = chain(options.kept_words, *options.merges, (old for old, _ in options.renames))
    not_wild = [
        f"“{text}” is no wildcard in a merge, a new name or the kept words; list the words that you mean."
        for text in spelled_out
        if is_wildcard(counts.vocabulary, text)
    ]
    of_handles = [
        f"“{entry}” removes nothing, as @ is no part of a word; leave out handles, or write “{entry[1:]}”."
        for entry in options.extra_stop_words
        if entry.startswith("@") and is_wildcard(counts.vocabulary, entry)
    ]
    of_copies = filter(None, [copies_sentence(counts)] if COPIES in options.leave_out else [])
    of_reference = counts.reference.notes(counts) if counts.reference else ()
    return (
        *_language_notes(counts.vocabulary),
        *not_renamed,
        *not_wild,
        *of_handles,
        *of_copies,
        *of_reference,
    )


def left_out_df_note(counts: Counts, term: int) -> str:
    """Why a term's df is more than the number of documents in which it is counted, if it is."""
    counted, more = int(counts.df[term]), int(counts.held.df[term] - counts.df[term])
    if counts.reference or not more:
        return ""
    return (
        f"It is counted in {plural(counted, 'document')}, and stands in {more:,} more in text that is left "
        "out. Its df takes in both, so that leaving it out does not make it rare."
    )


def _language_notes(vocabulary: Vocabulary) -> list[str]:
    sizes, options = vocabulary.documents_by_language(), vocabulary.normaliser.options
    merges_forms = options.stem or options.lemmas
    notes = []
    if len(sizes) > 1 and (options.stop_words == "auto" or merges_forms):
        shares = [
            f"{plural(size, 'document') if n == 0 else f'{size:,}'} as "
            + LANGUAGES.get(normaliser.language or "", "of no known language")
            for n, (normaliser, size) in enumerate(sizes.items())
        ]
        notes.append(
            f"The languages are mixed, so each document gets the word rules of its own: {listed(shares)}. "
            "Choose a language to treat them all alike."
        )
    for normaliser in sizes:
        notes += _about(normaliser) if normaliser.language else _about_unknown(vocabulary, len(sizes) > 1)
    return list(dict.fromkeys(notes))


def _about_unknown(vocabulary: Vocabulary, is_mixed: bool) -> list[str]:
    options = vocabulary.normaliser.options
    lacking = {
        "no stop list applies": options.stop_words == "auto",
        "no word forms are merged": options.stem or options.lemmas,
    }
    if not (effects := " and ".join(that_apply(lacking))):
        return []
    if is_mixed:
        return [f"Where the language could not be told, {effects}."]
    if name := foreign_language(corpus_sample(vocabulary.stream.pieces)):
        return [f"The language could not be told as one on offer (it may be {name}), so {effects}."]
    return [f"The language could not be told, so {effects}; choose it to change that."]


def _about(normaliser: Normaliser) -> list[str]:
    options, name, notes = normaliser.options, LANGUAGES[str(normaliser.language)], []
    if options.stem and not normaliser.has_roots:
        notes.append(f"There is no stemmer for {name}, so none of its words is stemmed.")
    elif options.lemmas and not normaliser.has_lemmas:
        instead = (
            "its words are merged by their stems" if normaliser.has_roots else "its word forms stay apart"
        )
        notes.append(f"There is no dictionary for {name}, so {instead}.")
    if normaliser.language == "ko" and options.tokens == "words" and not knows_particles():
        notes.append(
            "Korean particles stay on their words, so one noun counts as several; "
            "to take them off, start with “uv run --extra korean wordheft”, or install mecab-ko with pip."
        )
    return notes
