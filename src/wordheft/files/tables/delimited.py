"""CSV and TSV, whatever separates their cells."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from wordheft.files.arrow_text import utf8_bytes
from wordheft.files.content import Row, Table
from wordheft.files.decoding import utf8_blocks
from wordheft.files.limits import Budget
from wordheft.files.tables.csv_rows import CsvRows
from wordheft.files.tables.headers import HEAD_ROWS, filled, header_row
from wordheft.files.tables.rows import table_from_rows

_SEPARATORS = "\t;,|"  # the first wins a tie
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.I)
_NO_SEPARATOR = "\x1d"  # for a single column, whose commas belong to its text
_SAMPLE_CHARACTERS = 2_000_000
_MOST_TITLE_LINES = 4


def parse(blocks: Iterator[bytes], budget: Budget) -> list[Table]:
    """The blocks are those of `utf8_blocks`."""
    first = next(blocks, b"").decode().lstrip("\ufeff")
    hint = _EXCEL_HINT.match(first)
    start = [first[hint.end() if hint else 0 :].encode(), *islice(blocks, 1)]
    sample = [line.decode() for block in start for line in io.BytesIO(block)]
    separator = hint[1] if hint else _separator(sample)
    head = _head(sample, separator)
    width = len(head[header_row(head)]) if head else 1
    rows = CsvRows(chain(start, blocks), separator, width, first_line=1 + bool(hint))
    table = table_from_rows(rows.in_blocks(), budget, separator)
    return [replace(table, notes=(*table.notes, *rows.notes()))]


def parse_text(text: str, budget: Budget) -> list[Table]:
    return parse(utf8_blocks(io.BytesIO(utf8_bytes(text)), "utf-8", lost=0), budget)


def _head(lines: Iterable[str], separator: str) -> list[Row]:
    return list(islice(filter(filled, CsvRows(map(str.encode, lines), separator)), HEAD_ROWS))


def _separator(sample: list[str]) -> str:
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS} | {_NO_SEPARATOR: 0.25}
    return max(fits, key=fits.__getitem__)


def _fit(sample: list[str], separator: str) -> float:
    """The share of rows that are as wide as the header. Prose is full of commas, but not evenly so."""
    head = _head(sample, separator)
    start = header_row(head) if head else 0
    if not head or len(header := head[start]) < 2:
        return 0
    widths = [len(row) for row in head[start + 1 :] or head]
    # What passes for the header may be a text of a single column, cut at its commas.
    is_sentence = len(header[0].split()) > 2 and header[-1].rstrip().endswith((".", "!"))
    is_spaced = f"{header[0]}{separator} " in "".join(sample[:HEAD_ROWS])
    if is_sentence or (start and (is_spaced or 2 * widths.count(1) >= len(widths) or start == len(head) - 1)):
        return 0
    agreeing = sum(1 if width == len(header) else 0.4 * (width > 1) for width in widths)
    return agreeing / len(widths) - 0.1 * bool(start) + 0.001 * min(len(header), 20)


def looks_like_table(start: list[str], whole: Callable[[], str]) -> bool:
    """Whether a text is a table from its header to its end. Prose has tabs and commas too, but unevenly."""
    top = list(islice(filter(str.strip, start[:HEAD_ROWS]), _MOST_TITLE_LINES))
    headed = {
        each for each in _SEPARATORS for line in top if each in line and _is_header(line.split(each), each)
    }
    if not headed:
        return False
    sample = io.StringIO(whole()[:_SAMPLE_CHARACTERS]).readlines()
    if (separator := _separator(sample)) not in headed:
        return False
    rows = list(filter(filled, CsvRows(map(str.encode, sample), separator)))
    header, *body = rows[header_row(rows[:HEAD_ROWS]) :]
    width = len(header) - (not header[-1].strip())
    # A row may end in a separator; between commas, a wider one is cut prose.
    fitting = sum(width <= len(row) <= width + 1 and not filled(row[width:]) for row in body)
    filling = sum(filled(row) > 1 for row in body)
    is_enough = len(body) >= (1 if width > 3 else 2) and 2 * filling >= len(body)
    return _is_header(header, separator) and is_enough and fitting >= 0.9 * len(body)


def _is_header(cells: Row, separator: str) -> bool:
    """Several short names that differ, and no sentence."""
    if separator != "\t" and any(cell.startswith(" ") for cell in cells):
        return False
    names = [cell.strip(' "') for cell in cells if cell.strip()]
    if len(names) < 2 or len(set(names)) < len(names) or any(not re.search(r"[^\W\d]", n) for n in names):
        return False
    wordy = [name for name in names if len(name.split()) > 4 or name.endswith((".", "!", ":"))]
    return 2 * len(wordy) < len(names) or all(name.endswith("?") for name in wordy)
