"""Arrow parses a block of CSV many times as fast as the csv module, and alike if the block is regular."""

import codecs
from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from wordheft.files.arrow_text import packed_texts


def ending_with_rows(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Where a block ends inside a quoted cell, that row moves to the next block."""
    moved = b""
    for block in blocks:
        block = moved + block
        end = _end_of_last_row(block, len(moved))
        yield block[:end]
        moved = block[end:]
    if moved:
        yield moved


def _end_of_last_row(block: bytes, least: int) -> int:
    """The last line end after an even number of quotation marks, or else the block's end."""
    end, marks = len(block), block.count(b'"')
    while marks % 2 and end > least:
        start = block.rfind(b"\n", 0, end - 1) + 1
        end, marks = start, marks - block.count(b'"', start, end)
    return end if end > least else len(block)


def regular_cells(block: bytes, separator: str, width: int) -> pa.Table | None:
    """None unless each row has `width` cells, and each cell is wholly quoted or starts with its text."""
    # Arrow would drop a byte order mark, and takes only a separator of one byte.
    if block.startswith(codecs.BOM_UTF8) or not separator.isascii() or separator in ' "':
        return None
    mark = rf"\x{ord(separator):02x}"
    cell = rf'(?:"(?:[^"]|"")*"|[^ "{mark}\n][^{mark}\n]*|)'
    if not pc.match_substring_regex(packed_texts([block]), rf"^(?:{cell}[{mark}\n])*{cell}$")[0].as_py():
        return None
    from pyarrow import csv

    names = list(map(str, range(width)))
    try:
        return csv.read_csv(
            pa.py_buffer(block),
            csv.ReadOptions(use_threads=False, block_size=len(block) + 1, column_names=names),
            csv.ParseOptions(delimiter=separator, newlines_in_values=True, ignore_empty_lines=False),
            csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:  # a row of another width
        return None
