"""A reference that was counted once and kept, here or by another tool."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from wordheft.arrays import distinct
from wordheft.counts.counts import Counts, Reference
from wordheft.counts.held_terms import held_in
from wordheft.counts.raw_counts import RawCounts
from wordheft.counts.statistics import Held, ReferenceStatistics, Usage, df_of, term_totals
from wordheft.errors import WordheftError
from wordheft.memo import memoised
from wordheft.references.keys import keys_as_written, places_in, term_keys
from wordheft.references.left_out_terms import left_out_terms
from wordheft.text.languages.catalogue import LANGUAGES
from wordheft.text.leave_out.kinds import Boilerplate, boilerplate_in
from wordheft.text.units.normaliser import Normaliser
from wordheft.text.word_options import WordOptions
from wordheft.wording import listed, plural

MOST_MENTIONS = 10
# The documents in which a term is counted. It is listed only where df takes in text that is left out.
COUNTED_DF = "counted_df"
# These change neither which words make a term, nor its df.
_FREE_OPTIONS = ("min_df", "max_df", "renames")
_NAMED_WORDS = 3


def df_column(threshold: int) -> str:
    return "df" if threshold == 1 else f"df{threshold}"


@dataclass(frozen=True, eq=False)
class TermTable:
    """The df of a corpus's terms, before any df limit."""

    terms: pa.Array
    # `df`, and where known `count` and the df at higher thresholds.
    columns: Mapping[str, np.ndarray]
    # The uses of phrases that occur once or only in copies. Listed, they would spell out the text.
    unlisted: int = 0

    def take(self, rows: np.ndarray) -> TermTable:
        columns = {name: values[rows] for name, values in self.columns.items()}
        return TermTable(self.terms.take(rows), columns, self.unlisted)

    def renamed(self, terms: pa.Array) -> TermTable:
        """Rows that come to share a name become one. Their counts add up, and the largest df stands."""
        if terms.equals(self.terms):
            return self
        terms, rows = distinct(terms)
        columns = {name: np.zeros(len(terms), np.int64) for name in self.columns}
        for name, values in columns.items():
            (np.add if name == "count" else np.maximum).at(values, rows, self.columns[name])
        return TermTable(terms, columns, self.unlisted)

    def df(self, threshold: int) -> np.ndarray:
        return self.columns.get(df_column(threshold), self.columns["df"])

    @property
    def count(self) -> np.ndarray:
        """Where it is not known, each term counts once in each of its documents."""
        return self.columns.get("count", self.columns["df"])

    @property
    def counted_df(self) -> np.ndarray:
        return self.columns.get(COUNTED_DF, self.columns["df"])


@dataclass(frozen=True, eq=False, repr=False)
class SavedReference(Reference):
    stands_alone = True

    name: str
    n_docs: int
    table: TermTable
    language: str | None
    # None for a plain table, which does not say.
    options: WordOptions | None = None
    n_words: int | None = None
    # Set only where a plain table states it; otherwise it follows from the counts.
    avg_length: float | None = None
    # The mean L2 under some weightings, which cannot be worked out without the documents.
    pivots: Mapping[str, float] = field(default_factory=dict)
    boilerplate: Boilerplate = field(default_factory=Boilerplate)
    has_earlier_lists: bool = False
    # Of its own documents. One that does not say cannot ask the loaded ones, since it stands alone.
    names_subjects_early: bool = True

    def __repr__(self) -> str:
        return f"<Reference “{self.name}” of {plural(self.n_docs, 'document')}>"

    @cached_property
    def knows_length(self) -> bool:
        return self.avg_length is not None or "count" in self.table.columns

    def label(self, counts: Counts) -> str:
        return f"the reference “{self.name}”"

    def normaliser_for(self, own: Normaliser) -> Normaliser:
        if differing := self.differing_options(own.options):
            settings = listed(f"{name} {_in_words(value)}" for name, value in differing.items())
            raise WordheftError(
                f"The reference “{self.name}” was counted with {settings}; "
                "use the same word options here, or save the reference again with yours."
            )
        return replace(own, language=self.language, has_earlier_lists=self.has_earlier_lists)

    def differing_options(self, options: WordOptions) -> dict[str, Any]:
        """Its own value for each word option that must change before it can be used."""
        theirs, mine = asdict(self.options or options), asdict(options)
        theirs["language"], mine["language"] = self.language, options.language or self.language
        # More stop words only take terms away.
        if set(theirs["extra_stop_words"]) <= set(mine["extra_stop_words"]):
            del theirs["extra_stop_words"]
        if set(theirs["kept_words"]) == set(mine["kept_words"]):
            del theirs["kept_words"]
        return {
            name: value for name, value in theirs.items() if name not in _FREE_OPTIONS and value != mine[name]
        }

    def pivot(self, key: str) -> float | None:
        return self.pivots.get(key)

    def table_for(self, normaliser: Normaliser) -> TermTable:
        return self.table

    def limiting_df(self, raw: RawCounts) -> tuple[np.ndarray, int]:
        table = self.table_for(raw.vocabulary.normaliser)
        places = places_in(table.terms, term_keys(raw.vocabulary, raw.terms))
        return np.maximum(_at(table.df(1), places), 1), self.n_docs

    def uses_of(self, normaliser: Normaliser, words: pa.Array) -> np.ndarray:
        table = self.table_for(normaliser)
        return _at(table.count, places_in(table.terms, keys_as_written(normaliser, words)))

    def statistics_of(self, counts: Counts) -> ReferenceStatistics:
        table, places = matched(counts, self)
        return ReferenceStatistics(
            self.n_docs,
            self.avg_length or (int(table.count.sum()) + table.unlisted) / self.n_docs,
            lambda threshold: _at(table.df(threshold), places),
            lambda threshold: int(table.df(threshold).max(initial=1, where=table.counted_df > 0)),
        )

    def usage_of(self, counts: Counts) -> Usage | None:
        if "count" not in self.table.columns:
            return None
        table, places = matched(counts, self)
        count, documents = _at(table.count, places), _at(table.counted_df, places)
        return Usage(
            count,
            documents,
            self.n_words or int(self.table.count.sum()),
            int(table.count.sum() - count.sum()) + table.unlisted,
            int(table.counted_df.sum() - documents.sum()) + table.unlisted,
        )

    @memoised(2)
    def within_limits(self, table: TermTable, least: float, most: float) -> TermTable:
        df = table.df(1)
        kept = table.take(np.flatnonzero((least <= df) & (df <= most)))
        return kept if least <= 1 <= most else replace(kept, unlisted=0)

    def notes(self, counts: Counts) -> list[str]:
        if self.options and set(counts.options.extra_stop_words) - set(self.options.extra_stop_words):
            return [
                f"The reference “{self.name}” has fewer stop words, so its mean length and largest df still "
                "include your further ones; save it again to change that."
            ]
        return []


