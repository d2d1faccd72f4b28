"""Results go to standard output; progress and notes go to standard error."""

from __future__ import annotations

import json
import re
import sys
from typing import TYPE_CHECKING

import click

from wordheft.wording import readable

if TYPE_CHECKING:
    import pandas as pd

# A longer cell sticks out of its column, so that one freak word does not pad every row.
_WIDEST_COLUMN = 100


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def note(sentence: str) -> None:
    click.echo(_printable(sentence), err=True)


def progress(share: float, step: str) -> None:
    if sys.stderr.isatty():
        click.echo(
            f"\r\033[K{share:4.0%} {_printable(step)[:60]}" if share < 1 else "\r\033[K", err=True, nl=False
        )


def print_table(table: pd.DataFrame, format: str) -> None:
    from wordheft.export.result_files import row_blocks, to_csv

    for number, block in enumerate(row_blocks(table)):
        if format == "json":
            # pandas' own to_json rounds.
            records = block.astype(object).where(block.notna(), None).to_dict("records")
            text = (", " if number else "[") + json.dumps(records, ensure_ascii=False)[1:-1]
        else:
            text = (to_csv if format == "csv" else _in_columns)(block, with_header=not number)
        click.echo(text.encode(), nl=False)
    if format == "json":
        click.echo(b"]")


def _in_columns(table: pd.DataFrame, with_header: bool) -> str:
    from pandas.api.types import is_bool_dtype, is_numeric_dtype

    columns = []
    for name, values in table.items() if len(table) else ():
        numeric = is_numeric_dtype(values) and not is_bool_dtype(values)
        write = readable if numeric else lambda value: _printable(str(value))
        filled = zip(values.tolist(), values.notna().tolist(), strict=True)
        cells = [str(name), *(write(value) if is_filled else "" for value, is_filled in filled)]
        width = max((len(cell) for cell in cells if len(cell) <= _WIDEST_COLUMN), default=0)
        columns.append(
            [cell.rjust(width) if numeric else cell.ljust(width) for cell in cells[not with_header :]]
        )
    return "".join(f"{'  '.join(row)}\n" for row in zip(*columns, strict=True))
