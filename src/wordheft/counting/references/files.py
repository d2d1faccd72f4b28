"""A reference as a file: Parquet, with what is known of the whole corpus as JSON in its metadata."""

from __future__ import annotations

import io
import json
import os
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from wordheft.counting.arrays import TEXT, to_numpy
from wordheft.counting.languages import language_code
from wordheft.counting.leave_out.kinds import Familiar
from wordheft.counting.options import WordOptions
from wordheft.counting.references.before_filter import BEFORE_FILTER
from wordheft.counting.references.everyday import EVERYDAY
from wordheft.counting.references.habits import habit_names, habits_in, with_habits
from wordheft.counting.references.plain import cells_of_csv, plain_table
from wordheft.counting.references.reference import Reference
from wordheft.counting.references.saved import MOST_MENTIONS, SavedReference, TermTable, df_column
from wordheft.errors import WordheftError
from wordheft.reading.files.decoding import decode
from wordheft.reading.limits import UnreadableError, max_text_bytes

VERSION = 1
ENDING = ".reference"
# The name for no reference, by which a flag overrides a recipe's.
THESE = "these"
BUILT_IN = {THESE: None, EVERYDAY.name: EVERYDAY, BEFORE_FILTER.name: BEFORE_FILTER}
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
        "habits": habit_names(),
        "recurring_lines": sorted(reference.familiar.line_keys),
        "speakers": sorted(reference.familiar.speakers),
        "mean_L2": dict(reference.pivots),
    }
    table = pa.table({"term": reference.table.terms, **reference.table.columns})
    table = with_habits(table, reference.habits)
    file = io.BytesIO()
    pq.write_table(
        table.replace_schema_metadata({_KEY: json.dumps(facts)}),
        file,
        compression="zstd",
        use_dictionary=[*_COLUMNS, "habits.list.element"],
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
        raise _too_large(name)
    return file.read()


def _too_large(name: str) -> WordheftError:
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
    habits = habits_in(table, facts["habits"])
    table = table.drop_columns("habits").filter(pc.greater(table["df"], 0))
    columns = {column: to_numpy(table[column].combine_chunks().cast(pa.int64())) for column in _COLUMNS}
    if not 1 <= columns["df"].max() <= facts["N"]:
        raise ValueError("df does not fit N")
    try:
        options = WordOptions(**facts["options"])
    except WordheftError as error:
        raise ValueError("no release writes such options") from error
    return SavedReference(
        name,
        int(facts["N"]),
        TermTable(table["term"].combine_chunks().cast(TEXT), columns, int(facts["unlisted"])),
        facts["language"] and language_code(facts["language"]),
        options,
        int(facts["words"]),
        pivots={weighting: float(value) for weighting, value in facts["mean_L2"].items()},
        habits=habits,
        familiar=Familiar(frozenset(facts["recurring_lines"]), frozenset(map(tuple, facts["speakers"]))),
    )


def open_reference(given: object) -> Reference | None:
    """The reference of a name or a path. A file of that name wins over a built-in one."""
    if given is None or isinstance(given, Reference):
        return given
    if not isinstance(given, str | PathLike):
        raise WordheftError(
            f"Give the reference as “everyday” or as the path of a saved one, not as {type(given).__name__}."
        )
    if isinstance(given, str) and is_built_in(given):
        return BUILT_IN[given.strip().lower()]
    return read_reference(Path(given).name, reference_bytes(given))


def is_built_in(name: str) -> bool:
    return name.strip().lower() in BUILT_IN and not Path(name).is_file()


def reference_bytes(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            # Asking for the whole limit at once would set that much memory aside.
            data = file.read(min(os.fstat(file.fileno()).st_size or max_text_bytes(), max_text_bytes()) + 1)
    except (OSError, ValueError) as error:
        raise WordheftError(
            f"The reference “{path}” cannot be opened ({getattr(error, 'strerror', error)}); "
            "check its path, make it with “wordheft reference”, or name “everyday” or “these” instead."
        ) from None
    if len(data) > max_text_bytes():
        raise _too_large(Path(path).name)
    return data
