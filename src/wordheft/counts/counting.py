"""Counts are made: from a corpus, for some of their own documents, or against another reference."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from wordheft.corpus.corpus import Corpus
from wordheft.counts.copies import are_copies
from wordheft.counts.counts import Counts, Reference
from wordheft.counts.held_terms import held_in, with_held_terms
from wordheft.counts.phrases import count_phrases
from wordheft.counts.raw_counts import RawCounts, count_words
from wordheft.counts.statistics import Held
from wordheft.errors import WordheftError
from wordheft.memo import memoised
from wordheft.progress import Progress, part_of, silent
from wordheft.text.languages.catalogue import LANGUAGES
from wordheft.text.leave_out.kinds import COPIES, Boilerplate, corpus_without
from wordheft.text.tokens.stream import Stream, stream_of
from wordheft.text.units.normaliser import Normaliser, WordKind
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_options import WordOptions

# Of the progress up to the vocabulary. The rest is for telling languages.
_SPLITTING = 0.8


class NothingLeftError(WordheftError):
    """No document holds a term."""


def count_with(
    corpus: Corpus, options: WordOptions, progress: Progress = silent, reference: Reference | None = None
) -> Counts:
    boilerplate = _boilerplate(reference)
    # A reference with boilerplate of its own has its own df too.
    needs_full_text = not boilerplate and corpus_without(corpus, options.leave_out, boilerplate) is not corpus
    end = 0.5 if needs_full_text else 1
    cut = end * _cutting_share(options)
    raw = _counted(
        vocabulary_of(corpus, options, part_of(progress, 0, cut), reference), part_of(progress, cut, end)
    )
    if needs_full_text:
        full = count_full_text(corpus, raw.vocabulary.normaliser, part_of(progress, end, 1))
        raw = with_held_terms(raw, full)
    counts = without_copies(_within_limits(corpus, raw, reference))
    progress(1, "Counted")
    return counts


def count_full_text(corpus: Corpus, normaliser: Normaliser, progress: Progress = silent) -> RawCounts:
    """By the same word rules, but with no passage left out."""
    cut = _cutting_share(normaliser.options)
    stream = stream_of(corpus, normaliser.options.cutting, part_of(progress, 0, _SPLITTING * cut))
    hyphens = _kept_hyphens(stream, normaliser, None)
    vocabulary = Vocabulary(stream, normaliser, hyphens, part_of(progress, _SPLITTING * cut, cut))
    return _counted(vocabulary, part_of(progress, cut, 1))


def _cutting_share(options: WordOptions) -> float:
    return 0.7 if options.phrases == 1 else 0.2


def _counted(vocabulary: Vocabulary, progress: Progress) -> RawCounts:
    return (count_phrases if vocabulary.needs_neighbours else count_words)(vocabulary, progress)


def without_copies(counts: Counts) -> Counts:
    """If the options ask for it. A copy is then no document, so it adds nothing to N or to a group's size."""
    return _first_of_each_text(counts) if COPIES in counts.options.leave_out else counts


@memoised(1)
def _first_of_each_text(counts: Counts) -> Counts:
    is_copy = are_copies(counts)
    if not is_copy.any():
        return counts
    firsts = counts.corpus.take(np.flatnonzero(~is_copy))
    return replace(select_rows(counts, ~is_copy), corpus=firsts, with_copies=counts)


def vocabulary_of(
    corpus: Corpus, options: WordOptions, progress: Progress = silent, reference: Reference | None = None
) -> Vocabulary:
    stream = stream_of(
        corpus_without(corpus, options.leave_out, _boilerplate(reference)),
        options.cutting,
        part_of(progress, 0, _SPLITTING),
    )
    if len(stream.lexicon.words) == 1:
        raise NothingLeftError("The documents hold no words; load files that contain text.")
    normaliser = _normaliser(stream, options, reference)
    return Vocabulary(
        stream, normaliser, _kept_hyphens(stream, normaliser, reference), part_of(progress, _SPLITTING, 1)
    )


def _kept_hyphens(stream: Stream, normaliser: Normaliser, reference: Reference | None) -> bytes:
    """For each word that is broken over a line, whether it is usually written with that hyphen.

    A reference that stands alone decides this in place of the documents, which must not affect each other.
    """
    if (broken := stream.broken_words) is None:
        return b""
    if reference and reference.stands_alone:
        with_hyphen, without = (
            reference.uses_of(normaliser, words) for words in (broken.hyphenated, broken.joined)
        )
    else:
        with_hyphen, without = broken.uses_in(stream.lexicon, stream.frequency)
    return (with_hyphen >= np.maximum(without, 1)).tobytes()