@memoised(1)
def matched(counts: Counts, reference: SavedReference) -> tuple[TermTable, np.ndarray]:
    """The reference's terms within the df limits, and where each loaded term stands among them."""
    table, options = reference.table_for(counts.vocabulary.normaliser), counts.options
    if (options.min_df, options.max_df) != (1, None):
        table = reference.within_limits(table, *options.df_range(reference.n_docs))
    return table, places_in(table.terms, term_keys(counts.vocabulary, counts.term_index))


def _at(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    if not len(values):
        return np.zeros(len(places), np.int64)
    return np.where(places >= 0, values[places], 0).astype(np.int64)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        more = f" and {len(value) - _NAMED_WORDS:,} more" if len(value) > _NAMED_WORDS else ""
        return f"“{', '.join(map(str, value[:_NAMED_WORDS]))}”{more}" if value else "empty"
    return (
        "unknown" if value is None else f"{value} ({LANGUAGES[value]})" if value in LANGUAGES else str(value)
    )


def boilerplate_of(counts: Counts) -> Boilerplate:
    """What these documents were counted with."""
    lent = counts.reference.boilerplate if counts.reference else None
    return lent or boilerplate_in(counts.whole.corpus, counts.options.leave_out)


def _columns(held: Held, count: np.ndarray) -> dict[str, np.ndarray]:
    repeated = held.matrix.multiply(held.matrix > 1).tocsr()
    thresholds = {df_column(times): df_of(repeated, times) for times in range(2, MOST_MENTIONS + 1)}
    return {"df": held.df, "count": count, **thresholds}


def _with_left_out_terms(table: TermTable, counts: Counts) -> TermTable:
    keys, held = left_out_terms(counts)
    never = np.zeros(len(keys), np.int64)
    added = _columns(held, never) | {COUNTED_DF: never}
    columns = {name: np.append(values, added[name]) for name, values in table.columns.items()}
    return TermTable(pa.concat_arrays([table.terms, keys]), columns, table.unlisted)


def reference_of(counts: Counts, copied: pa.Array) -> SavedReference:
    """These documents as a reference, whatever they are compared with, and without the `copied` phrases."""
    raw, held = counts.raw, held_in(counts.raw)
    columns = _columns(held, term_totals(raw.matrix))
    if held.matrix is not raw.matrix:
        columns[COUNTED_DF] = raw.df
    rows = np.flatnonzero((columns["count"] > 1) | (held.df > 1) | ~raw.terms.is_phrase)
    recurring = TermTable(
        term_keys(raw.vocabulary, raw.terms.take(rows)),
        {name: each[rows] for name, each in columns.items()},
    )
    table = recurring.take(np.flatnonzero(places_in(copied, recurring.terms) < 0))
    table = replace(table, unlisted=int(columns["count"].sum() - table.count.sum()))
    if COUNTED_DF in columns:
        table = _with_left_out_terms(table, counts)
    options, n_words = replace(counts.options, min_df=1, max_df=None, renames=()), int(counts.n_words.sum())
    return SavedReference(
        "", len(counts.corpus), table, counts.language, options, n_words, boilerplate=boilerplate_of(counts)
    )
