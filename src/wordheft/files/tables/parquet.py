"""Parquet files."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wordheft.files.content import Table
from wordheft.files.limits import Budget
from wordheft.files.tables.records import Record, table_from_records

_BATCH_ROWS = 2000


def parse(data: bytes, budget: Budget) -> list[Table]:
    about = pq.read_metadata(pa.BufferReader(data))
    groups = map(about.row_group, range(about.num_row_groups))
    parts = [group.column(place) for group in groups for place in range(about.num_columns)]
    budget.check(sum(part.total_uncompressed_size + 8 * part.num_values for part in parts), about.num_rows)
    # A text that is stored once may stand in every row, so it stays a dictionary until it is measured.
    texts = sorted({part.path_in_schema for part in parts if part.physical_type == "BYTE_ARRAY"})
    file = pq.ParquetFile(pa.BufferReader(data), read_dictionary=texts, arrow_extensions_enabled=False)

    def records() -> Iterator[Record]:
        for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
            budget.check(sum(map(_unpacked_bytes, batch.columns)))
            columns = [_values(column) for column in batch.columns]
            yield from (dict(zip(batch.schema.names, row, strict=True)) for row in zip(*columns, strict=True))

    return [table_from_records(records(), budget)]


def _unpacked_bytes(values: pa.Array) -> int:
    if isinstance(values, pa.DictionaryArray) and not pa.types.is_primitive(values.type.value_type):
        return pc.sum(pc.binary_length(values.dictionary).take(values.indices)).as_py() or 0
    if isinstance(values, pa.StructArray):
        return sum(map(_unpacked_bytes, values.flatten()))
    if pa.types.is_nested(values.type):
        return _unpacked_bytes(values.values)
    return values.nbytes


def _values(column: pa.Array) -> list[object]:
    if isinstance(column, pa.DictionaryArray):
        column = column.dictionary.cast(_large(column.type.value_type)).take(column.indices)
    if pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
        try:
            column = column.cast(pa.large_string())  # some programs do not mark their strings as such
        except pa.ArrowInvalid:
            return [None] * len(column)  # pictures and the like
    if pa.types.is_float32(column.type):
        column = column.cast(pa.string()).cast(pa.float64())  # else its 0.1 would read 0.100000001490116
    return column.to_pylist(maps_as_pydicts="lossy") if pa.types.is_map(column.type) else column.to_pylist()


def _large(kind: pa.DataType) -> pa.DataType:
    return pa.large_string() if pa.types.is_string(kind) else kind
