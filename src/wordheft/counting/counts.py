"""A corpus's counts under one set of word options."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, partial
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from wordheft.counting.arrays import part_of
from wordheft.counting.cutting.rules import is_unspaced
from wordheft.counting.cutting.stream import Stream, stream_of
from wordheft.counting.finding.typed import cut_typed, readings, unspaced_cuts
from wordheft.counting.languages import LANGUAGES
from wordheft.counting.leave_out.blanking import corpus_without
from wordheft.counting.leave_out.kinds import Familiar
from wordheft.counting.measures.measuring import TextMeasures
from wordheft.counting.notes import documents_by_language, language_notes
from wordheft.counting.options import WordOptions, word_options
from wordheft.counting.phrases import count_phrases
from wordheft.counting.references.files import open_reference
from wordheft.counting.references.reference import Reference
from wordheft.counting.statistics import OwnStatistics, Statistics
from wordheft.counting.tally import Tally, count_words
from wordheft.counting.terms import Terms, write_out
from wordheft.counting.units.spelling import Kind, Spelling
from wordheft.counting.units.vocabulary import Vocabulary
from wordheft.errors import WordheftError
from wordheft.progress import Progress, silent
from wordheft.reading.corpus import Corpus


class NothingLeftError(WordheftError):
    """No document holds a term."""


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """How often each term occurs in each document. The columns are in the code-point order of the terms."""

    corpus: Corpus
    options: WordOptions
    matrix: sparse.csr_matrix
    # Among these documents. Formulas take theirs from `statistics`.
    df: np.ndarray
    _tally: Tally
    _terms: Terms
    # The terms that the df limits removed, to tell someone who looks for one.
    _too_rare: Terms
    _too_common: Terms
    # Where N, df and mean length come from, if not from these documents.
    reference: Reference | None = None
    # Set for a selection.
    _whole: Counts | None = None

    def __repr__(self) -> str:
        return f"<Counts of {self.n_terms:,} terms in {len(self.documents):,} documents>"

    @property
    def documents(self) -> tuple[str, ...]:
        return self.corpus.documents

    @cached_property
    def statistics(self) -> Statistics:
        return self.reference.statistics_of(self) if self.reference else OwnStatistics(self.matrix, self.df)

    def against(self, reference: Reference | None) -> Counts:
        """The same documents, with rarity from a reference. They are counted anew only if need be."""
        if reference is self.reference:
            return self
        if self._whole:
            return self._whole.against(reference).select(self.rows)
        language = _spelling(self._vocabulary.stream, self.options, reference).language
        leaves_out_other_text = self.options.leave_out and _familiar(reference) != _familiar(self.reference)
        if language != self.language or leaves_out_other_text:
            return count_with(self.corpus, self.options, reference=reference)
        return _within_limits(self.corpus, self._tally, reference)

    @property
    def whole(self) -> Counts:
        """The counts that these were selected from, or else themselves."""
        return self._whole or self

    @property
    def rows(self) -> np.ndarray:
        """Each document's row in `whole`."""
        rows = self._vocabulary.stream.rows
        return np.arange(len(self.corpus)) if rows is None else rows

    def select(self, rows: ArrayLike) -> Counts:
        """Some documents, by position or by a mask, as if they had been loaded alone. Nothing is cut again.

        They keep their order, and the language that was detected among all the documents.
        """
        is_chosen = np.zeros(len(self.corpus), bool)
        is_chosen[np.asarray(rows) if np.size(rows) else []] = True
        if is_chosen.all():
            return self
        if not is_chosen.any():
            raise WordheftError("No document is selected; choose at least one.")
        whole, chosen = self.whole, self.rows[is_chosen]
        return _within_limits(whole.corpus.take(chosen), whole._tally.select(chosen), self.reference, whole)

    @property
    def _vocabulary(self) -> Vocabulary:
        return self._tally.vocabulary

    @property
    def language(self) -> str | None:
        return self._vocabulary.spelling.language

    @property
    def detected_language(self) -> str | None:
        return self._vocabulary.stream.language

    @property
    def languages(self) -> dict[str | None, int]:
        """The number of documents that are counted in each language, the commonest first."""
        return {spelling.language: size for spelling, size in documents_by_language(self._vocabulary).items()}

    def language_of(self, document: int) -> str | None:
        return self._vocabulary.spelling_of(document).language

    @property
    def stop_list(self) -> frozenset[str]:
        return frozenset().union(*(spelling.stop_list for spelling in self._vocabulary.spellings))

    @cached_property
    def notes(self) -> tuple[str, ...]:
        not_renamed = [
            f"“{old}” keeps its name, because “{new}” is that of another term; you could merge the two."
            for old, new in self.options.renames
            if (old, new) not in self._renames and self.find(old) is not None
        ]
        return (
            *language_notes(self._vocabulary),
            *not_renamed,
            *(self.reference.notes(self) if self.reference else ()),
        )

    @property
    def n_terms(self) -> int:
        return len(self._terms)

    @property
    def n_words(self) -> np.ndarray:
        """Each document's words before any filter."""
        return self._vocabulary.stream.n_words

    @cached_property
    def terms(self) -> list[str]:
        return write_out(self._vocabulary.units, self._terms.units)

    def spellings(self, term_ids: ArrayLike) -> list[str]:
        """These terms as the corpus most often writes them, or by the names that they were given."""
        terms = np.asarray(term_ids, np.intp)
        written = self._written(terms)
        return list(map(self._new_names.get, terms.tolist(), written)) if self._new_names else written

    def _written(self, terms: ArrayLike) -> list[str]:
        return write_out(self._vocabulary.words, self._terms.spelled[np.asarray(terms, np.intp)])

    @cached_property
    def _renames(self) -> list[tuple[str, str]]:
        """Those that apply here. A name that another term goes by is not given."""

        def terms(text: str) -> set[int]:
            return set(self._terms_of(self._cut(text)))

        first_with_name = {new.casefold(): (old, new) for old, new in reversed(self.options.renames)}
        return [(old, new) for old, new in first_with_name.values() if terms(new) <= terms(old)]

    @cached_property
    def _new_names(self) -> dict[int, str]:
        return {term: new for old, new in self._renames for term in self._terms_of(self._cut(old))}

    def as_counted(self, text: str) -> str:
        """What a typed text stands for: itself, unless it is the name that a term was given."""
        typed = " ".join(text.split()).casefold()
        return next((old for old, new in self._renames if new.casefold() == typed), text)

    def find(self, text: str, document: int | None = None) -> int | None:
        """The term that a typed word or phrase is counted under; in a mixed corpus, in that document."""
        return next(iter(self.find_all(text, document)), None)

    def find_all(self, text: str, document: int | None = None) -> list[int]:
        """The same as a list, since two languages may give one word different stems."""
        terms = self._terms_of(self._words_of(text), document)
        return sorted(terms, key=lambda term: self.spellings([term]) != [text]) if len(terms) > 1 else terms

    def _terms_of(self, words: list[str], document: int | None = None) -> list[int]:
        rows = map(self._terms.row_of, self._readings(words, document))
        return list(dict.fromkeys(row for row in rows if row is not None))

    def _readings(self, words: list[str], document: int | None = None) -> list[list[int]]:
        return readings(self._vocabulary, words, document)

    def _words_of(self, text: str) -> list[str]:
        return self._cut(self.as_counted(text))

    def _cut(self, text: str) -> list[str]:
        # Out of context, a Thai or Japanese phrase may be cut otherwise than it was in the corpus.
        if is_unspaced(text):
            for words in unspaced_cuts(self._vocabulary, text.strip(), self.options.phrases):
                if text.strip() in self._written(self._terms_of(words)):
                    return words
        return cut_typed(self._vocabulary, text)[0]

    def term_words(self, term_ids: ArrayLike) -> np.ndarray:
        """A row for each term, padded with 0: a number for each word, the same in every term that has it."""
        return self._terms.units[np.asarray(term_ids, np.intp)]

    def terms_of_words(self, rows: np.ndarray) -> np.ndarray:
        """The way back from `term_words`; -1 for a row that is no term."""
        return self._terms.rows_of(rows)

    def word_spellings(self, numbers: np.ndarray) -> list[str]:
        """The commonest spelling of each word that `term_words` numbers."""
        return self._vocabulary.words.take(self._vocabulary.commonest_word[numbers]).to_pylist()

    @cached_property
    def _measures(self) -> TextMeasures:
        habits = partial(self.reference.noun_habits, self.whole._vocabulary) if self.reference else None
        return TextMeasures(self._vocabulary, self._terms, self.matrix, habits)

    def quantity(self, name: str, document: int | None = None) -> np.ndarray:
        """A quantity that needs the text, such as `first`, aligned with `matrix.data` or a row."""
        return self._measures.get(name, document)