def select_rows(counts: Counts, rows: ArrayLike) -> Counts:
    """Some documents, by position or by a mask, as if they had been loaded alone. Nothing is cut again.

    They keep their order, and the language and line-end hyphens that were settled among all the documents.
    """
    is_chosen = np.zeros(len(counts.corpus), bool)
    is_chosen[np.asarray(rows) if np.size(rows) else []] = True
    if is_chosen.all():
        return counts
    if not is_chosen.any():
        raise WordheftError("No document is selected; choose at least one.")
    whole, chosen = counts.whole, counts.rows[is_chosen]
    return _within_limits(whole.corpus.take(chosen), whole.raw.select(chosen), counts.reference, whole)


def compared_with(counts: Counts, reference: Reference | None) -> Counts:
    """The same documents, with rarity from a reference. They are counted anew only if need be."""
    if reference is counts.reference:
        return counts
    if counts.selected_from:
        whole = compared_with(counts.selected_from, reference).whole
        return without_copies(select_rows(whole, (counts.with_copies or counts).rows))
    options, stream = counts.options, counts.vocabulary.as_cut
    normaliser = _normaliser(stream, options, reference)
    if (
        normaliser.language != counts.language
        or normaliser.has_earlier_lists != counts.vocabulary.normaliser.has_earlier_lists
        or (options.leave_out and _boilerplate(reference) != _boilerplate(counts.reference))
        or _kept_hyphens(stream, normaliser, reference) != counts.vocabulary.kept_hyphens
    ):
        return count_with(counts.corpus, options, reference=reference)
    return _within_limits(counts.corpus, counts.raw, reference)


def _boilerplate(reference: Reference | None) -> Boilerplate | None:
    return reference.boilerplate if reference else None


def _normaliser(stream: Stream, options: WordOptions, reference: Reference | None) -> Normaliser:
    named_list = options.stop_words if options.stop_words in LANGUAGES else None
    own = Normaliser(options, options.language or stream.language or named_list)
    return reference.normaliser_for(own) if reference else own


def _within_limits(
    corpus: Corpus, raw: RawCounts, reference: Reference | None, whole: Counts | None = None
) -> Counts:
    options, matrix, terms, df = raw.vocabulary.normaliser.options, raw.matrix, raw.terms, raw.df
    if not len(terms):
        raise _nothing_left(raw.vocabulary)
    held = held_in(raw)
    judged, n_docs = held.df, len(corpus)
    if reference and (options.min_df, options.max_df) != (1, None):
        judged, n_docs = reference.limiting_df_within(whole, raw) if whole else reference.limiting_df(raw)
    least, most = options.df_range(n_docs)
    is_rare, is_common = judged < least, judged > most
    if is_rare.all():
        raise NothingLeftError(
            f"The minimum df of {options.min_df} removed the last words, as none is in more than "
            f"{judged.max():,} of the {n_docs:,} documents; lower it."
        )
    kept = np.flatnonzero(~is_rare & ~is_common)
    if not len(kept):
        raise NothingLeftError(f"The maximum df of {options.max_df} removed the last words; raise it.")
    too_common = terms.take(is_common)
    if len(kept) < len(terms):
        matrix, terms, df = matrix[:, kept], terms.take(kept), df[kept]
        held = Held(matrix if held.matrix is raw.matrix else held.matrix[:, kept], held.df[kept])
    return Counts(corpus, options, matrix, df, held, terms, raw, too_common, reference, whole)


def _nothing_left(vocabulary: Vocabulary) -> WordheftError:
    kinds = vocabulary.kinds[vocabulary.unit_of[np.flatnonzero(vocabulary.stream.frequency)]]
    if not len(kinds):
        return NothingLeftError("The documents hold no words; load files that contain text.")
    if (kinds <= WordKind.STOP_WORD).any():
        return NothingLeftError(
            "The stop words removed the last words; turn them off or take some off the list."
        )
    if (kinds == WordKind.NUMBER).any():
        return NothingLeftError("Dropping numbers removed the last words; keep numbers to count them.")
    return NothingLeftError("Dropping one-letter words removed the last words; load text with longer ones.")


def check_counts(counts: object) -> None:
    if not isinstance(counts, Counts):
        raise WordheftError(
            f"The first argument must be counts, not {type(counts).__name__}; "
            "make them with wordheft.count(corpus)."
        )
