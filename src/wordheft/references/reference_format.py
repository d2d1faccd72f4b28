"""A reference as a file: Parquet, with what is known of the whole corpus as JSON in its metadata."""

from __future__ import annotations

import io
import json
from dataclasses import asdict
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wordheft.arrays import TEXT, to_numpy
from wordheft.errors import WordheftError
from wordheft.files.decoding import decode
from wordheft.files.limits import UnreadableError, max_text_bytes
from wordheft.references.plain_table import cells_of_csv, plain_table
from wordheft.references.saved import COUNTED_DF, MOST_MENTIONS, SavedReference, TermTable, df_column
from wordheft.text.languages.catalogue import HAD_ANOTHER_LIST, language_code
from wordheft.text.leave_out.kinds import Boilerplate
from wordheft.text.spelling_variants import plain_spellings
from wordheft.text.word_options import WordOptions

VERSION = 3
ENDING = ".reference"
MOST_TERMS = 20_000_000
_KEY = b"wordheft.reference"
_PARQUET = b"PAR1"
_COLUMNS = ("df", "count", *map(df_column, range(2, MOST_MENTIONS + 1)))


def write_reference(reference: SavedReference) -> bytes:
    import pyarrow.parquet as pq

    facts = {
        "version": VERSION,
        "N": reference.n_docs,
        "words": reference.n_words,
        "unlisted": reference.table.unlisted,
        "language": reference.language,
        "options": asdict(reference.options or WordOptions()),
        "recurring_lines": sorted(reference.boilerplate.line_keys),
        "speakers": sorted(reference.boilerplate.speakers),
        "mean_L2": dict(reference.pivots),
        "names_subjects_early": reference.names_subjects_early,
    }
    table = pa.table({"term": reference.table.terms, **reference.table.columns})
    file = io.BytesIO()
    pq.write_table(
        table.replace_schema_metadata({_KEY: json.dumps(facts)}),
        file,
        compression="zstd",
        use_dictionary=list(reference.table.columns),
        column_encoding={"term": "DELTA_BYTE_ARRAY"},
        write_page_checksum=True,
        store_schema=True,
    )
    return file.getvalue()


def is_saved_reference(data: bytes) -> bool:
    return data.startswith(_PARQUET) and _KEY in data


def read_reference(name: str, data: bytes) -> SavedReference:
    """A saved reference or a plain table, whatever the ending of its name."""
    if not data.startswith(_PARQUET):
        try:
            return plain_table(name, cells_of_csv(decode(data, None)[0]))
        except UnreadableError as error:
            raise WordheftError(
                f"“{name}” is no reference, since {error}; "
                "give a CSV or Parquet table of term, df and N, or a file from “wordheft reference”."
            ) from None
    try:
        table = _parquet(name, data)
        facts = (table.schema.metadata or {}).get(_KEY)
        return plain_table(name, table) if facts is None else _saved(name, table, json.loads(facts))
    except WordheftError:
        raise
    except (pa.ArrowException, OSError, KeyError, TypeError, ValueError, AttributeError):
        raise WordheftError(f"The reference “{name}” is damaged; copy or save it again.") from None


def _parquet(name: str, data: bytes) -> pa.Table:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True)
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    if file.metadata.num_rows > MOST_TERMS or sum(each.total_byte_size for each in groups) > max_text_bytes():
        raise too_large(name)
    return file.read()


def too_large(name: str) -> WordheftError:
    return WordheftError(
        f"The reference “{name}” is past the limit of {MOST_TERMS:,} terms or "
        f"{max_text_bytes() // 10**6:,} MB; leave out its rarest terms, which then get a df of 1."
    )


def _saved(name: str, table: pa.Table, facts: dict[str, Any]) -> SavedReference:
    if facts["version"] > VERSION:
        raise WordheftError(
            f"The reference “{name}” is of version {facts['version']}, "
            f"and this wordheft reads up to version {VERSION}; update wordheft."
        )
    if facts["version"] == 1:
        # It has a further column, for the retired quantity `noun`, and rows that are there only for that.
        table = table.filter(pc.greater(table["df"], 0))
    names = (*_COLUMNS, *[COUNTED_DF] * (COUNTED_DF in table.column_names))
    columns = {column: to_numpy(table[column].combine_chunks().cast(pa.int64())) for column in names}
    if not 1 <= columns["df"].max() <= facts["N"]:
        raise ValueError("df does not fit N")
    try:
        options = WordOptions(**facts["options"])
    except WordheftError as error:
        raise ValueError("no release writes such options") from error
    language = facts["language"] and language_code(facts["language"])
    terms = TermTable(table["term"].combine_chunks().cast(TEXT), columns, int(facts["unlisted"]))
    if facts["version"] < 3 and options.tokens == "words":
        # It lists the spelling variants of a word apart.
        terms = terms.renamed(plain_spellings(terms.terms))
    return SavedReference(
        name,
        int(facts["N"]),
        terms,
        language,
        options,
        int(facts["words"]),
        pivots={weighting: float(value) for weighting, value in facts["mean_L2"].items()},
        boilerplate=Boilerplate(
            frozenset(facts["recurring_lines"]), frozenset(map(tuple, facts["speakers"]))
        ),
        has_earlier_lists=facts["version"] < 3 and bool({language, options.stop_words} & HAD_ANOTHER_LIST),
        names_subjects_early=bool(facts.get("names_subjects_early", True)),
    )
