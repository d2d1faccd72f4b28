"""`Counts`, and the `Reference` that may supply their statistics."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from scipy import sparse

from wordheft.corpus.corpus import Corpus
from wordheft.counts.held_terms import held_in
from wordheft.counts.raw_counts import RawCounts
from wordheft.counts.statistics import Held, OwnStatistics, Statistics, Usage
from wordheft.counts.terms import Terms, write_out
from wordheft.errors import WordheftError
from wordheft.text.leave_out.kinds import Boilerplate
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.units.vocabulary import Vocabulary
from wordheft.text.word_options import WordOptions


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """How often each term occurs in each document. The columns are in the code-point order of the terms."""

    corpus: Corpus
    options: WordOptions
    matrix: sparse.csr_matrix
    # The number of these documents in which a term is counted. Formulas take their df from `statistics`.
    df: np.ndarray
    held: Held
    # The matrix's columns, as rows of unit numbers.
    term_index: Terms
    # Before the df limits, and the terms that the upper one removed.
    raw: RawCounts
    too_common: Terms
    # Where N, df and mean length come from, if not from these documents.
    reference: Reference | None = None
    selected_from: Counts | None = None
    # Set where copies are left out: the same documents with them, for a filter and for what needs every row.
    with_copies: Counts | None = None

    def __repr__(self) -> str:
        return f"<Counts of {self.n_terms:,} terms in {len(self.documents):,} documents>"

    @property
    def documents(self) -> tuple[str, ...]:
        return self.corpus.documents

    @cached_property
    def terms(self) -> list[str]:
        return write_out(self.vocabulary.units, self.term_index.units)

    @property
    def n_terms(self) -> int:
        return len(self.term_index)

    @property
    def n_words(self) -> np.ndarray:
        """Each document's words before any filter."""
        return self.vocabulary.stream.n_words

    @property
    def vocabulary(self) -> Vocabulary:
        return self.raw.vocabulary

    @property
    def language(self) -> str | None:
        return self.vocabulary.normaliser.language

    @property
    def languages(self) -> dict[str | None, int]:
        """The number of documents that are counted in each language, the commonest first."""
        return {
            normaliser.language: size for normaliser, size in self.vocabulary.documents_by_language().items()
        }

    @cached_property
    def statistics(self) -> Statistics:
        return self.reference.statistics_of(self) if self.reference else OwnStatistics(self.matrix, self.held)

    @property
    def whole(self) -> Counts:
        """The counts that these were selected from, copies included, or else themselves."""
        return self.selected_from or self

    @property
    def is_filtered(self) -> bool:
        return (self.with_copies or self) is not self.whole

    @property
    def rows(self) -> np.ndarray:
        """Each document's row in `whole`."""
        rows = self.vocabulary.stream.rows
        return np.arange(len(self.corpus)) if rows is None else rows


class Reference(ABC):
    # As a recipe, a link or --reference names it.
    name: str
    # Whether a document's scores against it depend on nothing else that is loaded.
    stands_alone = False
    # Whether it knows in how many documents a word is repeated, which the df threshold asks.
    knows_repeats = True
    # The lines and speakers to leave out; None learns them from the loaded documents.
    boilerplate: Boilerplate | None = None

    @abstractmethod
    def label(self, counts: Counts) -> str:
        """As a sentence names it: "rare compared with …"."""

    @abstractmethod
    def statistics_of(self, counts: Counts) -> Statistics: ...

    def usage_of(self, counts: Counts) -> Usage | None:
        """None if it does not know how often terms occur."""
        return None

    def normaliser_for(self, own: Normaliser) -> Normaliser:
        """How to count for this reference, given how the documents alone would be counted. It may refuse."""
        return own

    def allows(self, options: WordOptions, language: str | None) -> bool:
        try:
            return bool(self.normaliser_for(Normaliser(options, language)))
        except WordheftError:
            return False

    def limiting_df(self, raw: RawCounts) -> tuple[np.ndarray, int]:
        """The df and N that the df limits go by."""
        return held_in(raw).df, raw.matrix.shape[0]

    def limiting_df_within(self, whole: Counts, raw: RawCounts) -> tuple[np.ndarray, int]:
        """The same for documents that are selected from `whole`."""
        return self.limiting_df(raw)

    def uses_of(self, normaliser: Normaliser, words: pa.Array) -> np.ndarray:
        """How much it uses each of these words as written. Only one that stands alone is asked."""
        return np.zeros(len(words))

    def pivot(self, key: str) -> float | None:
        """Its mean L2 under the weighting of this key, if it stands alone and knows that."""
        return None

    def notes(self, counts: Counts) -> list[str]:
        return []