def count(corpus: Corpus, *, reference: str | PathLike[str] | None = None, **options: Any) -> Counts:
    """Count a corpus's terms. The other keywords are the fields of `WordOptions`.

    With a `reference`, "everyday" or the path of a saved one, rarity is judged there and not in the corpus.
    """
    if not isinstance(corpus, Corpus):
        raise WordheftError("count takes a corpus; make one with wordheft.read or Corpus.from_texts.")
    return count_with(corpus, word_options(**options), reference=open_reference(reference))


def count_with(
    corpus: Corpus, options: WordOptions, progress: Progress = silent, reference: Reference | None = None
) -> Counts:
    cutting_share = 0.7 if options.phrases == 1 else 0.2
    vocabulary = vocabulary_of(corpus, options, part_of(progress, 0, cutting_share), reference)
    count_terms = count_phrases if vocabulary.needs_passages else count_words
    counts = _within_limits(corpus, count_terms(vocabulary, part_of(progress, cutting_share, 1)), reference)
    progress(1, "Counted")
    return counts


def vocabulary_of(
    corpus: Corpus, options: WordOptions, progress: Progress = silent, reference: Reference | None = None
) -> Vocabulary:
    stream = stream_of(
        corpus_without(corpus, options.leave_out, _familiar(reference)), options.cutting, progress
    )
    if len(stream.lexicon.words) == 1:
        raise NothingLeftError("The documents hold no words; load files that contain text.")
    return Vocabulary(stream, _spelling(stream, options, reference))


