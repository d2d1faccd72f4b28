"""A plain table of term and df, with N, which some other tool counted."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import TEXT, distinct, matching, per_row, to_numpy
from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.files.limits import Budget, max_text_bytes
from wordheft.files.tables import delimited
from wordheft.memo import memoised
from wordheft.references.keys import keys_of_words
from wordheft.references.saved import MOST_MENTIONS, SavedReference, TermTable, df_column, matched
from wordheft.text.languages.catalogue import language_code
from wordheft.text.languages.detection import likeliest_language
from wordheft.text.units.negations import negation_pattern
from wordheft.text.units.normaliser import Normaliser, WordKind
from wordheft.text.word_options import WordOptions
from wordheft.wording import listed

# Other names that the columns go by, with everything but letters and digits taken out.
_ALIASES = {
    "term": ("word", "token", "feature", "terms"),
    "df": ("docfreq", "documentfrequency", "doccount"),
    "n": ("ndocs", "ndocuments", "numdocs"),
    "count": ("totalcount", "totaltermfreq", "ttf", "frequency"),
    "avglength": ("meanlength", "avgdl"),
}
_THOUSANDS = r"^\d{1,3}([,.' \x{a0}\x{202f}]\d{3})+$"
_TERMS_SAMPLED = 500
# A stemmer changes about half of a language's common words, and few of its own stems.
_UNSTEMMED_SHARE = 0.25


@dataclass(frozen=True, eq=False, repr=False)
class PlainTable(SavedReference):
    def normaliser_for(self, own: Normaliser) -> Normaliser:
        normaliser, options = replace(own, language=own.options.language or self.language), own.options
        if options.phrases > 1 and not self._has_phrases():
            raise WordheftError(
                f"The table “{self.name}” lists no phrases, so every phrase would pass for rare; "
                "set phrases to 1, or count the table again with them."
            )
        if options.keep_case and not self._has_capitals() and any(map(str.islower, self._sample())):
            raise WordheftError(
                f"The table “{self.name}” is all in lower case, so every word with a capital would pass "
                "for rare; turn keep_case off, or count the table again with its capitals."
            )
        if normaliser.has_roots and self._is_unmerged(normaliser.options, normaliser.language):
            raise WordheftError(
                f"The table “{self.name}” lists words as written, whose df cannot be added up to that of a "
                "stem or lemma; turn the merging of word forms off, or count the table again by stems."
            )
        return normaliser

    def differing_options(self, options: WordOptions) -> dict[str, object]:
        return {}

    def table_for(self, normaliser: Normaliser) -> TermTable:
        return self._filtered(normaliser.options, normaliser.language)

    def notes(self, counts: Counts) -> list[str]:
        notes, known = [], matched(counts, self)[1] >= 0
        single = ~counts.term_index.is_phrase
        if (share := counts.df[known & single].sum() / max(counts.df[single].sum(), 1)) < 0.5:
            notes.append(
                f"Only {share:.0%} of the words here are in the table “{self.name}”, and the rest pass for "
                "rare; check that it was counted from texts like these, with the same word options."
            )
        if None in counts.languages and counts.options.stop_words == "auto":
            notes.append(f"The language of the table “{self.name}” is unknown; give it a column “language”.")
        if "recurring-lines" in counts.options.leave_out:
            notes.append(f"The table “{self.name}” does not say which lines recur, so none is left out.")
        return notes

    @memoised(1)
    def _has_phrases(self) -> bool:
        return bool(matching(self.table.terms, " ").any())

    @memoised(1)
    def _has_capitals(self) -> bool:
        return bool(matching(self.table.terms, r"\p{Lu}").any())

    @memoised(1)
    def _sample(self) -> list[str]:
        commonest = np.argsort(-self.table.df(1), kind="stable")[:_TERMS_SAMPLED]
        return [term for term in self.table.terms.take(commonest).to_pylist() if " " not in term]

    @memoised(2)
    def _is_unmerged(self, options: WordOptions, language: str | None) -> bool:
        normaliser = Normaliser(options, language)
        words = [word for word in map(normaliser.fold, self._sample()) if word not in normaliser.stop_words]
        changed = sum(word != key for word, key in zip(words, keys_of_words(normaliser, words), strict=True))
        return changed > _UNSTEMMED_SHARE * len(words)

    @memoised(2)
    def _filtered(self, options: WordOptions, language: str | None) -> TermTable:
        """What the word options would have left of it. Of two spellings of a term, the larger df stands."""
        normaliser, table = Normaliser(options, language), self.table
        words = pc.split_pattern(table.terms, " ")
        folded, bounds = normaliser.fold_all(words.values), to_numpy(words.offsets)
        is_content = normaliser.kinds(folded) == WordKind.CONTENT
        is_edge = is_content | matching(folded, negation_pattern(normaliser))
        is_kept = is_edge[bounds[:-1]] & is_edge[bounds[1:] - 1] & (np.diff(bounds) <= options.phrases)
        is_kept &= per_row(np.logical_or, is_content, bounds) > 0
        plain = normaliser.plain_all(words.values) if options.keep_case else folded
        terms = pc.binary_join(pa.LargeListArray.from_arrays(bounds, plain), pa.scalar(" ", TEXT))
        return table.take(np.flatnonzero(is_kept)).renamed(terms.filter(is_kept))


def cells_of_csv(text: str) -> pa.Table:
    return delimited.parse_text(text, Budget(max_text_bytes()))[0].cells


def plain_table(name: str, cells: pa.Table) -> PlainTable:
    table = _Columns(name, cells)
    for needed in ("term", "df"):
        if needed not in table:
            has = f"its columns are {listed(cells.column_names[:8])}" if cells.num_columns else "it is empty"
            raise WordheftError(
                f"“{name}” is no reference, since it has no column “{needed}” ({has}); "
                "give a table of term, df and N, or a file from “wordheft reference”."
            )
    stated = table.single("n")
    if stated is None:
        raise WordheftError(
            f"The table “{name}” does not say how many documents were counted; "
            "add a column “N” with that number."
        )
    n_docs = int(table.whole_numbers("n", pa.array([stated], TEXT))[0])
    terms = pc.utf8_normalize(pc.utf8_trim_whitespace(table.text("term")), "NFC")
    has_term = pc.greater(pc.binary_length(terms), 0)
    names = ["count", *map(df_column, range(1, MOST_MENTIONS + 1))]
    columns = {
        column: table.whole_numbers(column, table.text(column).filter(has_term))
        for column in names
        if column in table
    }
    found = TermTable(terms.filter(has_term), columns)
    _check(name, found, n_docs)
    language = table.single("language")
    return PlainTable(
        name,
        n_docs,
        found,
        language_code(language) if language else _language_of(found),
        avg_length=table.positive("avglength"),
    )


def _language_of(table: TermTable) -> str | None:
    commonest = np.argsort(-table.count, kind="stable")[:_TERMS_SAMPLED]
    return likeliest_language(" ".join(table.terms.take(commonest).to_pylist()))


def _check(name: str, table: TermTable, n_docs: int) -> None:
    if not len(table.terms):
        raise WordheftError(f"The table “{name}” lists no terms; count it again.")
    for column, values in table.columns.items():
        if (column != "count" and values.max() > n_docs) or not n_docs:
            raise WordheftError(
                f"In the table “{name}”, “{table.terms[int(values.argmax())]}” has a {column} of "
                f"{values.max():,}, but N is {n_docs:,}; df counts documents, not occurrences."
            )
    terms, rows = distinct(table.terms)
    if len(terms) < len(rows):
        raise WordheftError(
            f"The table “{name}” lists “{terms[int(np.bincount(rows).argmax())]}” more than once; "
            "give each term one row."
        )


class _Columns:
    """A table's columns, under their usual names."""

    def __init__(self, name: str, cells: pa.Table) -> None:
        self._name = name
        usual = {alias: column for column, aliases in _ALIASES.items() for alias in aliases}
        plain = [re.sub(r"[\W_]", "", column.lower()) for column in cells.column_names]
        self._columns = {usual[key]: cells.column(n) for n, key in enumerate(plain) if key in usual}
        self._columns |= {key: cells.column(n) for n, key in enumerate(plain)}

    def __contains__(self, column: str) -> bool:
        return column in self._columns

    def text(self, column: str) -> pa.Array:
        try:
            return self._columns[column].cast(TEXT).fill_null("").combine_chunks()
        except pa.ArrowException:
            raise WordheftError(
                f"The column “{column}” of “{self._name}” holds neither text nor numbers; count it again."
            ) from None

    def single(self, column: str) -> str | None:
        """A fact about the whole corpus, which may stand in one row or in all."""
        if column not in self:
            return None
        values = [
            value for value in pc.unique(pc.utf8_trim_whitespace(self.text(column))).to_pylist() if value
        ]
        if len(values) > 1:
            raise WordheftError(
                f"The column “{'N' if column == 'n' else column}” of “{self._name}” holds "
                f"both {values[0]} and {values[1]}; it describes the whole corpus, so give it one value."
            )
        return values[0] if values else None

    def positive(self, column: str) -> float | None:
        written = self.single(column)
        if written is not None and not re.fullmatch(r"(?=.*[1-9])\d{1,12}([.,]\d+)?", written):
            raise WordheftError(
                f"“{written}” in the table “{self._name}” is no mean length; give a number above 0."
            )
        return None if written is None else float(written.replace(",", "."))

    def whole_numbers(self, column: str, written: pa.Array) -> np.ndarray:
        written = pc.utf8_trim_whitespace(written)
        if not matching(written, r"^\d{1,13}$").all():
            bare = pc.replace_substring_regex(written, r"\D", "")
            written = pc.if_else(matching(written, _THOUSANDS), bare, written)
            written = pc.replace_substring_regex(written, r"[.,]0+$", "")
            # R writes 100000 as 1e+05.
            if (has_exponent := matching(written, r"^\d(\.\d+)?[eE]\+?\d\d?$")).any():
                plain = [f"{float(each):.15g}" for each in written.filter(has_exponent).to_pylist()]
                written = pc.replace_with_mask(written, pa.array(has_exponent), pa.array(plain, TEXT))
        if not (is_whole := matching(written, r"^\d{1,13}$")).all():
            cell = written[int(is_whole.argmin())].as_py()
            raise WordheftError(
                f"The column “{'N' if column == 'n' else column}” of “{self._name}” holds "
                f"{f'“{cell}”' if cell else 'an empty cell'}; give whole numbers there, not shares."
            )
        return to_numpy(written.cast(pa.int64()))
