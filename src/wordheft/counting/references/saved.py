"""A reference that was counted once and kept, here or by another tool."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from wordheft.counting.languages import LANGUAGES
from wordheft.counting.leave_out.blanking import familiar_in
from wordheft.counting.leave_out.kinds import Familiar
from wordheft.counting.measures.nouns import Habits
from wordheft.counting.options import WordOptions
from wordheft.counting.references.habits import habits_of, no_habits
from wordheft.counting.references.keys import places_in, term_keys
from wordheft.counting.references.reference import LentStatistics, Reference, Usage
from wordheft.counting.statistics import df_of, totals_of
from wordheft.counting.tally import Tally
from wordheft.counting.units.spelling import Spelling
from wordheft.counting.units.vocabulary import Vocabulary
from wordheft.errors import WordheftError
from wordheft.memo import remembered
from wordheft.wording import listed, plural

if TYPE_CHECKING:
    from wordheft.counting.counts import Counts

MOST_MENTIONS = 10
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

    def df(self, threshold: int) -> np.ndarray:
        return self.columns.get(df_column(threshold), self.columns["df"])

    @property
    def count(self) -> np.ndarray:
        """Where it is not known, each term counts once in each of its documents."""
        return self.columns.get("count", self.columns["df"])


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
    habits: Habits = field(default_factory=no_habits)
    familiar: Familiar = field(default_factory=Familiar)

    def __repr__(self) -> str:
        return f"<Reference “{self.name}” of {plural(self.n_docs, 'document')}>"

    @cached_property
    def knows_length(self) -> bool:
        return self.avg_length is not None or "count" in self.table.columns

    def label(self, counts: Counts) -> str:
        return f"the reference “{self.name}”"

    def spelling_for(self, own: Spelling) -> Spelling:
        if differing := self.differing_options(own.options):
            settings = listed(f"{name} {_in_words(value)}" for name, value in differing.items())
            raise WordheftError(
                f"The reference “{self.name}” was counted with {settings}; "
                "use the same word options here, or save the reference again with yours."
            )
        return replace(own, language=self.language)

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

    def noun_habits(self, whole: Vocabulary) -> Habits:
        return self.habits

    def pivot(self, key: str) -> float | None:
        return self.pivots.get(key)

    def table_for(self, spelling: Spelling) -> TermTable:
        return self.table

    def limiting_df(self, tally: Tally) -> tuple[np.ndarray, int]:
        table = self.table_for(tally.vocabulary.spelling)
        places = places_in(table.terms, term_keys(tally.vocabulary, tally.terms))
        return np.maximum(_at(table.df(1), places), 1), self.n_docs

    def statistics_of(self, counts: Counts) -> LentStatistics:
        table, places = matched(counts, self)
        return LentStatistics(
            self.n_docs,
            self.avg_length or (int(table.count.sum()) + table.unlisted) / self.n_docs,
            lambda threshold: _at(table.df(threshold), places),
            lambda threshold: int(table.df(threshold).max(initial=1)),
        )

    def usage_of(self, counts: Counts) -> Usage | None:
        if "count" not in self.table.columns:
            return None
        table, places = matched(counts, self)
        count, documents = _at(table.count, places), _at(table.df(1), places)
        return Usage(
            count,
            documents,
            self.n_words or int(self.table.count.sum()),
            int(table.count.sum() - count.sum()) + table.unlisted,
            int(table.df(1).sum() - documents.sum()) + table.unlisted,
        )

    @remembered(2)
    def _within_limits(self, table: TermTable, least: float, most: float) -> TermTable:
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


@remembered(1)
def matched(counts: Counts, reference: SavedReference) -> tuple[TermTable, np.ndarray]:
    """The reference's terms within the df limits, and where each loaded term stands among them."""
    table, options = reference.table_for(counts._vocabulary.spelling), counts.options
    if (options.min_df, options.max_df) != (1, None):
        table = reference._within_limits(table, *options.df_range(reference.n_docs))
    return table, places_in(table.terms, term_keys(counts._vocabulary, counts._terms))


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


def familiar_to(counts: Counts) -> Familiar:
    """What these documents were counted with."""
    lent = counts.reference.familiar if counts.reference else None
    return lent or familiar_in(counts.whole.corpus, counts.options.leave_out)


def reference_of(counts: Counts, copied: pa.Array) -> SavedReference:
    """These documents as a reference, whatever they are compared with, and without the `copied` phrases."""
    tally = counts._tally
    columns = {"df": tally.df, "count": totals_of(tally.matrix)}
    repeated = tally.matrix.multiply(tally.matrix > 1).tocsr()
    columns |= {df_column(times): df_of(repeated, times) for times in range(2, MOST_MENTIONS + 1)}
    rows = np.flatnonzero((columns["count"] > 1) | ~tally.terms.is_phrase)
    recurring = TermTable(
        term_keys(tally.vocabulary, tally.terms.take(rows)),
        {name: each[rows] for name, each in columns.items()},
    )
    table = recurring.take(np.flatnonzero(places_in(copied, recurring.terms) < 0))
    table = replace(table, unlisted=int(columns["count"].sum() - table.count.sum()))
    options, n_words = replace(counts.options, min_df=1, max_df=None, renames=()), int(counts.n_words.sum())
    habits, familiar = habits_of(tally.vocabulary), familiar_to(counts)
    return SavedReference(
        "", len(counts.corpus), table, counts.language, options, n_words, habits=habits, familiar=familiar
    )