def _familiar(reference: Reference | None) -> Familiar | None:
    return reference.familiar if reference else None


def _spelling(stream: Stream, options: WordOptions, reference: Reference | None) -> Spelling:
    named_list = options.stop_words if options.stop_words in LANGUAGES else None
    own = Spelling(options, options.language or stream.language or named_list)
    return reference.spelling_for(own) if reference else own


def _within_limits(
    corpus: Corpus, tally: Tally, reference: Reference | None, whole: Counts | None = None
) -> Counts:
    options, matrix, terms, df = tally.vocabulary.spelling.options, tally.matrix, tally.terms, tally.df
    if not len(terms):
        raise _nothing_left(tally.vocabulary)
    judged, n_docs = df, len(corpus)
    if reference and (options.min_df, options.max_df) != (1, None):
        judged, n_docs = reference.limiting_df(tally)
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
    too_rare, too_common = terms.take(is_rare), terms.take(is_common)
    if len(kept) < len(terms):
        matrix, terms, df = matrix[:, kept], terms.take(kept), df[kept]
    return Counts(corpus, options, matrix, df, tally, terms, too_rare, too_common, reference, whole)


def _nothing_left(vocabulary: Vocabulary) -> WordheftError:
    kinds = vocabulary.kinds[vocabulary.unit_of[np.flatnonzero(vocabulary.stream.frequency)]]
    if not len(kinds):
        return NothingLeftError("The documents hold no words; load files that contain text.")
    if (kinds <= Kind.STOP_WORD).any():
        return NothingLeftError(
            "The stop words removed the last words; turn them off or take some off the list."
        )
    if (kinds == Kind.NUMBER).any():
        return NothingLeftError("Dropping numbers removed the last words; keep numbers to count them.")
    return NothingLeftError("Dropping one-letter words removed the last words; load text with longer ones.")
